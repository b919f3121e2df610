import { byNewest, type VaultRecord } from '../vault/record.js';
import type { Lookup, Scored } from './keyword-index.js';
import type { Terms } from './query-terms.js';
import type { Meaning, SearchIndex } from './search-index.js';

export interface RankedRecord extends Scored<VaultRecord> {
  /** BM25, as a share of the best hit's. */
  keyword: number;
  /** Calibrated similarity of the body or its best passage, and of the best cue. */
  body: number | undefined;
  cue: number | undefined;
}

const POOL = 100;
const MEANING_WEIGHT = 1.5;

/** Records by keywords and, given the query's meaning, by vectors. Best first. */
export function rankRecords(
  index: SearchIndex,
  terms: Terms,
  meaning: Meaning | undefined,
  { limit, accept }: Lookup<VaultRecord>,
): RankedRecord[] {
  const lookup = { limit: Math.max(POOL, limit), accept };
  const hits = index.records.search(terms, lookup);
  const keyword = new Map(hits.map(({ item, score }) => [item, score / (hits[0]?.score ?? 1)]));
  const near = meaning
    ? [meaning.index.bodies, meaning.index.cues].flatMap((vectors) => vectors.search(meaning.vector, lookup))
    : [];
  const similarity = (item: VaultRecord, of: 'bodies' | 'cues'): number | undefined => {
    const cosine = meaning?.index[of].similarity(item, meaning.vector);
    return cosine === undefined ? undefined : meaning?.index.scale(cosine);
  };
  return [...new Set([...keyword.keys(), ...near.map(({ item }) => item)])]
    .map((item): RankedRecord => {
      const signals = {
        keyword: keyword.get(item) ?? 0,
        body: similarity(item, 'bodies'),
        cue: similarity(item, 'cues'),
      };
      // A record that is not embedded yet is taken to be as near as its keywords suggest.
      const closeness = Math.max(signals.body ?? 0.3 + 0.4 * signals.keyword, (signals.cue ?? 0) - 0.15);
      const score = meaning
        ? (signals.keyword + MEANING_WEIGHT * closeness) / (1 + MEANING_WEIGHT)
        : signals.keyword;
      return { item, score, ...signals };
    })
    .sort((a, b) => b.score - a.score || byNewest(a.item, b.item))
    .slice(0, limit);
}
