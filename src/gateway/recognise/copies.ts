import type { View } from '../../access/view.js';
import type { ChatWindow, TurnRecord } from '../window-store.js';
import type { Alignment } from './alignment.js';
import type { History } from './history.js';

// An app can copy a chat. The copy's first new message looks like an edit, and supersedes the original's.

const isSuperseded = (view: View, { message = '' }: TurnRecord): boolean =>
  view.storedMessage(message) !== undefined && !view.message(message);

/** Whether the history returns to superseded turns, while the branch that superseded them has itself gone on. */
export function bothGoOn(view: View, window: ChatWindow, met: Alignment, { earlier }: History): boolean {
  const unarchived = new Set(earlier.slice(met.line + 1).map(({ key }) => key));
  return (
    met.rejected.filter(({ role }) => role === 'user').length > 1 &&
    window.turns.some((turn) => unarchived.has(turn.key) && isSuperseded(view, turn))
  );
}

/**
 * Makes `fresh` the window of a history that parts from `window`. It replays the same blocks, and its
 * conversation starts where the two part, so that what they share is archived once.
 */
export function partFrom(
  view: View,
  window: ChatWindow,
  { earlier }: History,
  fresh: ChatWindow,
): ChatWindow {
  const keys = new Set(earlier.map(({ key }) => key));
  const own = window.turns.filter(({ key }) => keys.has(key));
  const moved = own.filter((turn) => isSuperseded(view, turn));
  window.turns = window.turns.filter((turn) => !moved.includes(turn));
  // A turn with no reply noted is archived with the next one's history.
  const turns = own.map((turn) =>
    moved.includes(turn) ? { ...turn, replies: [], message: undefined } : { ...turn },
  );
  return { ...fresh, profile: window.profile, turns };
}
