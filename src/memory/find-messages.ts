import { compareText } from '../base/text.js';
import { queryTerms } from '../search/query-terms.js';
import { rankMessages } from '../search/rank-messages.js';
import type { SearchIndex } from '../search/search-index.js';
import { fold } from '../search/tokenizer.js';
import { dayOf } from '../vault/dates.js';
import type { Message, Role } from '../vault/transcript/message.js';
import type { Vault } from '../vault/vault.js';
import { type DayRange, inRange } from './day-range.js';
import { findMessage, inScope, type Scope } from './scope.js';

export interface MessageSearch extends DayRange {
  query?: string | undefined;
  role?: Role | undefined;
  speaker?: string | undefined;
  conversation?: string | undefined;
  limit: number;
}

function messageTest(vault: Vault, scope: Scope, search: MessageSearch): (message: Message) => boolean {
  const speaker = search.speaker && fold(search.speaker);
  return (message) =>
    inScope(scope, message.head) &&
    (!search.role || message.role === search.role) &&
    (!speaker || fold(message.speaker) === speaker) &&
    (!search.conversation || message.head.conversation === search.conversation) &&
    (!(search.since || search.until) || inRange(search, dayOf(message.time, vault.settings.time_zone)));
}

function newest(vault: Vault, accept: (message: Message) => boolean, limit: number): Message[] {
  const position = (message: Message): number =>
    vault.archive.conversation(message.head)?.positionOf(message) ?? 0;
  const found: Message[] = [];
  for (const message of vault.archive.messages()) if (accept(message)) found.push(message);
  return found
    .sort((a, b) => b.at - a.at || position(b) - position(a) || compareText(a.id, b.id))
    .slice(0, limit);
}

/** Best first; with no query, newest first. */
export async function searchMessages(
  index: SearchIndex,
  scope: Scope,
  search: MessageSearch,
): Promise<Message[]> {
  const { vault } = index;
  const { query = '', limit } = search;
  const [terms, accept] = [queryTerms(query), messageTest(vault, scope, search)];
  if (terms.size === 0) {
    const phrase = query.trim().toLowerCase();
    return newest(vault, (message) => accept(message) && message.text.toLowerCase().includes(phrase), limit);
  }
  const { deadline_ms, vector_threshold } = vault.settings.recall;
  const meaning = await index.meaningOf(query, deadline_ms);
  return rankMessages(index, terms, meaning, { limit, accept })
    .filter(({ keyword, body = 0 }) => keyword > 0 || body >= vector_threshold)
    .map(({ item }) => item);
}

/** The messages with their neighbours, each once, in the order of their conversations. */
export function readMessages(
  vault: Vault,
  scope: Scope,
  ids: readonly string[],
  before: number,
  after: number,
): Message[] {
  const { archive } = vault;
  const found = new Set(ids.flatMap((id) => archive.around(findMessage(vault, scope, id), before, after)));
  const conversations = [...new Set([...found].map(({ head }) => archive.conversation(head)))];
  const place = (message: Message): [number, number] => {
    const conversation = archive.conversation(message.head);
    return [conversations.indexOf(conversation), conversation?.positionOf(message) ?? 0];
  };
  return [...found].sort((a, b) => place(a)[0] - place(b)[0] || place(a)[1] - place(b)[1]);
}
