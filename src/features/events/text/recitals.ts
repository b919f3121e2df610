import type { View } from '../../../access/view.js';
import { MultiMap } from '../../../base/multi-map.js';
import { sentences } from '../../../search/passages.js';
import { fold } from '../../../search/tokenizer.js';
import type { Message } from '../../../vault/transcript/message.js';

const NEIGHBOURS = 60;
const OPENING_MESSAGES = 3;
const MAX_COMPARED_CHARS = 6000;
const RUN = { words: 4, characters: 6 };
/** What the assistant says so often, word for word, it is likely or certain to be reciting. */
const RECITALS = { likely: 3, certain: 10 };

function runsIn(text: string): string[] {
  const units = fold(text).match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
  const size = /\p{sc=Han}/u.test(text) ? RUN.characters : RUN.words;
  return units.slice(size - 1).map((_, at) => units.slice(at, at + size).join(' '));
}

/** A character's set greeting opens each of its chats. */
function opensOtherChats(view: View, message: Message): boolean {
  const own = view.conversation(message.head);
  if (own?.messages[0] !== message) return false;
  return view
    .conversations()
    .some((other) => other !== own && other.files[0]?.messages[0]?.text === message.text);
}

/**
 * Returns a function that gives a message's text without what the assistant recites from a prompt or a character
 * card. The card is seldom archived, so it is known by being repeated. Words that the user typed are never such.
 */
export function withoutRecitals(view: View, messages: readonly Message[]) {
  const replies = messages.filter(({ role }) => role === 'assistant');
  const near = new Set(replies.flatMap((message) => view.around(message, NEIGHBOURS, NEIGHBOURS)));
  for (const head of new Set(replies.map((message) => message.head)))
    for (const opening of view.conversation(head)?.messages.slice(0, OPENING_MESSAGES) ?? [])
      near.add(opening);
  const [prompted, typed, said] = [new Set<string>(), new Set<string>(), new MultiMap<string, Message>()];
  for (const message of near)
    for (const run of sentences(message.text.slice(0, MAX_COMPARED_CHARS)).flatMap(runsIn)) {
      if (message.role === 'system') prompted.add(run);
      else if (message.role === 'user') typed.add(run);
      else if (message.role === 'assistant') said.add(run, message);
    }
  const times = (run: string): number =>
    typed.has(run) ? 0 : prompted.has(run) ? RECITALS.certain : said.get(run).size;
  const isRecited = (sentence: string): boolean => {
    const counts = runsIn(sentence).map(times);
    const reaching = (least: number): number => counts.filter((count) => count >= least).length;
    return reaching(RECITALS.certain) > 1 || 2 * reaching(RECITALS.likely) >= Math.max(1, counts.length);
  };
  return (message: Message, text: string): string => {
    if (message.role !== 'assistant') return text;
    if (opensOtherChats(view, message)) return '';
    return sentences(text)
      .filter((sentence) => !isRecited(sentence))
      .join('');
  };
}
