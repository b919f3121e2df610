import { dot } from '../models/anchors.js';
import { calibrated, unitVector } from '../models/types.js';
import { wordsAndTopics } from './classifiers/affinity.js';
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
 * embedder those directions are shrunk, and its words turn it towards what they call for. `unrelated` is the probe's cosine with the average text.
 */
export function probeOf(text: string, vector: Float32Array): { probe: Float32Array; unrelated: number } {
  const adapter = trainedModel('query-embedded');
  const probe = unitVector(outputs(adapter, wordsAndTopics(text), vector));
  return { probe, unrelated: dot(probe, Float32Array.from(adapter.vector?.mean ?? [])) };
}

export function meaningIn(index: SemanticIndex, text: string, vector: Float32Array): Meaning {
  if (index.embedder.name !== TRAINED_EMBEDDER)
    return { index, vector, probe: vector, scale: (cosine) => index.scale(cosine) };
  const { probe, unrelated } = probeOf(text, vector);
  const anchors = { unrelated, relevant: unrelated + constant('probe_span') };
  return { index, vector, probe, scale: (cosine) => calibrated(cosine, anchors) };
}
