// The trained classifiers in data/classifiers/. Each is linear in named features and in a vector, and some add one hidden layer.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../base/places.js';
import { type Matrix, type Model, rowOf, unpackModel } from './model-file.js';

/** The embedder on whose vectors the classifiers were trained. */
export const TRAINED_EMBEDDER = 'ibm-granite/granite-embedding-107m-multilingual';

export type Features = ReadonlyMap<string, number>;

/** A probability for each label. */
export type Scores = Readonly<Record<string, number>>;

function addRow(sums: Float64Array, { rows, scale }: Matrix, row: number, value: number): void {
  const [width, factor] = [sums.length, scale * value];
  for (let at = 0, from = row * width; at < width; at++)
    sums[at] = (sums[at] ?? 0) + factor * (rows[from + at] ?? 0);
}

/** One number for each label, before they are made probabilities. */
export function outputs(model: Model, features: Features, given: ArrayLike<number> = []): Float64Array {
  const { vector, hidden } = model;
  const [sums, units] = [new Float64Array(model.bias), new Float64Array(hidden?.bias ?? [])];
  for (const [name, value] of features) {
    const row = rowOf(model, name);
    if (row !== undefined) addRow(sums, model.ofFeatures, row, value);
  }
  for (let row = 0; vector && row < given.length; row++) {
    const value = ((given[row] ?? 0) - (vector.mean[row] ?? 0)) * (vector.factor[row] ?? 0);
    addRow(sums, vector.weights, row, value);
    if (hidden) addRow(units, hidden.ofVector, row, value);
  }
  for (const [row, value] of units.entries())
    if (hidden && value > 0) addRow(sums, hidden.weights, row, value);
  return sums;
}

export function predict(model: Model, features: Features, vector?: ArrayLike<number>): Scores {
  const logits = outputs(model, features, vector);
  const top = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(model.exclusive ? logit - top : logit));
  const total = odds.reduce((sum, value) => sum + value, 0);
  const scores: Record<string, number> = {};
  for (const [at, label] of model.labels.entries())
    scores[label] = (odds[at] ?? 0) / (model.exclusive ? total : 1 + (odds[at] ?? 0));
  return scores;
}

const loaded = new Map<string, Model>();

export function trainedModel(name: string): Model {
  const model =
    loaded.get(name) ?? unpackModel(readFileSync(join(PACKAGE_ROOT, 'dist/classifiers', `${name}.bin`)));
  loaded.set(name, model);
  return model;
}

/** The likeliest label, of those given or of all. */
export function likeliest(scores: Scores, among: readonly string[] = Object.keys(scores)): string {
  return among.reduce((best, label) => ((scores[label] ?? 0) > (scores[best] ?? 0) ? label : best));
}

export const meanOf = (all: readonly Scores[]): Scores =>
  Object.fromEntries(
    Object.keys(all[0] ?? {}).map((label) => [
      label,
      all.reduce((sum, one) => sum + (one[label] ?? 0), 0) / all.length,
    ]),
  );

export function sumOf(scores: Scores, labels: readonly string[]): number {
  return labels.reduce((sum, label) => sum + (scores[label] ?? 0), 0);
}
