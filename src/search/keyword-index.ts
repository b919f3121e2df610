import { pacer } from '../base/pacing.js';
import { DayColumn, type During } from './day-column.js';
import { Engine } from './engine.js';
import type { FrameWriter, NextFrame } from './frame-file.js';
import type { HeldFile } from './held-file.js';
import { ItemNumbers } from './item-numbers.js';
import { cutter } from './passages.js';
import { DOT_PRODUCT, type Matcher, NO_MATCH, Postings } from './postings.js';
import type { Terms } from './query-terms.js';
import type { SketchColumn } from './sketch-column.js';
import { tokenize } from './tokenizer.js';
import { FULL_WEIGHT, type Topics, topicsOf } from './topics.js';

export interface Scored<T> {
  item: T;
  score: number;
}

export interface Fields {
  title?: string;
  cues?: string;
  body: string;
}

export interface Lookup<T> {
  limit: number;
  accept: (item: T) => boolean;
  during?: During<T>;
}

const FIELD_WEIGHTS = [
  ['title', 2],
  ['cues', 2],
  ['body', 1],
] as const;

/** A longer body would hold up requests, so it is indexed a piece at a time, between them. */
const AT_ONCE_CHARS = 250_000;
const PIECE_CHARS = 10_000;

/** Full-text search over items of one type, with BM25, by topic and by affinity. It keeps the item instead of a copy of its text. */
export class KeywordIndex<T> {
  readonly #postings: Postings;
  /** It has the same documents, with a topic's weight for its frequency. */
  readonly #topics: Postings;
  readonly #sketches: SketchColumn | undefined;
  /** By document number. */
  readonly #items: (T | undefined)[];
  readonly #numbers = new ItemNumbers<T>();
  readonly #unfinished = new Set<Promise<void>>();
  readonly #days = new DayColumn<T>();
  readonly #engine = new Engine({
    text: (terms, limit, accept) => this.#postings.search(terms, limit, accept),
  });

  /** An index from the frames that `save` wrote. Its documents are found once `adopt` has given them their items. */
  static async load<T>(next: NextFrame, file: HeldFile, sketches?: SketchColumn): Promise<KeywordIndex<T>> {
    const [postings, topics] = [
      await Postings.load(next, file),
      await Postings.load(next, file, DOT_PRODUCT),
    ];
    sketches?.load(await next());
    return new KeywordIndex(sketches, postings, topics);
  }

  /** Without `sketches`, nothing is `akin`. A million messages would take minutes to sketch. */
  constructor(sketches?: SketchColumn, postings = new Postings(), topics = new Postings(DOT_PRODUCT)) {
    this.#sketches = sketches;
    this.#postings = postings;
    this.#topics = topics;
    this.#items = Array(postings.lastDocument + 1).fill(undefined);
  }

  get size(): number {
    return this.#numbers.size;
  }

  has(item: T): boolean {
    return this.#numbers.has(item);
  }

  add(item: T, fields: Fields): void {
    const number = this.#items.push(item) - 1;
    this.#numbers.set(item, number);
    const isLong = fields.body.length > AT_ONCE_CHARS;
    for (const [name, weight] of FIELD_WEIGHTS) {
      const text = isLong && name === 'body' ? '' : fields[name];
      if (text !== undefined) this.#postings.add(number, tokenize(text), weight);
    }
    if (isLong) {
      const work = this.#addInPieces(number, fields.body).finally(() => this.#unfinished.delete(work));
      this.#unfinished.add(work);
    }
    const text = Object.values(fields).join('\n');
    this.#sketches?.set(number, text);
    this.#topics.add(number, [], 0);
    for (const [topic, weight] of topicsOf(text))
      this.#topics.add(number, [topic], Math.round(FULL_WEIGHT * weight));
  }

  /** Resolves when long texts too are wholly indexed. */
  async settled(): Promise<void> {
    while (this.#unfinished.size > 0) await Promise.all(this.#unfinished);
  }

  /** Makes a loaded document stand for the item. False if there is none by that number, or it is taken. */
  adopt(item: T, number: number): boolean {
    if (!this.#postings.has(number) || this.#items[number] !== undefined) return false;
    this.#items[number] = item;
    this.#numbers.set(item, number);
    return true;
  }

  /** Gives an item's place to another that has the same fields and day. False if the first is not here. */
  succeed(old: T, item: T): boolean {
    const number = this.#numbers.get(old);
    if (number === undefined) return false;
    this.#numbers.delete(old);
    this.#numbers.set(item, number);
    this.#items[number] = item;
    return true;
  }

  /** Removes the loaded documents that no item has adopted. */
  dropOrphans(): void {
    for (let number = 1; number < this.#items.length; number++)
      if (this.#items[number] === undefined) this.#drop(number);
  }

  /** See `Postings.saver`. `numberOf` gives 0 for an item that was added or removed since the call. */
  async save(writer: FrameWriter): Promise<{ numberOf(item: T): number; readFrom(file: HeldFile): void }> {
    while (this.#unfinished.size > 0) await this.settled();
    const last = this.#postings.lastDocument;
    const numberOf = (item: T): number => {
      const number = this.#numbers.get(item) ?? 0;
      return number <= last ? number : 0;
    };
    const [words, topics] = [this.#postings.saver(), this.#topics.saver()];
    const sketches = this.#sketches?.save(last);
    const moves = [await words(writer), await topics(writer)];
    if (sketches) await writer.frame(sketches);
    return {
      numberOf,
      readFrom(file) {
        for (const move of moves) move(file);
      },
    };
  }

  remove(item: T): void {
    const number = this.#numbers.get(item);
    if (number === undefined) return;
    this.#drop(number);
    this.#numbers.delete(item);
    this.#items[number] = undefined;
  }

  /** Best first. Any term may match. */
  search(terms: Terms, lookup: Lookup<T>): Scored<T>[] {
    return terms.size === 0
      ? []
      : this.#found(lookup, (accept) => this.#engine.search(terms, lookup.limit, accept));
  }

  /** Those with the nearest topics, nearest first. */
  about(topics: Topics, lookup: Lookup<T>): T[] {
    return this.#found(lookup, (accept) => this.#topics.search(topics, lookup.limit, accept)).map(
      ({ item }) => item,
    );
  }

  /** Those with the most affinity to the vector, with an estimate of it. */
  akin(vector: Float32Array, lookup: Lookup<T>): Scored<T>[] {
    return this.#found(lookup, (accept) => this.#sketches?.nearest(vector, lookup.limit, accept) ?? []);
  }

  /** How near any item's topics are to these, from 0 to 1. To be used before the index changes again. */
  topicMatcher(topics: Topics): (item: T) => number {
    const { match } = this.#topics.matcher(topics);
    return (item) => Math.sqrt(match(this.#numbers.get(item) ?? 0).score / FULL_WEIGHT);
  }

  /** Scores any item term by term. To be used before the index changes again. */
  matcher(terms: Terms): Matcher<T> {
    const { weights, match } = this.#postings.matcher(terms);
    return {
      weights,
      match: (item) => {
        const number = this.#numbers.get(item);
        return number === undefined ? NO_MATCH : match(number);
      },
    };
  }

  contains(item: T, term: string): boolean {
    return this.matcher(new Map([[term, 1]])).match(item).score > 0;
  }

  frequency(term: string): number {
    return this.#postings.frequency(term);
  }

  termsLike(term: string, alike: (other: string) => boolean): string[] {
    return this.#postings.termsLike(term, alike);
  }

  idf(term: string): number {
    return this.#postings.idf(term);
  }

  async #addInPieces(number: number, body: string): Promise<void> {
    const [add, pace] = [this.#postings.keepOpen(), pacer()];
    for (const [piece] of body.matchAll(cutter(PIECE_CHARS))) {
      if (!this.#postings.has(number)) return;
      add(tokenize(piece), 1);
      await pace();
    }
  }

  #drop(number: number): void {
    this.#postings.remove(number);
    this.#topics.remove(number);
    this.#sketches?.clear(number);
  }

  #found(
    { accept, during }: Lookup<T>,
    search: (accept: (number: number) => boolean) => [number, number][],
  ): Scored<T>[] {
    const timely = during && this.#days.sieve(this.#items, during);
    const found = search((number) => {
      const item = !timely || timely(number) ? this.#items[number] : undefined;
      return item !== undefined && accept(item);
    });
    return found.flatMap(([number, score]) => {
      const item = this.#items[number];
      return item === undefined ? [] : [{ item, score }];
    });
  }
}
