import type { Terms } from './query-terms.js';
import { TopK } from './top-k.js';

const K1 = 0.9;
const B = 0.4;
const MAX_FREQUENCY = 255;
/** Only the most telling terms of a very long query are looked up. */
const MAX_QUERY_TERMS = 96;

function grown<T extends Uint32Array | Float32Array>(
  array: T,
  needed: number,
  make: (length: number) => T,
): T {
  if (needed <= array.length) return array;
  const larger = make(Math.max(needed, Math.ceil(array.length * 1.5)));
  larger.set(array);
  return larger;
}

const saturated = (frequency: number, lengthPart: number): number =>
  (frequency * (K1 + 1)) / (frequency + K1 * (1 - B) + lengthPart);

const integers = (length: number): Uint32Array => new Uint32Array(length);

/**
 * An inverted index with textbook BM25. All lists share one typed array; a posting is a document's number in
 * 24 bits and the term's frequency in 8. Removed documents stay in the lists until a sweep, and count for
 * nothing meanwhile, so scores always equal those of a fresh index.
 */
export class Postings {
  readonly #terms = new Map<string, number>();
  /** For each term: where its list starts, its length, and its room. */
  #lists = integers(3 * 1024);
  #arena = integers(1 << 14);
  #used = 0;
  /** By document; 0 for one that is absent. */
  #lengths = integers(1024);
  #scores = new Float32Array(0);
  #documents = 0;
  #totalLength = 0;
  #removed = 0;

  get size(): number {
    return this.#documents;
  }

  /** Adds one field of a document. A document's fields must be added one after another, and numbers never reused. */
  add(document: number, tokens: readonly string[], weight: number): void {
    this.#lengths = grown(this.#lengths, document + 1, integers);
    const length = this.#lengths[document] ?? 0;
    if (length === 0) this.#documents++;
    const added = tokens.length + (length === 0 ? 1 : 0);
    this.#lengths[document] = length + added;
    this.#totalLength += added;
    for (const token of tokens) this.#post(this.#listOf(token), document, weight);
  }

  remove(document: number): void {
    const length = this.#lengths[document];
    if (!length) return;
    this.#lengths[document] = 0;
    this.#totalLength -= length;
    this.#documents--;
    if (++this.#removed > 1000 + this.#documents / 2) this.#sweep();
  }

  /** In how many documents the term occurs. */
  frequency(term: string): number {
    const list = this.#view(term);
    if (this.#removed === 0) return list.length;
    const lengths = this.#lengths;
    let count = 0;
    for (let i = 0; i < list.length; i++) if (lengths[(list[i] ?? 0) >>> 8]) count++;
    return count;
  }

  idf(term: string): number {
    return this.#idf(this.frequency(term));
  }

  /** For each term that occurs: its weight times its idf, and what it adds to any one document's score. */
  scorers(terms: Terms): { term: string; weight: number; score(document: number): number }[] {
    const slope = this.#slope();
    return this.#lookUp(terms).map(({ term, list, weight }) => ({
      term,
      weight,
      score: (document) => {
        let [low, high] = [0, list.length];
        while (low < high) {
          const middle = (low + high) >> 1;
          if ((list[middle] ?? 0) >>> 8 < document) low = middle + 1;
          else high = middle;
        }
        const posting = list[low] ?? 0;
        return posting >>> 8 === document
          ? weight * saturated(posting & 255, slope * (this.#lengths[document] ?? 0))
          : 0;
      },
    }));
  }

  /** The best documents that `accept` lets in, with their scores. */
  search(terms: Terms, limit: number, accept: (document: number) => boolean): [number, number][] {
    const lengths = this.#lengths;
    if (this.#scores.length < lengths.length) this.#scores = new Float32Array(lengths.length);
    const scores = this.#scores;
    const slope = this.#slope();
    const weighted = this.#lookUp(terms);
    for (const { list, weight } of weighted) {
      for (let i = 0; i < list.length; i++) {
        const posting = list[i] ?? 0;
        const document = posting >>> 8;
        scores[document] =
          (scores[document] ?? 0) + weight * saturated(posting & 255, slope * (lengths[document] ?? 0));
      }
    }
    const best = new TopK(limit);
    // The rarest terms come first, so the floor rises early and `accept` is seldom asked.
    for (const { list } of weighted) {
      for (let i = 0; i < list.length; i++) {
        const document = (list[i] ?? 0) >>> 8;
        const score = scores[document] ?? 0;
        if (score === 0) continue;
        scores[document] = 0;
        if (score > best.floor && lengths[document] && accept(document)) best.offer(document, score);
      }
    }
    return best.sorted();
  }

  #slope(): number {
    return (K1 * B * this.#documents) / this.#totalLength;
  }

  /** The terms that occur, the most telling first. They are valid until the next change. */
  #lookUp(terms: Terms): { term: string; list: Uint32Array; weight: number }[] {
    const found = [...terms].flatMap(([term, weight]) => {
      const frequency = this.frequency(term);
      return frequency > 0 ? [{ term, list: this.#view(term), weight: weight * this.#idf(frequency) }] : [];
    });
    return found.sort((a, b) => b.weight - a.weight).slice(0, MAX_QUERY_TERMS);
  }

  #idf(frequency: number): number {
    return Math.log(1 + (this.#documents - frequency + 0.5) / (frequency + 0.5));
  }

  #view(term: string): Uint32Array {
    const at = this.#terms.get(term);
    const start = at === undefined ? 0 : (this.#lists[at] ?? 0);
    return this.#arena.subarray(start, at === undefined ? 0 : start + (this.#lists[at + 1] ?? 0));
  }

  #listOf(term: string): number {
    let at = this.#terms.get(term);
    if (at === undefined) {
      at = 3 * this.#terms.size;
      this.#lists = grown(this.#lists, at + 3, integers);
      this.#terms.set(term, at);
    }
    return at;
  }

  #post(at: number, document: number, weight: number): void {
    const lists = this.#lists;
    let start = lists[at] ?? 0;
    const length = lists[at + 1] ?? 0;
    const last = length > 0 ? (this.#arena[start + length - 1] ?? 0) : 0;
    if (length > 0 && last >>> 8 === document) {
      this.#arena[start + length - 1] = (document << 8) | Math.min(MAX_FREQUENCY, (last & 255) + weight);
      return;
    }
    if (length === lists[at + 2]) {
      const room = Math.max(2, 2 * length);
      this.#arena = grown(this.#arena, this.#used + room, integers);
      this.#arena.copyWithin(this.#used, start, start + length);
      start = this.#used;
      lists[at] = start;
      lists[at + 2] = room;
      this.#used += room;
    }
    this.#arena[start + length] = (document << 8) | weight;
    lists[at + 1] = length + 1;
  }

  /** Drops the postings of removed documents, in place. */
  #sweep(): void {
    for (const [term, at] of this.#terms) {
      const list = this.#view(term);
      let kept = 0;
      for (const posting of list) if (this.#lengths[posting >>> 8]) list[kept++] = posting;
      this.#lists[at + 1] = kept;
    }
    this.#removed = 0;
  }
}
