import type { VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';

/** A memory or a stretch of transcript that may become a card. */
export interface Candidate {
  id: string;
  title: string;
  date: string | undefined;
  /** A record, or the messages of an excerpt. */
  source: { record: VaultRecord } | { messages: readonly Message[] };
  /** What a card would be cut from. */
  text: string;
  /** Its place in the first ranking: higher is better. */
  rank: number;
  /** BM25 as a share of the best hit's. */
  keyword: number;
  /** Calibrated similarities. */
  body: number | undefined;
  cue: number | undefined;
  /** A whole cue, alias or entity of it that the query holds. */
  named: string | undefined;
}

export interface Judged extends Candidate {
  /** From 0 to 1, on the scale of `admit_threshold`. */
  score: number;
}
