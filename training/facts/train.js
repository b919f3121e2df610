// Rewrites the classifiers in data/facts/, and prints how each does on examples that it was not trained on.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { PACKAGE_ROOT } from '../../dist/base/places.js';
import { ASPECTS } from '../../dist/features/facts/classify/aspects.js';
import {
  bearingFeatures,
  changeFeatures,
  statementOf,
  weightedTerms,
} from '../../dist/features/facts/classify/comparisons.js';
import { likeliest, predict, trainedModel } from '../../dist/features/facts/classify/linear-model.js';
import { gapFeatures, ngramsOf, tokensOf } from '../../dist/features/facts/classify/ngrams.js';
import { roughVector } from '../../dist/features/facts/classify/word-vectors.js';
import { calibrated } from '../../dist/models/types.js';
import { queryTerms } from '../../dist/search/query-terms.js';
import { embedAll, exampleTexts, messages, others, pairs, requests, save, statements } from './examples.js';
import { fit, quantised, randomFrom } from './fit.js';

const ACTS = 'fact request passing chat if world fiction play leave relay forget'.split(' ');
const ACT_WEIGHTS = { relay: 3, play: 2, leave: 4, if: 2, forget: 2, chat: 1.5, world: 1.5 };
const FLAGS = 'new end fix also rule other secret'.split(' ');
const SHAPES = 'task one list agenda past all none'.split(' ');
/** A statement's request has no shape written. Unless it asks about the writer, it is a task. */
const QUESTION = /\b(my|i|we|our)\b|我|来着/i;
/** The aspects of which a person has one at a time, with the flags that say that it has changed. */
const EXCLUSIVE = { city: ['new', 'end'], job: ['new', 'end'], partner: ['end'], vehicle: ['new'] };
const SOMETIMES_EXCLUSIVE = ['dwelling', 'transport', 'pet', 'diet', 'medicine', 'name', 'age'];
const JOINERS = {
  en: [', ', ', ', ', ', ', ', ' ', ' ', ' ', ' and ', ', and ', ' but ', ', so ', ' so ', ' - '],
  zh: ['，', '，', '，', '，', ' ', ' ', '', '，所以', '，但是', '，而且'],
};

const random = randomFrom(7);
/** Labels and loose words, which state nothing. Without them, whatever is unlike every example would pass for a fact. */
const looseWords = [...new Set(others.flatMap(({ text }) => text.match(/[a-z]{4,}|\p{sc=Han}{2}/gu) ?? []))];
const scraps = Array.from({ length: 700 }, (_, at) =>
  [random.pick(looseWords), at % 2 ? random.pick(looseWords) : '', at % 3 ? '' : at].join(' ').trim(),
);
const { vectors, anchors } = await embedAll(scraps);
/** An eighth of the examples, by their text. */
const isHeldOut = (key) => createHash('sha256').update(key).digest()[0] < 32;
const one = (label) => ({ [label]: 1 });

