import { KeepsakeError } from '../base/errors.js';
import { areFound } from '../search/found.js';
import { isIndexed, visibleBody } from '../search/index-texts.js';
import type { Scored } from '../search/keyword-index.js';
import { snippet } from '../search/passages.js';
import { readQuestion } from '../search/question.js';
import { type RankedRecord, rankRecords } from '../search/rank-records.js';
import { constant } from '../search/weights.js';
import { byNewest, type VaultRecord } from '../vault/record.js';
import type { RecordFilter, View } from './view.js';

export interface RecordHit extends Scored<VaultRecord> {
  snippet: string;
}

const EXAMINED = 5;
const DEPTH = { compared: 12, read: 8 };

/** For a query of nothing but stop words or signs, which the index does not hold. */
function literalHits(
  view: View,
  query: string,
  accept: (record: VaultRecord) => boolean,
): Scored<VaultRecord>[] {
  const phrase = query.trim().toLowerCase();
  const holds = (record: VaultRecord): boolean =>
    `${record.title}\n${visibleBody(record)}`.toLowerCase().includes(phrase);
  const holders = [...view.records()].filter(
    (record) => isIndexed(record) && accept(record) && holds(record),
  );
  return holders.sort(byNewest).map((item) => ({ item, score: 1 }));
}

/**
 * Best first. A record that shares no word with the query must be near it in meaning or topic. A short query gets
 * nothing unless one of the first few is more than a chance match; a stretch of talk gets whatever is related.
 */
export async function searchRecords(
  view: View,
  search: RecordFilter & {
    query: string;
    limit: number;
    keywordsOnly?: boolean;
    skip?: (record: VaultRecord) => boolean;
  },
): Promise<RecordHit[]> {
  const { query, limit } = search;
  const { deadline_ms, vector_threshold } = view.settings.recall;
  const [question, accepts] = [readQuestion(view.index, query), view.accepts(search)];
  const accept = (record: VaultRecord): boolean => accepts(record) && !search.skip?.(record);
  const { terms } = question;
  const meaning =
    search.keywordsOnly || terms.size === 0 ? undefined : await view.index.meaningOf(query, deadline_ms);
  const { length } = question.words;
  const lookup = { limit: Math.max(EXAMINED, 2 * limit), accept, question, ...(length > 1 && DEPTH) };
  const all = rankRecords(view.index, terms, meaning, lookup);
  const matches = ({ keyword, body = 0, cue = 0 }: RankedRecord): boolean =>
    keyword > 0 || Math.max(body, cue) >= vector_threshold - constant('similarity_across');
  // A topic alone counts only ahead of every match, and not for one word: "pear" does not ask for plums.
  const ahead =
    search.keywordsOnly || length < 2 ? 0 : all.some(matches) ? all.findIndex(matches) : all.length;
  const ranked = all.filter(
    (hit, at) => matches(hit) || (at < ahead && (hit.signals.topic ?? 0) >= constant('same_topic')),
  );
  const seeksOneThing = length > 0 && length <= constant('short_query_terms');
  const found = !seeksOneThing || areFound(view.index, question, ranked.slice(0, EXAMINED));
  const hits = terms.size === 0 ? literalHits(view, query, accept) : found ? ranked : [];
  return hits
    .slice(0, limit)
    .map(({ item, score }) => ({ item, score, snippet: snippet(visibleBody(item), terms) }));
}

export interface Page {
  items: VaultRecord[];
  total: number;
  nextCursor: string | null;
}

/** Newest first. A cursor names a place in that order, so records that come and go shift no page. */
export function pageOf(records: VaultRecord[], limit: number, cursor?: string): Page {
  const sorted = records.sort(byNewest);
  const [date, time, id] = cursor ? Buffer.from(cursor, 'base64url').toString().split('\0') : [];
  if (cursor && id === undefined) throw new KeepsakeError('invalid', 'cursor: Pass a next_cursor unchanged.');
  const rest =
    id === undefined ? sorted : sorted.filter((record) => byNewest({ date, time, id }, record) < 0);
  const last = rest.length > limit ? rest[limit - 1] : undefined;
  const nextCursor = last
    ? Buffer.from([last.date, last.time, last.id].join('\0')).toString('base64url')
    : null;
  return { items: rest.slice(0, limit), total: sorted.length, nextCursor };
}
