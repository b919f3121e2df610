import { grown } from './typed-arrays.js';

const OFFSET_BITS = 14;
const PAGE_LENGTH = 1 << OFFSET_BITS;
const OFFSET_MASK = PAGE_LENGTH - 1;
/** A list with more room than this has a page to itself. */
const SHARED_ROOM = 2048;
const MAX_FREQUENCY = 255;
const EMPTY = new Uint32Array(0);

/** How often a list's term occurs in the document. */
export function frequencyIn(document: number, list: Uint32Array = EMPTY): number {
  let low = 0;
  for (let high = list.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((list[middle] ?? 0) >>> 8 < document) low = middle + 1;
    else high = middle;
  }
  const posting = low < list.length ? (list[low] ?? 0) : 0;
  return posting >>> 8 === document ? posting & 255 : 0;
}

/**
 * Numbered lists of postings. A posting is a document's number in 24 bits and the term's frequency in 8. The
 * lists lie in pages, so growing never copies more than one of them, and the block that one leaves is used again.
 */
export class PostingLists {
  readonly #pages: Uint32Array[] = [EMPTY];
  /** For each list: its address (a page and an offset), its length, and its room. */
  #lists = new Uint32Array(0);
  /** The page that blocks are being cut from, and how much of it is taken. */
  #open = 0;
  #taken = PAGE_LENGTH;
  /** The addresses of abandoned blocks, by the logarithm of their size. */
  readonly #free: number[][] = Array.from({ length: Math.log2(SHARED_ROOM) + 1 }, () => []);

  /** Valid until the list grows. */
  view(list: number): Uint32Array {
    const address = this.#lists[3 * list] ?? 0;
    const start = address & OFFSET_MASK;
    return this.#pageAt(address).subarray(start, start + (this.#lists[3 * list + 1] ?? 0));
  }

  /** Adds to the term's frequency in the document, whose number must be the highest in the list so far. */
  post(list: number, document: number, frequency: number): void {
    const at = 3 * list;
    if (at >= this.#lists.length - 2) this.#lists = grown(this.#lists, at + 3, Uint32Array);
    const lists = this.#lists;
    const length = lists[at + 1] ?? 0;
    let address = lists[at] ?? 0;
    if (length > 0) {
      const page = this.#pageAt(address);
      const end = (address & OFFSET_MASK) + length - 1;
      const last = page[end] ?? 0;
      if (last >>> 8 === document) {
        page[end] = (document << 8) | Math.min(MAX_FREQUENCY, (last & 255) + frequency);
        return;
      }
    }
    if (length === lists[at + 2]) address = this.#enlarge(at);
    this.#pageAt(address)[(address & OFFSET_MASK) + length] = (document << 8) | frequency;
    lists[at + 1] = length + 1;
  }

  /** Drops the postings of the documents whose entry in `present` is 0, in place. */
  sweep(present: Uint32Array): void {
    const lists = this.#lists;
    for (let at = 0; at + 2 < lists.length; at += 3) {
      const page = this.#pageAt(lists[at] ?? 0);
      const start = (lists[at] ?? 0) & OFFSET_MASK;
      let to = start;
      for (let i = start, end = start + (lists[at + 1] ?? 0); i < end; i++)
        if (present[(page[i] ?? 0) >>> 8]) page[to++] = page[i] ?? 0;
      lists[at + 1] = to - start;
    }
  }

  #pageAt(address: number): Uint32Array {
    return this.#pages[address >>> OFFSET_BITS] ?? EMPTY;
  }

  #enlarge(at: number): number {
    const lists = this.#lists;
    const old = lists[at] ?? 0;
    const length = lists[at + 2] ?? 0;
    const page = this.#pageAt(old);
    if (length > SHARED_ROOM) {
      const larger = grown(page, length + 1, Uint32Array);
      this.#pages[old >>> OFFSET_BITS] = larger;
      lists[at + 2] = larger.length;
      return old;
    }
    const size = 32 - Math.clz32(length);
    const address = this.#free[size]?.pop() ?? this.#allocate(1 << size);
    const target = this.#pageAt(address);
    for (let i = 0; i < length; i++) target[(address & OFFSET_MASK) + i] = page[(old & OFFSET_MASK) + i] ?? 0;
    if (length > 0) this.#free[size - 1]?.push(old);
    lists[at] = address;
    lists[at + 2] = 1 << size;
    return address;
  }

  #newPage(length: number): number {
    return this.#pages.push(new Uint32Array(length)) - 1;
  }

  #allocate(room: number): number {
    if (room > SHARED_ROOM) return this.#newPage(room) * PAGE_LENGTH;
    if (this.#taken + room > PAGE_LENGTH) {
      this.#open = this.#newPage(PAGE_LENGTH);
      this.#taken = 0;
    }
    this.#taken += room;
    return this.#open * PAGE_LENGTH + this.#taken - room;
  }
}
