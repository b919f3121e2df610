// The trained classifiers in data/classifiers/. Each is linear in named features and in a vector, and some add one hidden layer.
import { readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { hashOf } from '../../base/hash-slots.js';
import { PACKAGE_ROOT } from '../../base/places.js';

/** The embedder on whose vectors the classifiers were trained. */
export const TRAINED_EMBEDDER = 'ibm-granite/granite-embedding-107m-multilingual';

export type Features = ReadonlyMap<string, number>;

/** A probability for each label. */
export type Scores = Readonly<Record<string, number>>;

const bytes = z.string().transform((text) => {
  const { buffer, byteOffset, length } = Buffer.from(text, 'base64');
  return new Int8Array(buffer, byteOffset, length);
});
/** One row of 8-bit weights for each input, with one column for each output. */
const matrix = z.object({ scale: z.number(), rows: bytes });
type Matrix = z.output<typeof matrix>;

/**
 * The row of each feature's name, found by a 32-bit hash alone. The names would be most of a model's memory and of its
 * loading time, and a stranger is taken for one of 100,000 only once in 40,000 times.
 */
const rowsByName = z.string().transform((lines) => {
  const names = lines.split('\n');
  const mask = 2 ** Math.ceil(Math.log2(1.5 * names.length + 1)) - 1;
  const [hashes, rows] = [new Int32Array(mask + 1), new Int32Array(mask + 1).fill(-1)];
  const slotOf = (hash: number): number => {
    let slot = hash & mask;
    while (rows[slot] !== -1 && hashes[slot] !== hash) slot = (slot + 1) & mask;
    return slot;
  };
  for (let row = names.length - 1; row >= 0; row--) {
    const hash = hashOf(names[row] ?? '');
    const slot = slotOf(hash);
    hashes[slot] = hash;
    rows[slot] = row;
  }
  names.length = 0;
  const get = (name: string): number | undefined => {
    const row = rows[slotOf(hashOf(name))];
    return row === -1 ? undefined : row;
  };
  return { get, has: (name: string): boolean => get(name) !== undefined };
});

export const modelSchema = z.object({
  labels: z.array(z.string()),
  /** Whether the labels exclude one another. */
  exclusive: z.boolean(),
  bias: z.array(z.number()),
  features: rowsByName,
  ofFeatures: matrix,
  /** Each dimension of the vector has its `mean` taken off, and is multiplied by its `factor`. */
  vector: z.object({ mean: z.array(z.number()), factor: z.array(z.number()), weights: matrix }).optional(),
  /** Rectified units that read the vector. */
  hidden: z.object({ bias: z.array(z.number()), ofVector: matrix, weights: matrix }).optional(),
});
export type Model = z.output<typeof modelSchema>;

function addRow(sums: Float64Array, { rows, scale }: Matrix, row: number, value: number): void {
  const [width, factor] = [sums.length, scale * value];
  for (let at = 0, from = row * width; at < width; at++)
    sums[at] = (sums[at] ?? 0) + factor * (rows[from + at] ?? 0);
}

/** One number for each label, before they are made probabilities. */
export function outputs(model: Model, features: Features, given: ArrayLike<number> = []): Float64Array {
  const { vector, hidden } = model;
  const [sums, units] = [Float64Array.from(model.bias), Float64Array.from(hidden?.bias ?? [])];
  for (const [name, value] of features) {
    const row = model.features.get(name);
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

const FOLDER = join(PACKAGE_ROOT, 'data/classifiers');
const EXTENSION = '.json.gz';
const CHUNK_BYTES = 1 << 20;
const loaded = new Map<string, Model>();

function load(name: string, json: Buffer): Model {
  // All but the names is ASCII, and one Chinese name would double the size of the whole text.
  const stored: { features: string } = JSON.parse(json.toString('latin1'));
  const model = modelSchema.parse({ ...stored, features: Buffer.from(stored.features, 'latin1').toString() });
  loaded.set(name, model);
  return model;
}

export function trainedModel(name: string): Model {
  return loaded.get(name) ?? load(name, gunzipSync(readFileSync(join(FOLDER, name + EXTENSION))));
}

/** Loads them one by one, so that the first message need not wait for them all. */
export async function loadModels(isWanted: (name: string) => boolean): Promise<void> {
  for (const file of await readdir(FOLDER)) {
    const name = basename(file, EXTENSION);
    if (name === file || loaded.has(name) || !isWanted(name)) continue;
    const json = await promisify(gunzip)(await readFile(join(FOLDER, file)), { chunkSize: CHUNK_BYTES });
    if (!loaded.has(name)) load(name, json);
  }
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
