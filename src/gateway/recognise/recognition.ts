import { DAY_MS, MINUTE_MS } from '../../base/clock.js';
import { type ConversationHead, conversationKey } from '../../vault/transcript/message.js';

import type { Gateway } from '../state.js';
import type { ChatWindow } from '../window-store.js';
import { type Alignment, align } from './alignment.js';
import { bothGoOn, partFrom } from './copies.js';
import type { History } from './history.js';
import { forks, newHead, SOURCE, setApart } from './look-alikes.js';

/** A message with no history that comes again within this time is a retry or a regeneration, and later a new one. */
const RETRY_MS = 30 * MINUTE_MS;
const RECENT_LINES = 6;

export interface Arrival {
  space: string;
  /** From a header, or from the answer that a Responses client goes on from. */
  name: string | undefined;
  history: History;
}

/** Whether the window's latest request had this very history, so that this one repeats or continues it. */
export function repeats(window: ChatWindow, history: History, nowMs: number): boolean {
  const opening = !history.earlier.some(({ role }) => role === 'user');
  return (
    window.request === history.hash && (!opening || history.continues || nowMs - window.usedMs < RETRY_MS)
  );
}

/** Enough in common to be one chat, and not two that share a greeting or an "ok". */
function convinces(
  { matched, missed, rejected, conversation }: Alignment,
  { earlier }: History,
  nowMs: number,
): boolean {
  const [only] = matched;
  if (matched.length > 1 || !only) return matched.length > missed;
  if (only.role === 'assistant') return rejected.length === 0 && earlier.length === 1;
  const justOpened =
    conversation.head.source === SOURCE && conversation.messages.length <= 2 && nowMs - only.at < DAY_MS;
  return justOpened && earlier.length <= 3;
}

/** The window that gave one of the history's last replies. It knows turns that the archive does not. */
function lastSeen(windows: readonly ChatWindow[], { earlier }: History) {
  for (let line = earlier.length - 2; line >= Math.max(0, earlier.length - RECENT_LINES); line--) {
    const [asked, answered] = [earlier[line], earlier[line + 1]];
    if (asked?.role !== 'user' || !answered) continue;
    const found = windows.flatMap((window) => {
      const at = window.turns.findLastIndex(
        ({ user, before, replies }) =>
          user === asked.fingerprint &&
          (line === 0 || before === asked.before) &&
          replies.includes(answered.fingerprint),
      );
      return at === -1 ? [] : [{ window, line, later: window.turns.length - at }];
    });
    if (found.length > 0) return found.sort((a, b) => a.later - b.later)[0];
  }
  return undefined;
}

/** The window that a request belongs to. A new one is not saved yet. */
export function recognise(gateway: Gateway, { space, name, history }: Arrival): ChatWindow {
  const { view, fingerprints: index } = gateway;
  const { windows } = gateway.services;
  const now = view.clock.now();
  const known = windows.inSpace(space);
  const open = (head: ConversationHead, called = head.conversation): ChatWindow => ({
    name: called,
    head,
    profile: [],
    guessed: name === undefined,
    paused: false,
    finished: 0,
    request: '',
    usedMs: now,
    turns: [],
  });
  const matching = (accept: (head: ConversationHead) => boolean): Alignment | undefined => {
    const match = align(view, index, history, ({ head }) => head.space === space && accept(head));
    return match && convinces(match, history, now) ? match : undefined;
  };

  if (name !== undefined) {
    const window = windows.named(space, name);
    if (window) return window;
    const own = { source: SOURCE, conversation: name, space };
    const imported = view.conversation(own) ? undefined : matching(({ source }) => source !== SOURCE);
    return open(imported && !forks(gateway, imported, history) ? imported.conversation.head : own, name);
  }
  const repeated = known.find((window) => repeats(window, history, now));
  if (repeated) return repeated;
  const match = matching(() => true);
  const seen = lastSeen(known, history);
  const fresh = (): ChatWindow => open(newHead(view, space));
  if (seen && (!match || seen.line >= match.line)) {
    const key = conversationKey(seen.window.head);
    const within = align(view, index, history, ({ head }) => conversationKey(head) === key);
    if (within && bothGoOn(view, seen.window, within, history))
      return partFrom(view, seen.window, history, fresh());
    return within && forks(gateway, within, history) ? setApart(view, seen.window, history) : seen.window;
  }
  if (match && !forks(gateway, match, history)) {
    const { key, head } = match.conversation;
    const window = known.find((other) => conversationKey(other.head) === key);
    // Two imports can give their conversations one name.
    return (
      window ?? open(head, head.source === SOURCE ? head.conversation : `${head.source}:${head.conversation}`)
    );
  }
  return fresh();
}
