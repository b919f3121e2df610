import type { View } from '../../access/view.js';
import type { Message } from '../../vault/transcript/message.js';
import type { Batch } from './checkpoints.js';
import type { SkipReason } from './ledger-entry.js';
import { inExchanges, type Line, wordsOf } from './lines.js';
import { wording } from './text/wording.js';

/** So many identical turns in a row come from a timer. */
const TIMER_TURNS = 6;

/** Whether the user's message is one of a run that differ in nothing but a clock, and get the same reply. */
function isTimed(view: View, message: Message): boolean {
  const gist = ({ text }: Message): string => text.replace(/(?<!\d)\d+[-:/]\d+[-:/\dTZ.+]*/g, '').trim();
  const near = view.around(message, 2 * TIMER_TURNS, 2 * TIMER_TURNS);
  const turns = near.filter(({ role }) => role === 'user');
  const same = (other: Message): boolean => gist(other) === gist(message) && !other.attachments?.length;
  const at = turns.indexOf(message);
  const from = turns.slice(0, at).findLastIndex((other) => !same(other)) + 1;
  const end = turns.findIndex((other, index) => index > at && !same(other));
  const run = turns.slice(from, end === -1 ? undefined : end);
  const replies = new Set(run.flatMap((turn) => view.around(turn, 0, 1).slice(1).map(gist)));
  // "Go on", typed again and again, gets a different reply each time.
  return run.length >= TIMER_TURNS && replies.size <= run.length / 2;
}

function reasonFor(line: Line): SkipReason | undefined {
  const { role, text, attachments } = line.message;
  if (role === 'system' || role === 'tool') return 'not_speech';
  if (wordsOf(line) !== '' || attachments?.length) return undefined;
  return text.trim() === '' ? 'not_speech' : 'standing_text';
}

/** The lines that no stage is shown, in any mode: what nobody said, recited prompts, and scheduled polls. */
export function sieve(view: View, lines: readonly Line[]): Batch['skipped'] {
  return inExchanges(lines).flatMap((exchange) => {
    const asked = exchange.filter(({ message }) => message.role === 'user');
    const polled =
      asked.length > 0 &&
      asked.every(({ message, text }) => wording().heartbeat.test(text) || isTimed(view, message));
    return exchange.flatMap((line) => {
      const reason = polled ? 'repeat' : reasonFor(line);
      return reason ? [{ id: line.message.id, reason }] : [];
    });
  });
}
