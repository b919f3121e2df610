import { type AnyOrama, components, create, type SearchParams, search } from '@orama/orama';
import type { Terms } from './query-terms.js';

/** Document numbers with their scores. */
export type Found = [document: number, score: number][];
type Accept = (document: number) => boolean;

/** Our postings or our scan, which take the place of Orama's own trees. */
export interface Source {
  text?(terms: Terms, limit: number, accept: Accept): Found;
  vector?: { width(): number; scan(query: Float32Array, limit: number, accept: Accept): Found };
}

/** Orama numbers every document that it has returned, and never forgets one. A fresh instance costs nothing. */
const MAX_NUMBERED = 5000;

/** What a `where` clause comes to. It decides document by document, so that no query lists the whole vault. */
class Eligible extends Set<number> {
  /** It stands in the clause as `eligible: { eq: true }`. */
  readonly eq = true;
  readonly limit: number;
  override readonly has: Accept;

  constructor(limit: number, accept: Accept) {
    super();
    this.limit = limit;
    this.has = accept;
  }
}

/** Terms and weights in Lucene's notation: `ticket^1 train^0.5`. No term holds a space or a caret. */
export const queryString = (terms: Terms): string => [...terms].map((pair) => pair.join('^')).join(' ');

const termsIn = (query: string): Terms =>
  new Map(query.split(' ').map((pair) => [pair.slice(0, pair.indexOf('^')), Number(pair.split('^')[1])]));

function createOrama(source: Source): AnyOrama {
  const { index, documentsStore, internalDocumentIDStore: ids } = components;
  const docs: Record<number, { id: string }> = {};
  const answer = (filter: Set<number> | undefined, find: (limit: number, accept: Accept) => Found): Found =>
    (filter instanceof Eligible ? find(filter.limit, filter.has) : []).map(([document, score]) => {
      const number = ids.getInternalDocumentId(orama.internalDocumentIDStore, String(document));
      docs[number] ??= { id: String(document) };
      return [number, score];
    });
  const scanner = {
    get size() {
      return source.vector?.width() ?? 0;
    },
    find: (query: Float32Array, _least: number, filter?: Set<number>): Found =>
      answer(filter, (limit, accept) => source.vector?.scan(query, limit, accept) ?? []),
  };
  const ownIndex: ReturnType<typeof index.createIndex> = {
    ...index.createIndex(),
    create: (...given) =>
      Object.assign(index.create(...given), {
        vectorIndexes: source.vector ? { vector: { node: scanner } } : {},
      }),
    searchByWhereClause: (_data, _tokenizer, where) =>
      Object.values(where).find((clause) => clause instanceof Eligible) ?? new Set(),
    search: (_data, term, _tokenizer, _language, _fields, _exact, _slips, _boost, _bm25, _count, filter) =>
      answer(filter, (limit, accept) => source.text?.(termsIn(term), limit, accept) ?? []),
  };
  const ownStore: ReturnType<typeof documentsStore.createDocumentsStore> = {
    ...documentsStore.createDocumentsStore(),
    create: (...given) => ({ ...documentsStore.create(...given), docs }),
  };
  const orama: AnyOrama = create({
    schema: { body: 'string' },
    sort: { enabled: false },
    components: { index: ownIndex, documentsStore: ownStore },
  });
  return orama;
}

/** Orama's search, with our index and document store as its components. Its own drop Chinese, and are far slower. */
export class Engine {
  readonly #source: Source;
  #orama: AnyOrama;
  #returned = 0;

  constructor(source: Source) {
    this.#source = source;
    this.#orama = createOrama(source);
  }

  /** Best first, and among equals the earlier document. */
  search(query: Terms | Float32Array, limit: number, accept: Accept): Found {
    if (this.#returned > MAX_NUMBERED) [this.#orama, this.#returned] = [createOrama(this.#source), 0];
    const asked =
      query instanceof Float32Array
        ? ({ mode: 'vector', vector: { value: query, property: 'vector' } } as const)
        : { term: queryString(query) };
    const params: SearchParams<AnyOrama> = {
      ...asked,
      limit,
      // Or every hit would be copied to take them out.
      includeVectors: true,
      where: { eligible: new Eligible(limit, accept) },
    };
    const result = search(this.#orama, params);
    if (result instanceof Promise)
      throw new Error('Orama searches synchronously while it has no async hook.');
    this.#returned += result.hits.length;
    const found: Found = result.hits.map(({ id, score }) => [Number(id), score]);
    return found.sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  }
}
