import type { Conversation } from '../vault/transcript/conversation.js';
import type { Message } from '../vault/transcript/message.js';
import { tokenize } from './tokenizer.js';
import { worded } from './wording.js';

const READ_CHARS = 300;
/** In messages, on either side. */
const REACH = 4;

const links = new WeakMap<Message, boolean>();

/** Whether a turn answers a question, points back, or takes up a word of the exchange before it. */
function carriesOn(message: Message, before: readonly Message[]): boolean {
  let link = links.get(message);
  if (link !== undefined) return link;
  const termsOf = ({ text }: Message): string[] =>
    tokenize(text.slice(0, READ_CHARS)).filter(({ length }) => length > 1);
  const earlier = (): Set<string> => new Set(before.flatMap(termsOf));
  link =
    /[?？]/.test(before.at(-1)?.text.slice(-READ_CHARS) ?? '') ||
    worded('leans_on_context', message.text.slice(0, READ_CHARS)) ||
    termsOf(message).some(Set.prototype.has, earlier());
  links.set(message, link);
  return link;
}

/**
 * How far the talk around a message hangs together: 1 in a conversation, and near 0 in a run of notes to self,
 * where a neighbour says nothing about a message.
 */
export function connectedness(conversation: Conversation, at: number): number {
  const { messages } = conversation;
  const found: boolean[] = [];
  for (let turn = Math.max(1, at - REACH); turn <= at + REACH; turn++) {
    const message = messages[turn];
    if (message?.role === 'user' && conversation.sittingAt(turn - 1) === conversation.sittingAt(at))
      found.push(carriesOn(message, messages.slice(Math.max(0, turn - 2), turn)));
  }
  return found.length === 0 ? 1 : found.filter(Boolean).length / found.length;
}
