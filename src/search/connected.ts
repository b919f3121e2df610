import type { Conversation } from '../vault/transcript/conversation.js';
import type { Message } from '../vault/transcript/message.js';
import { lettersOf, simplified, tokenize } from './tokenizer.js';
import { worded } from './wording.js';

const READ_CHARS = 300;
/** In messages, on either side. */
const REACH = 3;

const links = new WeakMap<Message, boolean>();

/** Stems are looked for at the starts of its words, which costs far less than finding all the terms of `earlier`. */
function takesUp(text: string, earlier: string): boolean {
  const plain = simplified(earlier).toLowerCase();
  return tokenize(text).some((term) => {
    const letters = lettersOf(term);
    for (
      let at = term.length > 1 ? plain.indexOf(letters) : -1;
      at !== -1;
      at = plain.indexOf(letters, at + 1)
    )
      if (!/^[a-z]{2}/.test(plain.charAt(at - 1) + letters)) return true;
    return false;
  });
}

/** Whether a turn answers a question, takes up a word of the exchange before it, or points back. */
function carriesOn(message: Message, before: readonly Message[]): boolean {
  let link = links.get(message);
  if (link !== undefined) return link;
  const [earlier, text] = [before.map(({ text }) => text), message.text.slice(0, READ_CHARS)];
  link =
    /[?？]/.test(earlier.at(-1)?.slice(-READ_CHARS) ?? '') ||
    takesUp(text, earlier.map((one) => one.slice(0, READ_CHARS)).join(' ')) ||
    worded('leans_on_context', text);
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
