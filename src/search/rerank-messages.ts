import type { Message } from '../vault/transcript/message.js';
import { messageText } from './index-texts.js';
import { bestStretch } from './passages.js';
import type { Question } from './question.js';
import type { RankedMessage } from './rank-messages.js';
import type { SearchIndex } from './search-index.js';
import { withBothSides } from './sides.js';
import { weigh } from './weights.js';

export const RERANKED = 20;
/** About a second of one core. */
const READ_TOKENS = 2000;
const OWN_CHARS = 500;
const LEAD_CHARS = 120;

/** Lets the reranker order the first few again, as many as it reads in time. It reads each after the message before. */
export async function rerankMessages(
  index: SearchIndex,
  question: Question,
  ranked: RankedMessage[],
  deadlineMs: number,
): Promise<RankedMessage[]> {
  const { archive } = index.vault;
  const previous = (message: Message): Message | undefined =>
    archive.around(message, 1, 0).find((other) => other !== message);
  const texts = ranked.slice(0, RERANKED).map(({ item }) => {
    const before = previous(item);
    const own = `${item.speaker}: ${bestStretch(messageText(item), question.terms, OWN_CHARS)}`;
    return before ? `${before.speaker}: ${before.text.slice(-LEAD_CHARS).toWellFormed()}\n${own}` : own;
  });
  const verdicts = await index.rerank(question.text, texts, { deadlineMs, tokens: READ_TOKENS });
  if (!verdicts) return ranked;
  const head = ranked.slice(0, verdicts.length);
  const rescored = head.map((hit, i) => {
    const second = { first: hit.score, reranker: verdicts[i] ?? 0 };
    return {
      ...hit,
      signals: { ...hit.signals, ...second },
      score: weigh('reranked_messages', 'reranker', second),
    };
  });
  return withBothSides([...rescored.sort((a, b) => b.score - a.score), ...ranked.slice(head.length)]);
}
