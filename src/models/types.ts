/** The raw scores that a model gives a plainly unrelated pair and a plainly relevant one. */
export interface Anchors {
  unrelated: number;
  relevant: number;
}

export interface Embedder {
  readonly name: string;
  /** Differs whenever vectors would: vectors with different fingerprints are never compared. */
  readonly fingerprint: string;
  /** Of the cosine between a query and a text. */
  readonly anchors: Anchors;
  /** Vectors of unit length, in order. A query is served ahead of passages. */
  embed(texts: readonly string[], as: 'query' | 'passage'): Promise<Float32Array[]>;
}

export interface Reranker {
  readonly name: string;
  readonly anchors: Anchors;
  /** It reads one text after another, so each costs time. A service reads them all at once. */
  readonly serial: boolean;
  /** One logit for each text, in order. Work that `signal` calls off is not begun. */
  score(query: string, texts: readonly string[], signal?: AbortSignal): Promise<number[]>;
}

export function unitVector(values: ArrayLike<number>): Float32Array {
  const vector = Float32Array.from(values);
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  if (!Number.isFinite(length) || length === 0)
    throw new Error('The model returned an empty or invalid vector.');
  return vector.map((value) => value / length);
}

/** A raw score on the scale that thresholds use for every model: 0.3 when unrelated, 0.7 when relevant. */
export function calibrated(raw: number, { unrelated, relevant }: Anchors): number {
  return 0.3 + (0.4 * (raw - unrelated)) / (relevant - unrelated);
}
