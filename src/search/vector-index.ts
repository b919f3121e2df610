import { DayColumn } from './day-column.js';
import type { Found } from './engine.js';
import { Engine } from './engine.js';
import { ItemNumbers } from './item-numbers.js';
import type { Lookup, Scored } from './keyword-index.js';
import { TopK } from './top-k.js';
import { grown } from './typed-arrays.js';
import { textKey, type VectorTable } from './vector-table.js';

/** The scan reads 8 of a value's 10 bits, so a few more than are wanted get a closer look. */
const SPARE_CANDIDATES = 6;
/** Several times what the scan's cosines are off by. */
const SCAN_ERROR = 0.01;

/** Items of one type, each with the table rows of its texts. An item scores as its nearest text does. */
export class VectorIndex<T> {
  readonly #table: VectorTable;
  readonly #textsOf: (item: T) => string[];
  readonly #slots = new ItemNumbers<T>();
  /** By slot. A removed item leaves a gap until there are many. */
  #items: (T | undefined)[] = [];
  /** The rows of all slots, one after another; and where each slot's begin, and the next one's will. */
  #rows = new Uint32Array(0);
  #starts = new Uint32Array(1);
  #days = new DayColumn<T>();
  /** The last query, and its score for each entry of `#rows`. All its lookups share one scan. */
  #scanned: Float32Array | undefined;
  #scores = new Float32Array(0);
  /** By slot, those of its scores that have had the closer look. */
  readonly #exact = new Map<number, number>();

  readonly #engine = new Engine({
    vector: { width: () => this.#table.rows?.width ?? 0, scan: (...asked) => this.#scan(...asked) },
  });

  constructor(table: VectorTable, textsOf: (item: T) => string[]) {
    this.#table = table;
    this.#textsOf = textsOf;
  }

  get size(): number {
    return this.#slots.size;
  }

  /** Adds the item if all its texts have vectors. Otherwise returns those that have none. */
  link(item: T): string[] {
    const texts = this.#slots.has(item) ? [] : this.#textsOf(item);
    const rows = texts.map((text) => this.#table.rowOf(textKey(text)) ?? -1);
    if (rows.length > 0 && !rows.includes(-1)) {
      const slot = this.#items.push(item) - 1;
      const start = this.#starts[slot] ?? 0;
      this.#slots.set(item, slot);
      this.#rows = grown(this.#rows, start + rows.length, Uint32Array);
      this.#rows.set(rows, start);
      this.#starts = grown(this.#starts, slot + 2, Uint32Array);
      this.#starts[slot + 1] = start + rows.length;
      this.#scanned = undefined;
    }
    return texts.filter((_, index) => rows[index] === -1);
  }

  remove(item: T): void {
    const slot = this.#slots.get(item);
    if (slot === undefined) return;
    this.#items[slot] = undefined;
    this.#slots.delete(item);
    if (this.#items.length > 100 + 2 * this.#slots.size) this.#closeGaps();
  }

  /** Valid until the next change. */
  rowsInUse(): Uint32Array {
    if (this.#items.length > this.#slots.size) this.#closeGaps();
    return this.#rows.subarray(0, this.#starts[this.#items.length]);
  }

  /** The vector of the item's first text. */
  vectorOf(item: T): Float32Array | undefined {
    const [row, { rows }] = [this.#rowsOf(item)?.[0], this.#table];
    return row === undefined ? undefined : rows?.vector(row);
  }

  /** `undefined` for an item that has no vectors yet. */
  similarity(item: T, query: Float32Array): number | undefined {
    const slot = this.#scanned === query ? this.#slots.get(item) : undefined;
    if (slot !== undefined) return this.#refined(slot, query);
    const scores = this.#similarities(item, query);
    return scores && Math.max(-1, ...scores);
  }

  /** A scan of every vector, best first. */
  search(query: Float32Array, { limit, accept, during }: Lookup<T>): Scored<T>[] {
    // A remote model can change its size under the same name.
    if (this.size === 0 || query.length !== this.#table.rows?.width) return [];
    const items = this.#items;
    const timely = during && this.#days.sieve(items, during);
    const found = this.#engine.search(query, limit, (slot) => {
      const item = !timely || timely(slot) ? items[slot] : undefined;
      return item !== undefined && accept(item);
    });
    return found.flatMap(([slot, score]) => {
      const item = items[slot];
      return item === undefined ? [] : [{ item, score }];
    });
  }

  #scan(query: Float32Array, limit: number, accept: (slot: number) => boolean): Found {
    const [items, starts] = [this.#items, this.#starts];
    if (this.#scanned !== query) {
      this.#scores = grown(this.#scores, this.#rows.length, Float32Array);
      this.#table.rows?.scan(this.#rows.subarray(0, starts[items.length]), query, this.#scores);
      this.#scanned = query;
      this.#exact.clear();
    }
    const [scores, best] = [this.#scores, new TopK(limit + SPARE_CANDIDATES)];
    for (let slot = 0, at = 0, { floor } = best; slot < items.length; slot++) {
      let score = scores[at++] ?? 0;
      for (const end = starts[slot + 1] ?? 0; at < end; at++) score = Math.max(score, scores[at] ?? 0);
      if (score <= floor || !accept(slot)) continue;
      best.offer(slot, score);
      floor = best.floor;
    }
    const found: Found = best.sorted().map(([slot]) => [slot, this.#refined(slot, query)]);
    return found.sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, limit);
  }

  /** For the last query. Only the texts that the scan could not tell from the nearest get a closer look. */
  #refined(slot: number, query: Float32Array): number {
    let best = this.#exact.get(slot);
    if (best !== undefined) return best;
    const [scores, from = 0, to = 0] = [this.#scores, this.#starts[slot], this.#starts[slot + 1]];
    let floor = -1;
    for (let at = from; at < to; at++) floor = Math.max(floor, (scores[at] ?? 0) - SCAN_ERROR);
    best = -1;
    for (let at = from; at < to; at++)
      if ((scores[at] ?? 0) >= floor)
        best = Math.max(best, this.#table.rows?.similarity(this.#rows[at] ?? 0, query) ?? 0);
    this.#exact.set(slot, best);
    return best;
  }

  #rowsOf(item: T): Uint32Array | undefined {
    const slot = this.#slots.get(item);
    return slot === undefined ? undefined : this.#rows.subarray(this.#starts[slot], this.#starts[slot + 1]);
  }

  #similarities(item: T, query: Float32Array): number[] | undefined {
    const rows = this.#rowsOf(item);
    return rows && [...rows].map((row) => this.#table.rows?.similarity(row, query) ?? 0);
  }

  #closeGaps(): void {
    const [kept, rows, starts]: [T[], Uint32Array, Uint32Array] = [[], this.#rows, this.#starts];
    for (let slot = 0, from = 0, to = 0; slot < this.#items.length; slot++) {
      const [item, end] = [this.#items[slot], starts[slot + 1] ?? 0];
      if (item !== undefined) {
        while (from < end) rows[to++] = rows[from++] ?? 0;
        if (kept.length !== slot) this.#slots.set(item, kept.length);
        starts[kept.push(item)] = to;
      }
      from = end;
    }
    this.#items = kept;
    this.#days = new DayColumn();
    this.#scanned = undefined;
  }
}
