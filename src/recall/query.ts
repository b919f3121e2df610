import { type QueryWord, queryTerms, queryWords, type Terms } from '../search/query-terms.js';
import { fold } from '../search/tokenizer.js';
import type { RecallRequest } from './request.js';

/** A message, read for what it asks of memory. */
export interface Query {
  /** What the models are given. */
  text: string;
  folded: string;
  terms: Terms;
  words: QueryWord[];
}

const SHORT_QUERY_WORDS = 2;
const CONTEXT_CHARS = 300;

/** A short message leans on the turns before it. */
export function readQuery({ query, recent }: RecallRequest): Query {
  const short = queryWords(query).length < SHORT_QUERY_WORDS;
  const context = short ? recent.slice(-2).map(({ content }) => content.slice(-CONTEXT_CHARS)) : [];
  const text = [...context, query].join('\n');
  return { text, folded: fold(query), terms: queryTerms(text), words: queryWords(text) };
}
