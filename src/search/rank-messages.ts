import { compareText } from '../base/text.js';
import type { Message } from '../vault/transcript/message.js';
import type { Lookup, Scored } from './keyword-index.js';
import type { Terms } from './query-terms.js';
import type { Meaning, SearchIndex } from './search-index.js';

export interface RankedMessage extends Scored<Message> {
  /** BM25 of the message's own words, as a share of the best hit's. */
  keyword: number;
  /** Calibrated similarity. */
  body: number | undefined;
}

const POOL = 200;
const MEANING_WEIGHT = 1.5;

/** Messages by keywords and, given the query's meaning, by vectors. Best first. */
export function rankMessages(
  index: SearchIndex,
  terms: Terms,
  meaning: Meaning | undefined,
  { limit, accept }: Lookup<Message>,
): RankedMessage[] {
  const lookup = { limit: Math.max(POOL, limit), accept };
  const hits = index.messages.search(terms, lookup);
  const keywords = new Map(hits.map(({ item, score }) => [item, score / (hits[0]?.score ?? 1)]));
  const near = meaning?.index.messages.search(meaning.vector, lookup) ?? [];
  return [...new Set([...keywords.keys(), ...near.map(({ item }) => item)])]
    .map((item): RankedMessage => {
      const cosine = meaning?.index.messages.similarity(item, meaning.vector);
      const [keyword, body] = [
        keywords.get(item) ?? 0,
        cosine === undefined ? undefined : meaning?.index.scale(cosine),
      ];
      return { item, keyword, body, score: keyword + MEANING_WEIGHT * (body ?? 0) };
    })
    .sort((a, b) => b.score - a.score || b.item.at - a.item.at || compareText(a.item.id, b.item.id))
    .slice(0, limit);
}
