// What the training programs share: which examples are held out, and how a model is fitted, judged and saved.
import { createHash } from 'node:crypto';
import { likeliest, predict, trainedModel } from '../../dist/search/classifiers/model.js';
import { save } from './examples.js';
import { fit, randomFrom } from './fit.js';

export const random = randomFrom(7);
export const one = (label) => ({ [label]: 1 });

const hashOf = (key) => createHash('sha256').update(key).digest();

/** An eighth of the examples. Those with one key, such as one person's timeline, stay together. */
export const isHeldOut = (key) => hashOf(key)[0] < 32;

/** With names as arguments, only those classifiers are trained again. */
export const isWanted = (name) =>
  process.argv.length === 2 || process.argv.includes(name.replace('-embedded', ''));

function report(name, model, examples) {
  const results = examples.map((example) => ({
    ...example,
    scores: predict(model, example.features ?? new Map(), example.vector),
  }));
  const percent = (items, test) => Math.round((100 * items.filter(test).length) / items.length);
  const right =
    model.exclusive && `${percent(results, ({ scores, targets }) => targets[likeliest(scores)])}% right`;
  const byLabel = (model.labels.length > 12 ? [] : model.labels).map((label) => {
    const [said, is] = [({ scores }) => scores[label] > 0.5, ({ targets }) => targets[label]];
    return `${label} ${percent(results.filter(said), is)}/${percent(results.filter(is), said)}`;
  });
  console.log(`${name}: ${[right, ...byLabel].filter(Boolean).join(', ')}`);
}

export function train(name, examples, options, by = fit) {
  if (!isWanted(name)) return trainedModel(name);
  const { model, stored } = by(
    examples.filter(({ key }) => !isHeldOut(key)),
    options,
  );
  if (by === fit)
    report(
      name,
      model,
      examples.filter(({ key }) => isHeldOut(key)),
    );
  save(name, stored);
  return model;
}

/**
 * For a key, a model that has not seen it. A classifier that reads other classifiers' answers is trained on these, so
 * that they are as unsure as they will be in use. Examples marked `always` are in every model.
 */
export function foldsOf(examples, options, by = fit) {
  const models = [];
  const foldOf = (key) => hashOf(key)[1] % 2;
  return (key) => {
    const fold = foldOf(key);
    models[fold] ??= by(
      examples.filter((example) => example.always || foldOf(example.key) !== fold),
      options,
    ).model;
    return models[fold];
  };
}
