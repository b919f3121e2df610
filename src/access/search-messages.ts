import { compareText } from '../base/text.js';
import { messageText } from '../search/index-texts.js';
import { queryWords } from '../search/query-terms.js';
import { readQuestion } from '../search/question.js';
import { type RankedMessage, rankMessages } from '../search/rank-messages.js';
import { RERANKED, rerankMessages } from '../search/rerank-messages.js';
import { fold } from '../search/tokenizer.js';
import { worded } from '../search/wording.js';
import { dayOf } from '../vault/dates.js';
import { type DayRange, inRange } from '../vault/day-range.js';
import type { Message, Role } from '../vault/transcript/message.js';
import { findMessage } from './find.js';
import type { View } from './view.js';

export interface MessageSearch extends DayRange {
  query?: string | undefined;
  role?: Role | undefined;
  speaker?: string | undefined;
  conversation?: string | undefined;
  limit: number;
}

function messageTest(view: View, search: MessageSearch): (message: Message) => boolean {
  const searchable = view.for('search');
  const speaker = search.speaker && fold(search.speaker);
  return (message) =>
    searchable.admitsMessage(message) &&
    (!search.role || message.role === search.role) &&
    (!speaker || fold(message.speaker) === speaker) &&
    (!search.conversation || message.head.conversation === search.conversation) &&
    (!(search.since || search.until) || inRange(search, dayOf(message.time, view.settings.time_zone)));
}

function newest(view: View, accept: (message: Message) => boolean, limit: number): Message[] {
  const position = (message: Message): number => view.conversation(message.head)?.positionOf(message) ?? 0;
  const found: Message[] = [];
  for (const message of view.messages()) if (accept(message)) found.push(message);
  return found
    .sort((a, b) => b.at - a.at || position(b) - position(a) || compareText(a.id, b.id))
    .slice(0, limit);
}

const LOOKUP_WORDS = 3;

/**
 * Best first; with no query, newest first. A question also finds the answers around its matches. A few bare
 * words find only the messages that hold them or mean the same, and those that hold them as typed come first.
 */
export async function searchMessages(view: View, search: MessageSearch): Promise<Message[]> {
  const { query = '', limit } = search;
  const [question, accept] = [readQuestion(view.index, query), messageTest(view, search)];
  const phrase = fold(query).replace(/^[\s"“「]+|(?<![\s"”」])[\s"”」]+$/g, '');
  const holdsPhrase = (message: Message): boolean => fold(messageText(message)).includes(phrase);
  if (question.terms.size === 0)
    return newest(view, (message) => accept(message) && (phrase === '' || holdsPhrase(message)), limit);

  const { deadline_ms, vector_threshold } = view.settings.recall;
  const deadline = performance.now() + deadline_ms;
  const meaning = await view.index.meaningOf(query, deadline_ms / 2);
  const ranked = rankMessages(view.index, question, meaning, {
    limit: Math.max(limit, 2 * RERANKED),
    compared: 4 * RERANKED,
    read: 2 * RERANKED,
    accept,
  });
  const matches = ({ keyword, body = 0 }: RankedMessage): boolean => keyword > 0 || body >= vector_threshold;
  const isLookup = !worded('asks', query) && queryWords(query).length <= LOOKUP_WORDS;
  const found =
    isLookup || !ranked.some(matches)
      ? ranked.filter(matches)
      : await rerankMessages(view.index, question, ranked, deadline - performance.now());
  const tier = ({ item, signals, keyword }: RankedMessage): number =>
    (holdsPhrase(item) ? 2 : 0) +
    (isLookup ? (signals.coverage ?? 0) + (keyword + (signals.own_words ?? 0)) / 2 : 0);
  const tiers = found.map((hit) => ({ message: hit.item, tier: tier(hit) }));
  return tiers
    .sort((a, b) => b.tier - a.tier)
    .slice(0, limit)
    .map(({ message }) => message);
}

/** The messages with their neighbours, each once, in the order of their conversations. */
export function readMessages(view: View, ids: readonly string[], before: number, after: number): Message[] {
  const found = new Set(ids.flatMap((id) => view.around(findMessage(view, id), before, after)));
  const conversations = [...new Set([...found].map(({ head }) => view.conversation(head)))];
  const place = (message: Message): [number, number] => {
    const conversation = view.conversation(message.head);
    return [conversations.indexOf(conversation), conversation?.positionOf(message) ?? 0];
  };
  return [...found].sort((a, b) => place(a)[0] - place(b)[0] || place(a)[1] - place(b)[1]);
}
