import type { View } from '../../access/view.js';
import { HOUR_MS, MINUTE_MS } from '../../base/clock.js';
import { digest } from '../../base/hash.js';
import { dayAt, timeAt } from '../../vault/dates.js';
import { byNewest, type RecordOf } from '../../vault/record.js';
import { type MemoDelivery, memoDeliveries, recordMemoDeliveries } from './deliveries.js';

export type Memo = RecordOf<'memo'>;

/** A turn of a chat: `turn` is the number that its window has finished. */
export interface Occasion {
  window: string;
  turn: number;
}

const MEMOS_A_TURN = 2;
/** A memo's day begins at four in the morning, so that a late night is still the evening before. */
const DAY_STARTS_MS = 4 * HOUR_MS;
const MORNING_ENDS_HOUR = 12;
const EVENING_STARTS_HOUR = 17;

const windowHash = (window: string): string => digest(window, 10);

function partOfDay(ms: number, zone: string): { day: string; part: 'morning' | 'afternoon' | 'evening' } {
  const hour = Number(timeAt(ms, zone).slice(11, 13));
  const evening = hour >= EVENING_STARTS_HOUR || hour * HOUR_MS < DAY_STARTS_MS;
  const part = evening ? 'evening' : hour < MORNING_ENDS_HOUR ? 'morning' : 'afternoon';
  return { day: dayAt(ms - DAY_STARTS_MS, zone), part };
}

export function deliveriesOf(view: View, memo: Memo): MemoDelivery[] {
  return memoDeliveries(view)
    .filter((delivery) => delivery.memo === memo.id)
    .slice(memo.fields.earlier_deliveries);
}

/** Whether it has had all its deliveries, counting `more` that are under way. */
export function isSpent(view: View, memo: Memo, more = 0): boolean {
  const { repeat_rule, max_injections } = memo.fields;
  const allowed = repeat_rule === 'once' || repeat_rule === 'none' ? 1 : max_injections;
  return allowed > 0 && deliveriesOf(view, memo).length + more >= allowed;
}

/** A bare day reads as its start, and "until Friday" includes Friday. */
export const endOf = (time: string): number =>
  Date.parse(time) + (time.includes('T00:00:00') ? 24 * HOUR_MS : 0);

/** An active memo that has expired or had all its deliveries counts as archived. Its file is not touched. */
export function memoStatus(view: View, memo: Memo): string {
  const { end_at } = memo.fields;
  const over = isSpent(view, memo) || (end_at && endOf(end_at) <= view.clock.now());
  return memo.status === 'active' && over ? 'archived' : memo.status;
}

function isDue(view: View, memo: Memo, past: readonly MemoDelivery[], { window, turn }: Occasion): boolean {
  const [now, zone] = [view.clock.now(), view.settings.time_zone];
  const { repeat_rule, interval_rounds, start_at, daily_limit, cooldown_minutes } = memo.fields;
  if (start_at && Date.parse(start_at) > now) return false;
  if (memo.fields.window !== undefined && memo.fields.window !== window) return false;
  const ages = past.map(({ time }) => now - Date.parse(time)).filter((age) => age >= 0);
  if (ages.some((age) => age < cooldown_minutes * MINUTE_MS)) return false;
  const present = partOfDay(now, zone);
  const today = ages
    .filter((age) => age < 26 * HOUR_MS)
    .map((age) => partOfDay(now - age, zone))
    .filter(({ day }) => day === present.day);
  if (daily_limit > 0 && today.length >= daily_limit) return false;
  if (repeat_rule === 'daily') return today.length === 0;
  if (repeat_rule === 'morning_evening')
    return present.part !== 'afternoon' && !today.some(({ part }) => part === present.part);
  const hash = windowHash(window);
  const last = past.findLast((delivery) => delivery.window === hash);
  return !last || last.turn > turn || turn - last.turn >= interval_rounds;
}

/** At most two, those that have waited longest first. `underWay` are the ids of those in replies not yet complete. */
export function dueMemos(view: View, occasion: Occasion, underWay: readonly string[] = []): Memo[] {
  const pending = (memo: Memo): MemoDelivery[] =>
    underWay
      .filter((id) => id === memo.id)
      .map((id) => ({ memo: id, time: view.now(), window: '', turn: 0 }));
  const lastTime = (past: readonly MemoDelivery[]): number => Date.parse(past.at(-1)?.time ?? '') || 0;
  return view
    .for('profile')
    .ofKind('memo')
    .filter((memo) => memoStatus(view, memo) === 'active' && !isSpent(view, memo, pending(memo).length))
    .map((memo) => ({ memo, past: [...deliveriesOf(view, memo), ...pending(memo)] }))
    .filter(({ memo, past }) => isDue(view, memo, past, occasion))
    .sort((a, b) => lastTime(a.past) - lastTime(b.past) || byNewest(b.memo, a.memo))
    .slice(0, MEMOS_A_TURN)
    .map(({ memo }) => memo);
}

/** To be called once the reply is complete. */
export function memosDelivered(
  view: View,
  ids: readonly string[],
  { window, turn }: Occasion,
): Promise<void> {
  const delivery = { time: view.now(), window: windowHash(window), turn };
  return recordMemoDeliveries(
    view,
    ids.map((memo) => ({ memo, ...delivery })),
  );
}
