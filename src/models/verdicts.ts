import { within } from '../base/pacing.js';
import { estimateTokens } from './chat.js';
import { calibrated, type Reranker } from './types.js';

export interface ReadingLimits {
  deadlineMs: number;
  /** A reranker that reads one text after another begins no text past this many tokens. */
  tokens?: number;
}

/** Fewer verdicts than this cannot be compared with one another. */
const FEWEST = 4;

/**
 * Calibrated scores for as many of the texts as the limits allow, from the first on, so a slow machine still has
 * its best candidates judged. `undefined` when too few came.
 */
export async function verdictsOf(
  reranker: Reranker,
  query: string,
  texts: readonly string[],
  { deadlineMs, tokens = Number.POSITIVE_INFINITY }: ReadingLimits,
): Promise<number[] | undefined> {
  if (texts.length === 0 || deadlineMs <= 0) return undefined;
  const call = new AbortController();
  const logits: number[] = [];
  async function read(): Promise<void> {
    let left = tokens;
    for (const some of reranker.serial ? texts.map((text) => [text]) : [texts]) {
      if (call.signal.aborted || (left <= 0 && logits.length >= FEWEST)) return;
      logits.push(...(await reranker.score(query, some, call.signal)));
      left -= estimateTokens(query + some.join(''));
    }
  }
  await within(
    deadlineMs,
    read().catch(() => undefined),
  );
  call.abort();
  if (logits.length < Math.min(FEWEST, texts.length)) return undefined;
  return logits.map((logit) => calibrated(logit, reranker.anchors));
}
