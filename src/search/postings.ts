import { deserialize, serialize } from 'node:v8';
import { queryString } from './engine.js';
import type { FrameWriter, NextFrame } from './frame-file.js';
import type { HeldFile } from './held-file.js';
import { frequencyIn } from './posting-lists.js';
import type { Terms } from './query-terms.js';
import { SavedSegment, writeSegment } from './saved-segment.js';
import { GrowingSegment, type Segment } from './segment.js';
import { TopK } from './top-k.js';
import { grown } from './typed-arrays.js';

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

/** BM25's parameters, and whether a rare term counts more. */
export interface Scoring {
  k1: number;
  b: number;
  idf: boolean;
}

export const BM25: Scoring = { k1: 0.9, b: 0.4, idf: true };
/** Frequencies that never saturate make a plain dot product. */
export const DOT_PRODUCT: Scoring = { k1: 1e9, b: 0, idf: false };

/** Only the most telling terms of a very long query are looked up. */
const MAX_QUERY_TERMS = 96;
const MAX_COUNTED_TERMS = 10_000;
/** Numbers are never used again, so after years of edits a fresh index is worth its time. */
const MAX_UNUSED_NUMBERS = 1 << 20;

const saturated = ({ k1, b }: Scoring, frequency: number, lengthPart: number): number =>
  (frequency * (k1 + 1)) / (frequency + k1 * (1 - b) + lengthPart);

/**
 * An inverted index with textbook BM25. Documents are numbered from 1. What has been saved is read from its file,
 * and only what came since is in memory. Removed documents stay in the lists until a save or a sweep, and count for
 * nothing meanwhile, so scores always equal those of a fresh index.
 */
export class Postings {
  readonly #scoring: Scoring;
  #growing = new GrowingSegment();
  /** In the order of their documents. The last is `#growing`. */
  #segments: Segment[] = [this.#growing];
  /** By document; 0 for one that is absent. */
  #lengths = new Uint32Array(0);
  #documents = 0;
  #totalLength = 0;
  /** For terms asked about since the last removal, how many of their postings are of removed documents. */
  readonly #deadPostings = new Map<string, number>();
  /** The last query's scores by document, and its `#matchCount` documents. All its lookups share them. */
  #scored: string | undefined;
  #scores = new Float32Array(0);
  #matches = new Uint32Array(0);
  #matchCount = 0;

  constructor(scoring = BM25) {
    this.#scoring = scoring;
  }

