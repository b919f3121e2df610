import { type AnyDocument, type AnyOrama, components, create, insert, remove, search } from '@orama/orama';
import { LargeMap } from '../base/large-map.js';
import { DayColumn, type During } from './day-column.js';
import { type Matcher, NO_MATCH, Postings } from './postings.js';
import type { Terms } from './query-terms.js';
import { tokenize } from './tokenizer.js';
import type { NextPart, SavePart } from './typed-arrays.js';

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

const FIELD_WEIGHTS: Record<string, number> = { title: 2, cues: 2, body: 1 };
const MAX_HELD_IDS = 256;

/**
 * Full-text search over items of one type: Orama, with our tokenizer, our index, and a store that keeps the
 * item instead of a copy of its text. Orama's own drop Chinese and do not count term frequency.
 */
export class KeywordIndex<T> {
  readonly #postings: Postings;
  /** By document number. */
  readonly #items: (T | undefined)[];
  readonly #numbers = new LargeMap<T, number>();
  readonly #days = new DayColumn<T>();
  readonly #orama: AnyOrama;
  /** Orama hands its index only a string; weighted terms and the filter wait here during a search. */
  #pending: (Lookup<T> & { terms: Terms }) | undefined;

  /** An index from the parts that `save` gave. Its documents are found once `adopt` has given them their items. */
  static async load<T>(next: NextPart): Promise<KeywordIndex<T>> {
    return new KeywordIndex(await Postings.load(next));
  }

  constructor(postings = new Postings()) {
    this.#postings = postings;
    this.#items = Array(postings.size + 1).fill(undefined);
    const stub = (id: string | number): AnyDocument | undefined =>
      this.#items[Number(id)] === undefined ? undefined : { id: String(id), body: '' };
    const index: ReturnType<typeof components.index.createIndex> = {
      ...components.index.createIndex(),
      insert: (_self, _data, field, id, _number, value, _type, _language, tokenizer) =>
        this.#postings.add(Number(id), tokenizer.tokenize(String(value)), FIELD_WEIGHTS[field] ?? 1),
      remove: (_self, _data, _field, id) => {
        this.#postings.remove(Number(id));
        return true;
      },
      search: () => {
        if (!this.#pending) return [];
        const { terms, limit, accept, during } = this.#pending;
        const timely = during && this.#days.sieve(this.#items, during);
        const found = this.#postings.search(terms, limit, (number) => {
          const item = !timely || timely(number) ? this.#items[number] : undefined;
          return item !== undefined && accept(item);
        });
        // Among equal scores, Orama puts the lower of its own numbers first.
        this.#holdIds(found.sort((a, b) => a[0] - b[0]).map(([number]) => String(number)));
        return found.map(([, score], place) => [place + 1, score]);
      },
    };
    const documentsStore: ReturnType<typeof components.documentsStore.createDocumentsStore> = {
      ...components.documentsStore.createDocumentsStore(),
      store: () => true,
      remove: () => true,
      get: (_data, id) =>
        stub(typeof id === 'string' ? id : (this.#orama.internalDocumentIDStore.internalIdToId[id - 1] ?? 0)),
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

  has(item: T): boolean {
    return this.#numbers.has(item);
  }

  add(item: T, fields: Fields): void {
    const number = this.#items.push(item) - 1;
    this.#numbers.set(item, number);
    insert(this.#orama, { id: String(number), title: fields.title, cues: fields.cues, body: fields.body });
    if (this.#orama.internalDocumentIDStore.internalIdToId.length > MAX_HELD_IDS) this.#holdIds([]);
  }

  /** Makes a loaded document stand for the item. False if there is none by that number, or it is taken. */
  adopt(item: T, number: number): boolean {
    if (number < 1 || number >= this.#items.length || this.#items[number] !== undefined) return false;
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
      if (this.#items[number] === undefined) this.#postings.remove(number);
  }

  /** Gives parts for `load`. Returns each item's number in them: 0 for one added or removed since the call. */
  async save(save: SavePart): Promise<(item: T) => number> {
    const renumbered = await this.#postings.save(save);
    return (item) => renumbered[this.#numbers.get(item) ?? 0] ?? 0;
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

  idf(term: string): number {
    return this.#postings.idf(term);
  }

  /** Our ids are numbers already, so Orama's table of them need hold only those of the call under way. */
  #holdIds(internalIdToId: string[]): void {
    this.#orama.internalDocumentIDStore.load(this.#orama, { internalIdToId });
  }
}
