// The trained classifiers in data/facts/. Each is linear in named features and, optionally, in a text's embedding.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { PACKAGE_ROOT } from '../../../base/places.js';

/** The embedder on whose vectors the classifiers were trained. */
export const TRAINED_EMBEDDER = 'ibm-granite/granite-embedding-107m-multilingual';

export type Features = ReadonlyMap<string, number>;

/** A probability for each label. */
export type Scores = Readonly<Record<string, number>>;

const bytes = z.string().transform((text) => new Int8Array(Buffer.from(text, 'base64')));
/** One row of 8-bit weights for each input, with one column for each label. */
const matrix = z.object({ scale: z.number(), rows: bytes });

export const modelSchema = z.object({
  labels: z.array(z.string()),
  /** Whether the labels exclude one another. */
  exclusive: z.boolean(),
  bias: z.array(z.number()),
  features: z.string().transform((lines) => new Map(lines.split('\n').map((name, row) => [name, row]))),
  ofFeatures: matrix,
  ofVector: matrix.optional(),
});
export type LinearModel = z.output<typeof modelSchema>;

export function predict(model: LinearModel, features: Features, vector?: Float32Array): Scores {
  const { labels, ofFeatures, ofVector } = model;
  const logits = Float64Array.from(model.bias);
  const add = ({ rows, scale }: LinearModel['ofFeatures'], row: number, value: number): void => {
    for (let label = 0, at = row * labels.length; label < labels.length; label++)
      logits[label] = (logits[label] ?? 0) + scale * value * (rows[at++] ?? 0);
  };
  for (const [name, value] of features) {
    const row = model.features.get(name);
    if (row !== undefined) add(ofFeatures, row, value);
  }
  if (ofVector && vector) for (const [row, value] of vector.entries()) add(ofVector, row, value);
  const top = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(model.exclusive ? logit - top : logit));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return Object.fromEntries(
    labels.map((label, at) => [label, (odds[at] ?? 0) / (model.exclusive ? total : 1 + (odds[at] ?? 0))]),
  );
}

const loaded = new Map<string, LinearModel>();

export function trainedModel(name: string): LinearModel {
  const file = join(PACKAGE_ROOT, 'data/facts', `${name}.json.gz`);
  const model = loaded.get(name) ?? modelSchema.parse(JSON.parse(gunzipSync(readFileSync(file)).toString()));
  loaded.set(name, model);
  return model;
}

/** The likeliest label, of those given or of all. */
export function likeliest(scores: Scores, among: readonly string[] = Object.keys(scores)): string {
  return among.reduce((best, label) => ((scores[label] ?? 0) > (scores[best] ?? 0) ? label : best));
}

export function sumOf(scores: Scores, labels: readonly string[]): number {
  return labels.reduce((sum, label) => sum + (scores[label] ?? 0), 0);
}
