/** Keeps the `limit` highest-scoring of many numbered things, in a binary heap with the lowest on top. */
export class TopK {
  /** What a score must reach to get in. */
  floor = Number.NEGATIVE_INFINITY;
  readonly #limit: number;
  readonly #heap: [id: number, score: number][] = [];

  constructor(limit: number) {
    this.#limit = limit;
  }

  offer(id: number, score: number): void {
    const heap = this.#heap;
    const scoreAt = (index: number): number => heap[index]?.[1] ?? Number.POSITIVE_INFINITY;
    let at = heap.length;
    if (heap.length < this.#limit) {
      for (let parent = heap[(at - 1) >> 1]; parent && parent[1] > score; parent = heap[(at - 1) >> 1]) {
        heap[at] = parent;
        at = (at - 1) >> 1;
      }
    } else {
      if (score <= this.floor) return;
      for (at = 0; ; ) {
        const child = scoreAt(2 * at + 1) <= scoreAt(2 * at + 2) ? 2 * at + 1 : 2 * at + 2;
        const lower = heap[child];
        if (!lower || lower[1] >= score) break;
        heap[at] = lower;
        at = child;
      }
    }
    heap[at] = [id, score];
    if (heap.length === this.#limit) this.floor = scoreAt(0);
  }

  /** Highest first. */
  sorted(): [id: number, score: number][] {
    return this.#heap.toSorted((a, b) => b[1] - a[1]);
  }
}
