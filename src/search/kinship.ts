import type { Message } from '../vault/transcript/message.js';
import type { Terms } from './query-terms.js';
import type { SearchIndex } from './search-index.js';
import { tokenize } from './tokenizer.js';

const LEADERS = 3;
const READ_CHARS = 400;

/**
 * How many words a message shares with the best hits, beyond those of the query. The occasions of a count and the
 * items of a list resemble one another more than they do the question.
 */
export function kinship(
  { messages }: SearchIndex,
  ranked: readonly Message[],
  asked: Terms,
): (message: Message) => number {
  const leaders = ranked.slice(0, LEADERS + 1).map((leader) => {
    const own = tokenize(leader.text.slice(0, READ_CHARS)).filter((term) => !asked.has(term));
    const { match } = messages.matcher(new Map(own.map((term) => [term, 1])));
    return { leader, match, whole: match(leader).score || 1 };
  });
  return (message) =>
    leaders
      .filter(({ leader }) => leader !== message)
      .slice(0, LEADERS)
      .reduce((sum, { match, whole }) => sum + Math.min(0.5, match(message).score / whole), 0);
}
