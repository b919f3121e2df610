import type { View } from '../../access/view.js';
import { HOUR_MS } from '../../base/clock.js';
import type { Message } from '../../vault/transcript/message.js';
import type { ChatWindow } from '../window-store.js';
import type { History } from './history.js';

/** Fewer pairs of characters in common can be a greeting, with which any chat opens. */
const FEWEST_SHARED_PAIRS = 8;
const LEAST_SHARE = 0.6;
const COMPARED_CHARS = 2000;

function pairsIn(text: string): Set<string> {
  const letters = [...text.slice(0, COMPARED_CHARS).toLowerCase().replace(/\s+/g, '')];
  return new Set(letters.slice(1).map((letter, at) => letters[at] + letter));
}

function resembles(one: string, other: string): boolean {
  const [a, b] = [pairsIn(one), pairsIn(other)];
  const shared = [...a].filter((pair) => b.has(pair)).length;
  return shared >= FEWEST_SHARED_PAIRS && 2 * shared >= LEAST_SHARE * (a.size + b.size);
}

/**
 * How many of a conversation's first messages were replaced by an edit of the very first. Such an edit comes with
 * no history, as does each turn of a client that keeps none, and each new chat of an app that always sends one
 * window id. So it counts only once the client has sent a history, and only when it is soon and much the same.
 */
export function replacedByEdit(
  view: View,
  { turns }: ChatWindow,
  { earlier, current }: History,
  messages: readonly Message[],
): number {
  const [[first], [opening = current]] = [messages, earlier];
  const openers = turns.filter(({ before }) => before === 0);
  const own = openers.find(({ key }) => key === opening.key);
  const sendsHistory = earlier.length > 0 ? own?.message !== undefined : openers.length < turns.length;
  if (!first || first.timeUnknown || !sendsHistory) return 0;
  const edit =
    earlier.length > 0 ? view.message(own?.message ?? '') : { text: current.text, at: view.clock.now() };
  if (!edit || edit.at - first.at > HOUR_MS) return 0;
  const count = 'id' in edit ? messages.indexOf(edit) : messages.length;
  const versions = messages
    .slice(0, Math.max(0, count))
    .filter(({ id }, at) => at === 0 || openers.some(({ message }) => message === id));
  return versions.length > 0 && versions.every(({ text }) => resembles(text, edit.text)) ? count : 0;
}
