import { type AnyDocument, type AnyOrama, components, create, insert, remove, search } from '@orama/orama';
import { Postings } from './postings.js';
import type { Terms } from './query-terms.js';
import { tokenize } from './tokenizer.js';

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
}

export interface Matcher<T> {
  /** For each of the query's terms that the index holds, its weight times its idf. */
  weights: number[];
  /** What each of those terms adds to the item's BM25. */
  scores(item: T): number[];
}

const FIELD_WEIGHTS: Record<string, number> = { title: 2, cues: 2, body: 1 };

/**
 * Full-text search over items of one type: Orama, with our tokenizer, our index, and a store that keeps the
 * item instead of a copy of its text. Orama's own drop Chinese and do not count term frequency.
 */
export class KeywordIndex<T> {
  readonly #postings = new Postings();
  readonly #items: (T | undefined)[] = [undefined];
  readonly #numbers = new Map<T, number>();
  readonly #orama: AnyOrama;
  /** Orama hands its index only a string; weighted terms and the filter wait here during a search. */
  #pending: (Lookup<T> & { terms: Terms }) | undefined;

  constructor() {
    const stub = (id: string | number): AnyDocument | undefined =>
      this.#items[Number(id)] === undefined ? undefined : { id: String(id), body: '' };
    const index: ReturnType<typeof components.index.createIndex> = {
      ...components.index.createIndex(),
      insert: (_self, _data, field, _id, number, value, _type, _language, tokenizer) =>
        this.#postings.add(number, tokenizer.tokenize(String(value)), FIELD_WEIGHTS[field] ?? 1),
      remove: (_self, _data, _field, _id, number) => {
        this.#postings.remove(number);
        return true;
      },
      search: () => {
        if (!this.#pending) return [];
        const { terms, limit, accept } = this.#pending;
        return this.#postings.search(terms, limit, (number) => {
          const item = this.#items[number];
          return item !== undefined && accept(item);
        });
      },
    };
    const documentsStore: ReturnType<typeof components.documentsStore.createDocumentsStore> = {
      ...components.documentsStore.createDocumentsStore(),
      store: () => true,
      remove: () => true,
      get: (_data, id) => stub(id),
      count: () => this.#numbers.size,
    };
    this.#orama = create({
      schema: { title: 'string', cues: 'string', body: 'string' },
      sort: { enabled: false },
      components: {
        tokenizer: { language: 'any', normalizationCache: new Map(), tokenize },
        index,
        documentsStore,
      },
    });
  }

  get size(): number {
    return this.#numbers.size;
  }

  add(item: T, fields: Fields): void {
    // Orama numbers documents from 1 in the order of insertion, as `#items` does.
    const number = this.#items.push(item) - 1;
    this.#numbers.set(item, number);
    insert(this.#orama, { id: String(number), ...fields });
  }

  remove(item: T): void {
    const number = this.#numbers.get(item);
    if (number === undefined) return;
    remove(this.#orama, String(number));
    this.#numbers.delete(item);
    this.#items[number] = undefined;
  }

  /** Best first. Any term may match. */
  search(terms: Terms, lookup: Lookup<T>): Scored<T>[] {
    if (terms.size === 0) return [];
    this.#pending = { terms, ...lookup };
    const result = search(this.#orama, { term: [...terms.keys()].join(' '), limit: lookup.limit });
    this.#pending = undefined;
    if (result instanceof Promise)
      throw new Error('Orama searches synchronously while it has no async hook.');
    return result.hits.flatMap(({ id, score }) => {
      const item = this.#items[Number(id)];
      return item === undefined ? [] : [{ item, score }];
    });
  }

  /** Scores any item term by term. To be used before the index changes again. */
  matcher(terms: Terms): Matcher<T> {
    const scorers = this.#postings.scorers(terms);
    return {
      weights: scorers.map(({ weight }) => weight),
      scores: (item) => {
        const number = this.#numbers.get(item);
        return scorers.map(({ score }) => (number === undefined ? 0 : score(number)));
      },
    };
  }

  contains(item: T, term: string): boolean {
    return this.matcher(new Map([[term, 1]]))
      .scores(item)
      .some((score) => score > 0);
  }

  frequency(term: string): number {
    return this.#postings.frequency(term);
  }

  idf(term: string): number {
    return this.#postings.idf(term);
  }
}
