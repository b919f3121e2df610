const SLAB_POSTINGS = 1 << 19;
const SPARE_SLABS = 4;
/** What an entry costs besides its postings. */
const ENTRY_POSTINGS = 128;

/**
 * The posting lists that were read last, in slabs that are used again: a buffer for each would have V8 collect the
 * whole heap every few queries. A list is valid until the running code next waits.
 */
export class ListCache {
  readonly #lists = new Map<string, Uint32Array>();
  readonly #spares: Uint32Array[] = [];
  #slab: Uint32Array = new Uint32Array(0);
  #taken = 0;

  get(term: string): Uint32Array | undefined {
    return this.#lists.get(term);
  }

  add(term: string, length: number, fill: (list: Uint32Array) => void): Uint32Array {
    if (this.#taken + length > this.#slab.length) {
      const [full, spare] = [this.#slab, this.#spares.pop()];
      queueMicrotask(() => this.#spares.length < SPARE_SLABS && this.#spares.push(full));
      this.#slab = spare && spare.length > length ? spare : new Uint32Array(Math.max(SLAB_POSTINGS, length));
      this.#taken = 0;
      this.#lists.clear();
    }
    const list = this.#slab.subarray(this.#taken, this.#taken + length);
    this.#taken += length + ENTRY_POSTINGS;
    fill(list);
    this.#lists.set(term, list);
    return list;
  }
}
