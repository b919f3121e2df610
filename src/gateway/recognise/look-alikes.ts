// Chats that open alike look like retries and edits of one chat. In doubt they are two, which loses nothing.

import type { View } from '../../access/view.js';
import { randomName } from '../../base/hash.js';
import { type ConversationHead, conversationKey, type Message } from '../../vault/transcript/message.js';
import type { Gateway, Turn } from '../state.js';
import type { ChatWindow } from '../window-store.js';
import type { Alignment } from './alignment.js';
import type { Continuation } from './branch.js';
import { type History, redactedFingerprint } from './history.js';

export const SOURCE = 'gateway';
const REMEMBERED_PRINTS = 200;

export const newHead = (view: View, space: string): ConversationHead => ({
  source: SOURCE,
  conversation: `chat-${view.today()}-${randomName(8)}`,
  space,
});

/** Notes that an archived message was asked again, and whether it got a reply that it had before. */
export function noteTwice(view: View, { window, history }: Turn, reply: string): void {
  const answer = redactedFingerprint(view, 'assistant', reply);
  const files = view.conversation(window.head)?.files ?? [];
  const again = files.some(({ messages }) => messages.some((one) => one.fingerprint === answer));
  const prints = [...(window.twice ?? []), history.current.fingerprint, ...(again ? [answer] : [])];
  window.twice = [...new Set(prints)].slice(-REMEMBERED_PRINTS);
}

/** Whether the history holds a message that only this conversation's chat can have. */
function isWitnessed({ fingerprints, services }: Gateway, { matched, conversation }: Alignment): boolean {
  const windows = services.windows.inSpace(conversation.head.space);
  const { twice = [] } = windows.find(({ head }) => conversationKey(head) === conversation.key) ?? {};
  const elsewhere = ({ head }: Message): boolean =>
    head.source === SOURCE && conversationKey(head) !== conversation.key;
  // An app's example dialogue comes with no time.
  const seen = matched.filter(({ timeUnknown, head }) => !timeUnknown || head.source !== SOURCE);
  return (
    seen.some(({ role }) => role === 'assistant') &&
    seen
      .map(({ fingerprint }) => fingerprint)
      .some((print) => !twice.includes(print) && !fingerprints.with(print).some(elsewhere))
  );
}

/** Whether going on would reject the person's later messages on thin grounds. */
export function forks(gateway: Gateway, met: Alignment, { earlier, current }: History): boolean {
  const { matched, rejected, line } = met;
  const next = earlier[line + 1] ?? current;
  const loses = rejected.some(
    (message, at) => message.role === 'user' && (at > 0 || message.fingerprint !== next.fingerprint),
  );
  return loses && (!isWitnessed(gateway, met) || earlier.length - 1 - line > matched.length);
}

/** A window of its own for a history that came to `window`. It replays the same blocks, and is archived whole. */
export function setApart(view: View, window: ChatWindow, { earlier }: History): ChatWindow {
  const keys = new Set(earlier.map(({ key }) => key));
  const turns = window.turns
    .filter(({ key }) => keys.has(key))
    .map((turn) => {
      const withheld = turn.private || (turn.message !== undefined && !view.storedMessage(turn.message));
      // A turn with no reply noted is archived with the next one's history.
      return structuredClone(withheld ? turn : { ...turn, replies: [], message: undefined });
    });
  const head = { ...newHead(view, window.head.space), project: window.place?.project };
  return { ...window, name: head.conversation, head, guessed: true, twice: [], turns };
}

/** Whether another chat has gone on in the turn's window, which may have happened while the turn was answered. */
export function isOfAnotherChat(gateway: Gateway, { window, history }: Turn, plan: Continuation): boolean {
  if (!window.guessed) return false;
  if (plan.met) return forks(gateway, plan.met, history);
  if (plan.rejected.some(({ role }) => role === 'user')) return true;
  // The history is whole, yet has nothing that is archived: the chats share only an opening such as `/private`.
  const [first] = history.earlier;
  return plan.after !== undefined && window.turns.some(({ key, message }) => key === first?.key && !message);
}

export function moveTurn({ view, services }: Gateway, turn: Turn): void {
  const { window, record, history } = turn;
  if (!record.message) window.turns = window.turns.filter((other) => other !== record);
  turn.record = { ...record, message: undefined };
  turn.window = setApart(view, window, history);
  turn.window.turns.push(turn.record);
  turn.window.request = history.hash;
  if (window.request === history.hash) window.request = '';
  for (const changed of [window, turn.window]) void services.windows.save(changed);
}
