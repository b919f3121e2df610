/**
 * A map for up to millions of entries, in the order of their arrival. A `Map` rehashes all that it holds whenever
 * it doubles, which stops the process for long; this one starts another `Map` instead.
 */
export class LargeMap<K, V extends NonNullable<unknown>> {
  readonly #segmentSize: number;
  readonly #segments: Map<K, V>[] = [];

  constructor(segmentSize = 1 << 17) {
    this.#segmentSize = segmentSize;
  }

  get size(): number {
    return this.#segments.reduce((sum, { size }) => sum + size, 0);
  }

  get(key: K): V | undefined {
    for (const segment of this.#segments) {
      const value = segment.get(key);
      if (value !== undefined) return value;
    }
    return undefined;
  }

  has(key: K): boolean {
    return this.get(key) !== undefined;
  }

  set(key: K, value: V): void {
    const last = this.#segments.at(-1);
    for (const segment of this.#segments) {
      if (!(segment === last && last.size < this.#segmentSize) && !segment.has(key)) continue;
      segment.set(key, value);
      return;
    }
    this.#segments.push(new Map([[key, value]]));
  }

  delete(key: K): void {
    for (const segment of this.#segments) if (segment.delete(key)) return;
  }

  /** Like a `Map`'s, it follows the changes that are made meanwhile. */
  *values(): Generator<V> {
    for (const segment of this.#segments) yield* segment.values();
  }
}