function report(name, model, examples) {
  const results = examples.map((example) => ({
    ...example,
    scores: predict(model, example.features, example.vector),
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

/** With names as arguments, only those classifiers are trained again. */
const isWanted = (name) => process.argv.length === 2 || process.argv.includes(name.replace('-embedded', ''));

function train(name, examples, options) {
  if (!isWanted(name)) return trainedModel(name);
  const { model, stored } = fit(
    examples.filter(({ key }) => !isHeldOut(key)),
    options,
  );
  report(
    name,
    model,
    examples.filter(({ key }) => isHeldOut(key)),
  );
  save(name, stored);
  return model;
}

/** Besides the terms' rarity, the words that are usually written in lower case, and so are no names. */
function countWords() {
  const texts = exampleTexts;
  const counts = new Map();
  for (const text of texts)
    for (const term of queryTerms(text).keys()) counts.set(term, 1 + (counts.get(term) ?? 0));
  const common = [...counts].filter(([, count]) => count > 2).sort();
  const rarity = common.map(([, count]) => Math.log(texts.length / count) / Math.log(texts.length / 2));
  const features = common.map(([term]) => term).join('\n');
  save('rarity', {
    labels: ['rarity'],
    exclusive: false,
    bias: [0],
    features,
    ofFeatures: quantised(rarity),
  });
  const inner = texts
    .filter((text) => /^[A-Z]/.test(text))
    .flatMap((text) => text.match(/(?<=[a-z,] )[A-Za-z]+/g) ?? []);
  const capitalised = new Set(inner.filter((word) => /^[A-Z]/.test(word)).map((word) => word.toLowerCase()));
  const lower = new Set(inner.filter((word) => /^[a-z]+$/.test(word)));
  const anywhere = Object.create(null);
  for (const word of texts
    .join(' ')
    .toLowerCase()
    .match(/[a-z]+/g))
    anywhere[word] = 1 + (anywhere[word] ?? 0);
  const frequent = Object.keys(anywhere).filter((word) => anywhere[word] > 7 && !capitalised.has(word));
  writeFileSync(
    join(PACKAGE_ROOT, 'data/facts/common-words.txt'),
    `${[...new Set([...lower, ...frequent])].sort().join(' ')}\n`,
  );
}

/** Sentences run together as people type them. Only the seam is a boundary. */
function gapExamples() {
  const bare = (text) => text.replace(/[.。!！?？]+$/, '');
  const around = (key, parts, share) => {
    const text = parts.join('');
    const tokens = tokensOf(text);
    const seams = parts
      .slice(1)
      .map((_, at) => tokens.findIndex(({ start }) => start >= parts.slice(0, at + 1).join('').length));
    return tokens.flatMap((_, at) =>
      at > 0 && (seams.includes(at) || random() < share)
        ? {
            key,
            features: gapFeatures(text, tokens, at),
            targets: { gap: Number(seams.includes(at)) },
            weight: seams.includes(at) ? share : 1,
          }
        : [],
    );
  };
  const joined = ['en', 'zh'].flatMap((language) => {
    const own = (items) => items.filter((item) => item.language === language);
    const said = own(statements).map(({ text }) => text);
    const rest = [...own(statements).map(({ request }) => request), ...own(others).map(({ text }) => text)];
    return [...said, ...rest].flatMap((first) =>
      around(
        first,
        [bare(first), random.pick(JOINERS[language]) + random.pick(random() < 0.45 ? said : rest)],
        0.34,
      ),
    );
  });
  const spaced = ({ text }) => (/[，。！？；：]$/.test(text) ? text : `${text} `);
  return [...joined, ...messages.flatMap(({ key, parts }) => around(key, parts.map(spaced), 1))];
}

function trainTexts(embedded) {
  const named = (name) => (embedded ? `${name}-embedded` : name);
  const vectorOf = (text) => (embedded ? vectors.get(text) : roughVector(text));
  const [epochs, dropout] = embedded ? [6, 0.5] : [8, 0.4];
  const parts = messages.flatMap(({ key, parts }) => parts.map((part) => ({ ...part, key })));
  const stated = [
    ...statements,
    ...parts.filter(({ act, aspects }) => !act && Object.keys(aspects).length > 0),
  ];
  const example = (text, targets, weight, key = text) => ({
    key,
    features: ngramsOf(text),
    vector: vectorOf(text),
    targets,
    weight,
  });
  const actOf = ({ act }) => (act === 'ask' || act === 'task' ? 'request' : act);
  const lasting = pairs.flatMap(({ older, newer, aspect }) =>
    [older, newer].map((text) => ({ text, aspect, key: older })),
  );
  // A frame that is missed costs more than one seen in error, and a wish is easily drowned by the many requests.
  const actWeight = (act, aspects = {}) => ACT_WEIGHTS[act] ?? (aspects.format || aspects.wish ? 5 : 1);
  const acts = [
    ...statements.map(({ text, aspects }) => example(text, one('fact'), 0.7 * actWeight('fact', aspects))),
    // A line in a game is fiction by its place alone, which own-words.ts sees to.
    ...parts
      .filter(({ act }) => act !== 'fiction')
      .map((part) =>
        example(part.text, one(actOf(part) ?? 'fact'), 1.3 * actWeight(part.act, part.aspects), part.key),
      ),
    ...lasting.map(({ text, key }) => example(text, one('fact'), 0.5, key)),
    ...others.map((line) => example(line.text, one(actOf(line)), 1.3 * actWeight(line.act))),
    ...statements.map(({ request }) => example(request, one('request'), 0.5)),
    ...requests.filter(({ shape }) => shape !== 'none').map(({ text }) => example(text, one('request'))),
    ...scraps.map((text) => example(text, one('chat'), 0.5)),
  ];
  train(named('act'), acts, { labels: ACTS, epochs, dropout, rate: 0.8 });
  const aspectExamples = [...stated.map(({ text, aspects, key }) => example(text, aspects, 1, key))];
  const plain = lasting
    .filter(({ aspect }) => ASPECTS.includes(aspect))
    .map(({ text, aspect, key }) => example(text, one(aspect), 0.6, key));
  const aspectOptions = { labels: ASPECTS, rate: 0.8, epochs, dropout };
  let aspects = train(named('aspects'), [...aspectExamples, ...plain], aspectOptions);
  const flags = train(
    named('flags'),
    stated.map((line) => example(line.text, line.flags, 1, line.key)),
    { labels: FLAGS, exclusive: false, rate: 0.8, epochs, dropout },
  );
  const needExamples = [
    ...statements.map((line) => example(line.request, line.aspects, 1, line.text)),
    // What a statement is about, a request with the same words is about too.
    ...statements.map((line) => example(line.text, line.aspects, 0.3)),
    ...requests
      .filter((line) => Object.keys(line.aspects).length > 0)
      .map((line) => example(line.text, line.aspects, 1.5)),
  ];
  const needs = train(named('needs'), needExamples, { labels: ASPECTS, epochs: 5, dropout });
  const shapes = [
    ...requests.map(({ text, shape }) => example(text, one(shape))),
    ...others
      .filter(({ act }) => act === 'chat' || act === 'world')
      .map(({ text }) => example(text, one('none'), 0.5)),
    ...statements
      .filter(({ request }) => !QUESTION.test(request))
      .map(({ request }) => example(request, one('task'), 0.15)),
  ];
  train(named('shape'), shapes, { labels: SHAPES, rate: 1, epochs: 15 });

  const displacing = [
    ...pairs.flatMap(({ older, newer, relation }) => [
      example(newer, { displaces: Number(relation === 'replaces') }, 1, older),
      example(older, {}, 0.3),
    ]),
    ...stated.map(({ text, flags, key }) =>
      example(
        text,
        { displaces: flags.also ? 0 : flags.end || flags.fix ? 1 : flags.new ? 0.65 : 0 },
        0.5,
        key,
      ),
    ),
  ];
  const displaceOptions = { labels: ['displaces'], exclusive: false, epochs, dropout };
  train(named('displaces'), displacing, displaceOptions);
  // Each half of the examples is judged by a model of the other half.
  const half = (key) => createHash('sha256').update(key).digest()[1] % 2;
  const halves = [0, 1].map(
    (own) =>
      fit(
        displacing.filter(({ key }) => half(key) !== own && !isHeldOut(key)),
        displaceOptions,
      ).model,
  );
  const keyOf = new Map(pairs.map(({ older, newer }) => [newer, older]));

  const by = (model, text) => predict(model, ngramsOf(text), vectorOf(text));
  const read = new Map();
  const statement = (text) => {
    if (!read.has(text))
      read.set(
        text,
        statementOf({
          text,
          aspects: by(aspects, text),
          flags: by(flags, text),
          displaces: by(halves[half(keyOf.get(text) ?? text)], text).displaces,
        }),
      );
    return read.get(text);
  };
  const closeness = (a, b) =>
    embedded
      ? calibrated(
          vectors.get(a).reduce((sum, value, at) => sum + value * vectors.get(b)[at], 0),
          anchors,
        )
      : undefined;
  const unseen = statements.filter(({ text }) => isHeldOut(text));
  const inLanguage = Object.fromEntries(
    ['en', 'zh'].map((name) => [name, unseen.filter(({ language }) => language === name)]),
  );
  const stranger = (language) => random.pick(inLanguage[language]);

  // From held-out statements only, so that the aspects are as unsure as they will be in use.
  const bearings = unseen.flatMap(({ text, request, language, aspects: own }) => {
    const alike = inLanguage[language].filter(
      (line) => line.text !== text && likeliest(line.aspects) === likeliest(own),
    );
    const rivals = alike.length > 0 ? Array.from({ length: 4 }, () => random.pick(alike).text) : [];
    const asked = { needs: by(needs, request), terms: weightedTerms(request), rough: roughVector(request) };
    return [text, ...rivals, ...Array.from({ length: 16 }, () => stranger(language).text)].map((fact) => ({
      key: request,
      features: bearingFeatures(asked, statement(fact), closeness(request, fact)),
      targets: { bears: Number(fact === text) },
    }));
  });
  train(named('bearing'), bearings, { labels: ['bears'], exclusive: false, dropout: 0 });

  const compared = (older, newer, relation, key, weight) => ({
    key,
    features: changeFeatures(statement(older), statement(newer), closeness(older, newer)),
    targets: one(relation),
    weight,
  });
  if (!isWanted('change')) return;
  // The pairs are read by a model that has not seen them, so that it is as unsure as it will be in use.
  aspects = fit(
    aspectExamples.filter(({ key }) => !isHeldOut(key)),
    { ...aspectOptions, epochs: 4 },
  ).model;
  read.clear();
  const changes = pairs.flatMap(({ older, newer, relation, aspect, language }) => {
    const unrelated = Array.from({ length: 3 }, () => stranger(language)).filter(
      (line) => !line.aspects[aspect],
    );
    return [
      compared(older, newer, relation, older),
      ...unrelated.map(({ text }, at) =>
        compared(...(at % 2 ? [older, text] : [text, newer]), 'keeps', older, 0.7),
      ),
    ];
  });
  // Two statements picked at random: where only one thing can hold at a time, news of a change ends the other.

  const strangers = stated.filter(({ text, key = text }) => isHeldOut(key));
  const chance = strangers.flatMap((newer) => {
    const aspect = likeliest(newer.aspects);
    const alike = strangers.filter(
      (older) =>
        older !== newer &&
        older.language === newer.language &&
        likeliest(older.aspects) === aspect &&
        !older.flags.end &&
        !older.flags.other,
    );
    const ends =
      (EXCLUSIVE[aspect] ?? []).some((flag) => newer.flags[flag]) && !newer.flags.other && !newer.flags.also;
    const isUnclear =
      !ends &&
      !newer.flags.other &&
      !newer.flags.also &&
      (aspect in EXCLUSIVE || (SOMETIMES_EXCLUSIVE.includes(aspect) && (newer.flags.new || newer.flags.end)));
    if (alike.length === 0 || isUnclear) return [];
    return Array.from({ length: 3 }, () =>
      compared(random.pick(alike).text, newer.text, ends ? 'replaces' : 'keeps', `${newer.text} pair`, 0.5),
    );
  });
  train(named('change'), [...changes, ...chance], {
    labels: ['replaces', 'keeps', 'same'],
    dropout: 0,
    rate: 0.3,
    epochs: 20,
  });
}

console.log('On a held-out eighth; for each label, precision/recall in percent.');
countWords();
train('gaps', gapExamples(), { labels: ['gap'], exclusive: false, epochs: 4, least: 4, dropout: 0.2 });
trainTexts(false);
trainTexts(true);
