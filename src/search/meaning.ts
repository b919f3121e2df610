import { dot } from '../models/anchors.js';
import { calibrated, unitVector } from '../models/types.js';
import { outputs, TRAINED_EMBEDDER, trainedModel } from './classifiers/model.js';
import type { SemanticIndex } from './semantic-index.js';
import { constant } from './weights.js';

/** A query as the present embedder sees it. */
export interface Meaning {
  index: SemanticIndex;
  vector: Float32Array;
  /** What to compare memories with, and how to put its cosines on the scale of the recall thresholds. */
  probe: Float32Array;
  scale(cosine: number): number;
}

/**
 * A request is unlike the memory that it needs in many ways that say nothing, such as tense and tone. For the default
 * embedder those directions are known, and are shrunk. `unrelated` is the probe's cosine with the average text.
 */
export function probeOf(vector: Float32Array): { probe: Float32Array; unrelated: number } {
  const adapter = trainedModel('query-embedded');
  const mean = Float32Array.from(adapter.vector?.mean ?? []);
  const changes = outputs(adapter, new Map(), vector);
  const probe = unitVector(changes.map((change, at) => change + (vector[at] ?? 0) - (mean[at] ?? 0)));
  return { probe, unrelated: dot(probe, mean) };
}

export function meaningIn(index: SemanticIndex, vector: Float32Array): Meaning {
  if (index.embedder.name !== TRAINED_EMBEDDER)
    return { index, vector, probe: vector, scale: (cosine) => index.scale(cosine) };
  const { probe, unrelated } = probeOf(vector);
  const anchors = { unrelated, relevant: unrelated + constant('probe_span') };
  return { index, vector, probe, scale: (cosine) => calibrated(cosine, anchors) };
}
