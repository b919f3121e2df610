import { visibleBody } from '../search/index-texts.js';
import { pagesFor } from '../search/passages.js';
import type { RankedRecord } from '../search/rank-records.js';
import { mentions } from '../search/tokenizer.js';
import type { Signals } from '../search/weights.js';
import type { VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import type { Query } from './query.js';

/** A memory or a stretch of transcript that may become a card. */
export interface Candidate {
  id: string;
  title: string;
  date: string | undefined;
  /** A record, or the messages of an excerpt. */
  source: { record: VaultRecord } | { messages: readonly Message[] };
  /** What a card would be cut from. */
  text: string;
  /** What the first ranking saw in it. One that enters by another door may have none. */
  signals: Signals;
  /** BM25 as a share of the best hit's. */
  keyword: number;
  /** Calibrated similarities. */
  body: number | undefined;
  cue: number | undefined;
  /** In the other language, the share of the message's words that its meaning stands in for. */
  implied?: number | undefined;
  /** Which of the message's two sides it is about. */
  side?: number | undefined;
  /** A whole cue, alias or entity of it that the query holds. */
  named: string | undefined;
  /** The name by which the query calls an Arc that holds it. */
  theme?: string;
}

export interface Judged extends Candidate {
  /** From 0 to 1, on the scale of `admit_threshold`. */
  score: number;
  /** The share of the message's words that it holds. */
  coverage: number;
}

export function recordCandidate(
  { item, signals, keyword, body, cue, implied, side }: RankedRecord,
  query: Query,
): Candidate {
  const named = [...item.cues, ...item.aliases, ...item.entities].find((name) =>
    mentions(query.folded, name),
  );
  const { id, title, date } = item;
  return {
    id,
    title,
    date,
    source: { record: item },
    text: pagesFor(visibleBody(item), query.terms) || title,
    signals,
    keyword,
    body,
    cue,
    implied,
    side,
    named,
  };
}

/** For a record that enters the pool though the query does not match it. */
export function unmatchedCandidate(item: VaultRecord, query: Query): Candidate {
  return recordCandidate({ item, score: 0, keyword: 0, body: undefined, cue: undefined, signals: {} }, query);
}
