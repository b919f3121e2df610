import type { Lookup, Scored } from './keyword-index.js';
import { TopK } from './top-k.js';
import { textKey, type VectorTable } from './vector-table.js';

/** Items of one type, each with the table rows of its texts. An item scores as its nearest text does. */
export class VectorIndex<T> {
  readonly #table: VectorTable;
  readonly #textsOf: (item: T) => string[];
  readonly #slots = new Map<T, number>();
  readonly #items: T[] = [];
  readonly #rows: number[][] = [];

  constructor(table: VectorTable, textsOf: (item: T) => string[]) {
    this.#table = table;
    this.#textsOf = textsOf;
  }

  get size(): number {
    return this.#items.length;
  }

  /** Adds the item if all its texts have vectors. Otherwise returns those that have none. */
  link(item: T): string[] {
    const texts = this.#slots.has(item) ? [] : this.#textsOf(item);
    const rows = texts.map((text) => this.#table.rowOf(textKey(text)) ?? -1);
    if (rows.length > 0 && !rows.includes(-1)) {
      this.#slots.set(item, this.#items.push(item) - 1);
      this.#rows.push(rows);
    }
    return texts.filter((_, index) => rows[index] === -1);
  }

  remove(item: T): void {
    const slot = this.#slots.get(item);
    if (slot === undefined) return;
    const [lastItem, lastRows] = [this.#items.pop(), this.#rows.pop()];
    this.#slots.delete(item);
    if (lastItem === undefined || !lastRows || lastItem === item) return;
    this.#items[slot] = lastItem;
    this.#rows[slot] = lastRows;
    this.#slots.set(lastItem, slot);
  }

  rowsInUse(): number[] {
    return this.#rows.flat();
  }

  /** The vector of the item's first text. */
  vectorOf(item: T): Float32Array | undefined {
    const row = this.#rows[this.#slots.get(item) ?? -1]?.[0];
    return row === undefined ? undefined : this.#table.vector(row);
  }

  /** `undefined` for an item that has no vectors yet. */
  similarity(item: T, query: Float32Array): number | undefined {
    const slot = this.#slots.get(item);
    return slot === undefined ? undefined : this.#score(slot, query);
  }

  /** The item's text that is nearest to the query. */
  nearestText(item: T, query: Float32Array): string | undefined {
    const scores = this.#rows[this.#slots.get(item) ?? -1]?.map((row) => this.#table.similarity(row, query));
    return scores && this.#textsOf(item)[scores.indexOf(Math.max(...scores))];
  }

  /** An exact scan, best first. */
  search(query: Float32Array, { limit, accept }: Lookup<T>): Scored<T>[] {
    const best = new TopK(limit);
    for (const [slot, item] of this.#items.entries()) {
      const score = this.#score(slot, query);
      if (score > best.floor && accept(item)) best.offer(slot, score);
    }
    return best
      .sorted()
      .flatMap(([slot, score]) => this.#items.slice(slot, slot + 1).map((item) => ({ item, score })));
  }

  #score(slot: number, query: Float32Array): number {
    let best = -1;
    for (const row of this.#rows[slot] ?? []) best = Math.max(best, this.#table.similarity(row, query));
    return best;
  }
}