  /** From the frames that a `saver` wrote. */
  static async load(next: NextFrame, file: HeldFile, scoring = BM25): Promise<Postings> {
    const loaded = new Postings(scoring);
    const lengths = new Uint32Array((await next()).slice().buffer);
    for (let document = 0; document < lengths.length; document++) {
      loaded.#totalLength += lengths[document] ?? 0;
      if (lengths[document]) loaded.#documents++;
    }
    if (lengths.length - loaded.#documents > MAX_UNUSED_NUMBERS) throw new Error('It has too many gaps.');
    loaded.#lengths = lengths;
    loaded.#segments.unshift(new SavedSegment(file, deserialize((await next()).slice())));
    return loaded;
  }

  get lastDocument(): number {
    return Math.max(...this.#segments.map(({ lastDocument }) => lastDocument));
  }

  get size(): number {
    return this.#documents;
  }

  has(document: number): boolean {
    return Boolean(this.#lengths[document]);
  }

  /** Adds one field of a document. A document's fields must be added one after another, and numbers never reused. */
  add(document: number, tokens: readonly string[], weight: number): void {
    this.#addTo(this.#growing, document, tokens, weight);
  }

  /**
   * Returns what adds more to the newest document, even after others have come: they go into another segment.
   * It must not be called once a save has begun.
   */
  keepOpen(): (tokens: readonly string[], weight: number) => void {
    const [segment, document] = [this.#growing, this.#growing.lastDocument];
    this.#beginSegment();
    return (tokens, weight) => this.#addTo(segment, document, tokens, weight);
  }

  #beginSegment(): void {
    this.#growing = new GrowingSegment();
    this.#segments = [...this.#segments, this.#growing];
  }

  #addTo(segment: GrowingSegment, document: number, tokens: readonly string[], weight: number): void {
    this.#lengths = grown(this.#lengths, document + 1, Uint32Array);
    const length = this.#lengths[document] ?? 0;
    if (length === 0) this.#documents++;
    const added = tokens.length + (length === 0 ? 1 : 0);
    this.#lengths[document] = length + added;
    this.#totalLength += added;
    this.#scored = undefined;
    segment.add(document, tokens, weight);
  }

  remove(document: number): void {
    const length = this.#lengths[document];
    if (!length) return;
    this.#lengths[document] = 0;
    this.#totalLength -= length;
    this.#documents--;
    this.#scored = undefined;
    if (this.#deadPostings.size > 0) this.#deadPostings.clear();
    const segment = this.#segments.find(({ lastDocument }) => document <= lastDocument) ?? this.#growing;
    segment.removed++;
    if (this.#growing.removed > 1000 + this.#documents / 2) this.#growing.sweep(this.#lengths);
  }

  /** In how many documents the term occurs. */
  frequency(term: string): number {
    let count = 0;
    for (const segment of this.#segments) count += segment.count(term);
    return count && Math.max(0, count - this.#deadPostingsOf(term));
  }

  /** The terms in use that begin like this one, and pass the test. */
  termsLike(term: string, alike: (other: string) => boolean): string[] {
    const found = this.#segments.flatMap((segment) => segment.startingWith(term).filter(alike));
    return [...new Set(found)].filter((other) => this.frequency(other) > 0).sort();
  }

  idf(term: string): number {
    return this.#idf(this.frequency(term));
  }

  /** Scores any one document. To be used before the index changes again. */
  matcher(terms: Terms): Matcher<number> {
    const [found, slope] = [this.#lookUp(terms), this.#slope()];
    const weights = found.map(({ weight }) => weight);
    const segments = this.#segments.map((segment) => ({
      last: segment.lastDocument,
      lists: found.map(({ term }) => segment.list(term)),
    }));
    const query = queryString(terms);
    const match = (document: number): Match => {
      if (this.#scored === query && !this.#scores[document]) return NO_MATCH;
      const [lengthPart, held]: [number, number[]] = [slope * (this.#lengths[document] ?? 0), []];
      const lists = segments.find(({ last }) => document <= last)?.lists ?? [];
      let score = 0;
      for (let term = 0; term < lists.length; term++) {
        const frequency = frequencyIn(document, lists[term]);
        if (frequency === 0) continue;
        score += (weights[term] ?? 0) * saturated(this.#scoring, frequency, lengthPart);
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
   * Returns what saves the index as it is at this call, without a trace of removed documents. It may change meanwhile.
   * That in turn returns what makes it read the finished file from then on, and let go of the same in memory.
   */
  saver(): (writer: FrameWriter) => Promise<(file: HeldFile) => void> {
    const lengths = new Uint32Array(this.lastDocument + 1);
    lengths.set(this.#lengths.subarray(0, lengths.length));
    const saved = this.#segments;
    const removals = (): number => saved.reduce((sum, { removed }) => sum + removed, 0);
    const removedBefore = removals();
    this.#beginSegment();
    return async (writer) => {
      await writer.frame(lengths);
      const map = await writeSegment(saved, lengths, writer);
      await writer.frame(serialize(map));
      return (file) => {
        const segment = new SavedSegment(file, map);
        segment.removed = removals() - removedBefore;
        this.#segments = [segment, ...this.#segments.slice(saved.length)];
        this.#deadPostings.clear();
      };
    };
  }

  #score(terms: Terms): void {
    const lengths = this.#lengths;
    if (this.#scores.length < lengths.length) {
      this.#scores = new Float32Array(lengths.length);
      this.#matches = new Uint32Array(lengths.length);
    } else if (16 * this.#matchCount > lengths.length) this.#scores.fill(0);
    else for (let i = 0; i < this.#matchCount; i++) this.#scores[this.#matches[i] ?? 0] = 0;
    const [scores, matches, slope, scoring] = [this.#scores, this.#matches, this.#slope(), this.#scoring];
    let count = 0;
    const lists = this.#lookUp(terms).flatMap(({ term, weight }) =>
      this.#segments.map((segment) => ({ list: segment.list(term), weight })),
    );
    for (const { list, weight } of lists) {
      for (let i = 0; i < list.length && weight > 0; i++) {
        const posting = list[i] ?? 0;
        const document = posting >>> 8;
        const length = lengths[document] ?? 0;
        if (length === 0) continue;
        const score = scores[document] ?? 0;
        if (score === 0) matches[count++] = document;
        scores[document] = score + weight * saturated(scoring, posting & 255, slope * length);
      }
    }
    this.#matchCount = count;
    this.#scored = queryString(terms);
  }

  #slope(): number {
    return (this.#scoring.k1 * this.#scoring.b * this.#documents) / this.#totalLength;
  }

  /** The terms that occur, the most telling first. */
  #lookUp(terms: Terms): { term: string; weight: number }[] {
    const found = [...terms].flatMap(([term, weight]) => {
      const frequency = this.frequency(term);
      return frequency > 0 ? [{ term, weight: weight * this.#idf(frequency) }] : [];
    });
    return found.sort((a, b) => b.weight - a.weight).slice(0, MAX_QUERY_TERMS);
  }

  #deadPostingsOf(term: string): number {
    if (!this.#segments.some(({ removed }) => removed > 0)) return 0;
    let dead = this.#deadPostings.get(term);
    if (dead !== undefined) return dead;
    dead = 0;
    const lengths = this.#lengths;
    for (const segment of this.#segments) {
      const list = segment.removed > 0 ? segment.list(term) : [];
      for (let i = 0; i < list.length; i++) if (!lengths[(list[i] ?? 0) >>> 8]) dead++;
    }
    if (this.#deadPostings.size >= MAX_COUNTED_TERMS) this.#deadPostings.clear();
    this.#deadPostings.set(term, dead);
    return dead;
  }

  #idf(frequency: number): number {
    return this.#scoring.idf ? Math.log(1 + (this.#documents - frequency + 0.5) / (frequency + 0.5)) : 1;
  }
}
