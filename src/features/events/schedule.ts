import { DateTime } from 'luxon';
import { HOUR_MS, MINUTE_MS } from '../../base/clock.js';
import type { Settings } from '../../vault/settings/schema.js';
import type { Exchange } from './exchanges.js';

/** `due` keeps to the schedule, `quiet` takes whatever has been silent long enough, and `all` waits for no silence. */
export type Urgency = 'due' | 'quiet' | 'all';

export interface Readiness {
  /** From the first exchange on. */
  ready: Exchange[];
  /** What the first of the others is waiting for, and until when at the latest if nothing more is said. */
  wait?: { reason: 'silence' | 'few_exchanges' | 'tail'; untilMs: number };
}

/** The first nightly pass after an instant. */
export function nightAfter(ms: number, { time_zone: zone, events }: Settings): number {
  const [hour, minute] = events.nightly_at.split(':').map(Number);
  const day = DateTime.fromMillis(ms, { zone }).startOf('day');
  const on = (days: number): number => day.plus({ days }).set({ hour, minute }).toMillis();
  return on(0) > ms ? on(0) : on(1);
}

/**
 * Which of a conversation's unsettled exchanges may be settled now. It depends on the time alone, and not on
 * which passes ran, so a night that the machine slept through is caught up by the next look.
 */
export function readiness(
  exchanges: readonly Exchange[],
  settings: Settings,
  { nowMs, urgency, open }: { nowMs: number; urgency: Urgency; open: boolean },
): Readiness {
  const { quiet_minutes, tail_hours, exchanges: enough } = settings.events;
  const quietMs = urgency === 'all' ? 0 : quiet_minutes * MINUTE_MS;
  // A time far ahead comes from a wrong clock, and is not waited for.
  const silenceAfter = ({ lastAt }: Exchange, index: number): number =>
    Math.abs((exchanges[index + 1]?.firstAt ?? nowMs) - lastAt);
  const ready = exchanges.slice(0, exchanges.findLastIndex((one, i) => silenceAfter(one, i) >= quietMs) + 1);
  const last = exchanges.at(-1);
  if (!last) return { ready };
  let wait: Readiness['wait'];
  if (ready.length < exchanges.length) wait = { reason: 'silence', untilMs: last.lastAt + quietMs };
  else if (open && !last.complete && Math.abs(nowMs - last.lastAt) < tail_hours * HOUR_MS) {
    ready.pop();
    wait = { reason: 'tail', untilMs: last.lastAt + tail_hours * HOUR_MS };
  }
  const [first] = ready;
  if (first && urgency === 'due' && ready.filter(({ complete }) => complete).length < enough) {
    const untilMs = nightAfter(first.lastAt, settings);
    if (untilMs > nowMs && first.lastAt <= nowMs)
      return { ready: [], wait: { reason: 'few_exchanges', untilMs } };
  }
  return { ready, ...(wait && { wait }) };
}
