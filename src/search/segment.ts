import { Dictionary } from './dictionary.js';
import { PostingLists } from './posting-lists.js';

export const NO_POSTINGS = new Uint32Array(0);

export interface TermEntry {
  hash: number;
  term: string;
  list: Uint32Array;
}

/** The terms and postings of a range of documents. */
export interface Segment {
  /** How many of its documents have been removed, and still have postings in it. */
  removed: number;
  readonly lastDocument: number;
  /** Valid until the segment changes, or the running code waits. */
  list(term: string): Uint32Array;
  /** The length of `list`. */
  count(term: string): number;
  /** The terms that begin with this letter of an alphabet. */
  startingWith(letter: string): string[];
  /** In the order of their hashes. */
  entries(): Iterator<TermEntry, undefined>;
}

/** A segment in memory, to which documents can be added. */
export class GrowingSegment implements Segment {
  removed = 0;
  lastDocument = 0;
  readonly #terms = new Dictionary();
  readonly #lists = new PostingLists();

  add(document: number, tokens: readonly string[], weight: number): void {
    this.lastDocument = document;
    for (const token of tokens) this.#lists.post(this.#terms.add(token), document, weight);
  }

  list(term: string): Uint32Array {
    const number = this.#terms.numberOf(term);
    return number === -1 ? NO_POSTINGS : this.#lists.view(number);
  }

  count(term: string): number {
    return this.list(term).length;
  }

  startingWith(letter: string): string[] {
    return this.#terms.startingWith(letter);
  }

  *entries(): Generator<TermEntry, undefined> {
    for (const [hash, number] of this.#terms.inHashOrder())
      yield { hash, term: this.#terms.textOf(number), list: this.#lists.view(number) };
  }

  /** Drops the postings of the documents whose entry in `present` is 0. */
  sweep(present: Uint32Array): void {
    this.#lists.sweep(present);
    this.removed = 0;
  }
}
