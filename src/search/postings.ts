import { pacer } from '../base/pacing.js';
import { Dictionary } from './dictionary.js';
import { queryString } from './engine.js';
import { frequencyIn, PostingLists } from './posting-lists.js';
import type { Terms } from './query-terms.js';
import { TopK } from './top-k.js';
import { grown, type NextPart, type SavePart } from './typed-arrays.js';

/** A document's BM25, and which of the matcher's terms it holds. */
export interface Match {
  readonly score: number;
  readonly held: readonly number[];
}

export interface Matcher<T> {
  /** For each of the query's terms that the index holds, its weight times its idf. */
  weights: number[];
  match(item: T): Match;
}

export const NO_MATCH: Match = { score: 0, held: [] };

const K1 = 0.9;
const B = 0.4;
/** Only the most telling terms of a very long query are looked up. */
const MAX_QUERY_TERMS = 96;
const MAX_COUNTED_TERMS = 10_000;
const TERMS_A_STEP = 16;

const saturated = (frequency: number, lengthPart: number): number =>
  (frequency * (K1 + 1)) / (frequency + K1 * (1 - B) + lengthPart);

/**
 * An inverted index with textbook BM25. Documents are numbered from 1. Removed ones stay in the lists until a
 * sweep, and count for nothing meanwhile, so scores always equal those of a fresh index.
 */
export class Postings {
  #terms = new Dictionary();
  #lists = new PostingLists();
  /** By document; 0 for one that is absent. */
  #lengths = new Uint32Array(0);
  #documents = 0;
  #totalLength = 0;
  #removed = 0;
  /** For terms asked about since the last removal, how many of their postings are of removed documents. */
  readonly #deadPostings = new Map<number, number>();
  #compactions = 0;
  /** The last query's scores by document, and its `#matchCount` documents. All its lookups share them. */
  #scored: string | undefined;
  #scores = new Float32Array(0);
  #matches = new Uint32Array(0);
  #matchCount = 0;

  /** From the parts that `save` gave. */
  static async load(next: NextPart): Promise<Postings> {
    const loaded = new Postings();
    loaded.#lengths = new Uint32Array(await next());
    loaded.#documents = loaded.#lengths.length - 1;
    for (const length of loaded.#lengths) loaded.#totalLength += length;
    loaded.#lists = await PostingLists.load(next);
    loaded.#terms = await Dictionary.load(next);
    return loaded;
  }

  get size(): number {
    return this.#documents;
  }

  /** Adds one field of a document. A document's fields must be added one after another, and numbers never reused. */
  add(document: number, tokens: readonly string[], weight: number): void {
    this.#lengths = grown(this.#lengths, document + 1, Uint32Array);
    const length = this.#lengths[document] ?? 0;
    if (length === 0) this.#documents++;
    const added = tokens.length + (length === 0 ? 1 : 0);
    this.#lengths[document] = length + added;
    this.#totalLength += added;
    this.#scored = undefined;
    for (const token of tokens) this.#lists.post(this.#terms.add(token), document, weight);
  }

  remove(document: number): void {
    const length = this.#lengths[document];
    if (!length) return;
    this.#lengths[document] = 0;
    this.#totalLength -= length;
    this.#documents--;
    this.#scored = undefined;
    if (this.#deadPostings.size > 0) this.#deadPostings.clear();
    if (++this.#removed <= 1000 + this.#documents / 2 || this.#compactions > 0) return;
    this.#lists.sweep(this.#lengths);
    this.#removed = 0;
  }

  /** In how many documents the term occurs. */
  frequency(term: string): number {
    return this.#frequency(this.#terms.numberOf(term));
  }

  /** The terms in use that begin like this one, and pass the test. */
  termsLike(term: string, alike: (other: string) => boolean): string[] {
    return this.#terms.startingWith(term).filter((other) => alike(other) && this.frequency(other) > 0);
  }

  idf(term: string): number {
    return this.#idf(this.frequency(term));
  }

  /** Scores any one document. To be used before the index changes again. */
  matcher(terms: Terms): Matcher<number> {
    const [found, slope] = [this.#lookUp(terms), this.#slope()];
    const [lists, weights] = [found.map(({ list }) => list), found.map(({ weight }) => weight)];
    const query = queryString(terms);
    const match = (document: number): Match => {
      if (this.#scored === query && !this.#scores[document]) return NO_MATCH;
      const [lengthPart, held]: [number, number[]] = [slope * (this.#lengths[document] ?? 0), []];
      let score = 0;
      for (let term = 0; term < lists.length; term++) {
        const frequency = frequencyIn(document, lists[term]);
        if (frequency === 0) continue;
        score += (weights[term] ?? 0) * saturated(frequency, lengthPart);
        held.push(term);
      }
      return { score, held };
    };
    return { weights, match };
  }

  /** The best documents that `accept` lets in, with their scores. */
  search(terms: Terms, limit: number, accept: (document: number) => boolean): [number, number][] {
    if (this.#scored !== queryString(terms)) this.#score(terms);
    const [scores, matches, count] = [this.#scores, this.#matches, this.#matchCount];
    const best = new TopK(limit);
    // The rarest terms' documents come first, so the floor rises early and `accept` is seldom asked.
    for (let i = 0, { floor } = best; i < count; i++) {
      const document = matches[i] ?? 0;
      const score = scores[document] ?? 0;
      if (score <= floor || !accept(document)) continue;
      best.offer(document, score);
      floor = best.floor;
    }
    return best.sorted();
  }

  /**
   * Saves the index as it is at the call, without a trace of removed documents. The others keep their order, and
   * get the numbers that are returned. The index may change meanwhile, and its lists are never held twice.
   */
  async save(save: SavePart): Promise<Uint32Array> {
    const renumbered = new Uint32Array(this.#lengths.length);
    const lengths = new Uint32Array(this.#documents + 1);
    for (let document = 1, kept = 0; document < renumbered.length; document++) {
      if (!this.#lengths[document]) continue;
      renumbered[document] = ++kept;
      lengths[kept] = this.#lengths[document] ?? 0;
    }
    const [terms, lists, { size }] = [new Dictionary(), new PostingLists(), this.#terms];
    const pace = pacer();
    this.#compactions++;
    try {
      await save(lengths);
      for (let from = 0; from < size; from += TERMS_A_STEP) {
        for (let term = from; term < Math.min(size, from + TERMS_A_STEP); term++)
          if (lists.copy(terms.size, this.#lists, term, renumbered)) terms.add(this.#terms.textOf(term));
        await lists.saveFullPages(save);
        await pace();
      }
    } finally {
      this.#compactions--;
    }
    await lists.saveRest(save, terms.size);
    for (const part of terms.parts()) await save(part);
    return renumbered;
  }

  #score(terms: Terms): void {
    const lengths = this.#lengths;
    if (this.#scores.length < lengths.length) {
      this.#scores = new Float32Array(lengths.length);
      this.#matches = new Uint32Array(lengths.length);
    } else if (16 * this.#matchCount > lengths.length) this.#scores.fill(0);
    else for (let i = 0; i < this.#matchCount; i++) this.#scores[this.#matches[i] ?? 0] = 0;
    const [scores, matches, slope] = [this.#scores, this.#matches, this.#slope()];
    let count = 0;
    for (const { list, weight } of this.#lookUp(terms)) {
      for (let i = 0; i < list.length && weight > 0; i++) {
        const posting = list[i] ?? 0;
        const document = posting >>> 8;
        const length = lengths[document] ?? 0;
        if (length === 0) continue;
        const score = scores[document] ?? 0;
        if (score === 0) matches[count++] = document;
        scores[document] = score + weight * saturated(posting & 255, slope * length);
      }
    }
    this.#matchCount = count;
    this.#scored = queryString(terms);
  }

  #slope(): number {
    return (K1 * B * this.#documents) / this.#totalLength;
  }

  /** The terms that occur, the most telling first. They are valid until the next change. */
  #lookUp(terms: Terms): { list: Uint32Array; weight: number }[] {
    const found = [...terms].flatMap(([term, weight]) => {
      const number = this.#terms.numberOf(term);
      const frequency = this.#frequency(number);
      return frequency > 0 ? [{ list: this.#lists.view(number), weight: weight * this.#idf(frequency) }] : [];
    });
    return found.sort((a, b) => b.weight - a.weight).slice(0, MAX_QUERY_TERMS);
  }

  #frequency(term: number): number {
    if (term === -1) return 0;
    const list = this.#lists.view(term);
    let dead = this.#removed === 0 ? 0 : this.#deadPostings.get(term);
    if (dead === undefined) {
      const lengths = this.#lengths;
      dead = 0;
      for (let i = 0; i < list.length; i++) if (!lengths[(list[i] ?? 0) >>> 8]) dead++;
      if (this.#deadPostings.size >= MAX_COUNTED_TERMS) this.#deadPostings.clear();
      this.#deadPostings.set(term, dead);
    }
    return list.length - dead;
  }

  #idf(frequency: number): number {
    return Math.log(1 + (this.#documents - frequency + 0.5) / (frequency + 0.5));
  }
}
