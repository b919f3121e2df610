// The days that a statement or a request names, read against the day on which it was said.
import { createRequire } from 'node:module';
import type { ParsedComponents } from 'chrono-node';
import { DateTime } from 'luxon';
import { z } from 'zod';
import { isHan } from '../../search/classifiers/ngrams.js';
import { periodIn } from '../../search/period.js';
import { fold } from '../../search/tokenizer.js';
import { dataFile } from '../../vault/data-file.js';
import { addDays, arabicNumerals } from '../../vault/dates.js';

export interface Days {
  from: string;
  to: string;
}

/** "From the 3rd to the 10th" is a stretch, unless something was moved. */
const MOVED = /\b(moved|pushed|postponed|rescheduled|changed)\b/i;
const LONGEST_LOOK_AHEAD_DAYS = 240;
const BARE_DAY = /\b(?:the (\d\d?)(?:st|nd|rd|th))\b|(?<![月\d])(\d\d?)[号號]/i;
const CHINESE_MONTH = /(?:(\d\d?)月|(下)个?月|月底)(?:(\d\d?)[号號日]?)?/;

const dayOf = (parts: ParsedComponents): DateTime =>
  DateTime.utc(parts.get('year') ?? 0, parts.get('month') ?? 1, parts.get('day') ?? 1);

function span(first: DateTime, last = first): Days[] {
  const [from, to] = [first.toISODate(), last.toISODate()];
  return from && to ? [{ from, to }] : [];
}

/** chrono's Chinese reader knows no month without a day, and neither reader a day without a month. */
function partialDate(text: string, today: DateTime): Days[] {
  const [matched, month, next, dayInMonth] = CHINESE_MONTH.exec(text) ?? [];
  if (matched) {
    const ahead = next ? 1 : month ? (Number(month) - today.month + 12) % 12 : 0;
    const first = today.startOf('month').plus({ months: ahead });
    return dayInMonth ? span(first.set({ day: Number(dayInMonth) })) : span(first, first.endOf('month'));
  }
  const day = Number(BARE_DAY.exec(text)?.slice(1).find(Boolean));
  return day <= 31 ? span(today.plus({ months: day < today.day ? 1 : 0 }).set({ day })) : [];
}

const holidays = dataFile(
  'facts/holidays.yaml',
  z.array(
    z.object({
      name: z.string().transform((source) => new RegExp(source, 'iu')),
      month: z.number(),
      day: z.number(),
      lunar: z.boolean().default(false),
      after: z.number().default(0),
    }),
  ),
);

function holidayIn(text: string, today: DateTime): Days[] {
  const holiday = holidays().find(({ name }) => name.test(fold(text)));
  if (!holiday) return [];
  const { month, day, lunar, after } = holiday;
  const calendar = lunar ? 'chinese' : 'gregory';
  const format = new Intl.DateTimeFormat('en', {
    calendar,
    month: 'numeric',
    day: 'numeric',
    timeZone: 'UTC',
  });
  const coming = Array.from({ length: LONGEST_LOOK_AHEAD_DAYS }, (_, days) => today.plus({ days }));
  const found = coming.find(
    (one) => format.format(one.minus({ days: after }).toMillis()) === `${month}/${day}`,
  );
  // ICU puts a new moon near midnight a day late, as in February 2027, so a lunar day takes in the day before.
  return found ? span(found.minus({ days: Number(lunar) }), found) : [];
}

/** The latest of the coming days that the text names: of "moved from the 3rd to the 10th", that is the one that counts. */
export function comingDays(text: string, day: string): Days | undefined {
  // Loaded late and by language, since all of it takes a tenth of a second and few messages need it.
  const load = createRequire(import.meta.url);
  const { casual }: typeof import('chrono-node/en') = load('chrono-node/en');
  const zh: typeof import('chrono-node/zh') = load('chrono-node/zh');
  const today = DateTime.fromISO(day, { zone: 'UTC' });
  const digits = arabicNumerals(text.normalize('NFKC').replaceAll('號', '号'));
  const results = (isHan(text) ? [zh.hans.casual, zh.hant.casual] : [casual]).flatMap((reader) =>
    reader.parse(
      text.replace(/\bfrom\b(.{3,30}?)\bto\b/i, (range) => (MOVED.test(text) ? ' to ' : range)),
      new Date(`${day}T12:00:00`),
      { forwardDate: true },
    ),
  );
  const found = results.flatMap(({ start, end, text: phrase }) => {
    const unit = start.isCertain('day') || start.isCertain('weekday') ? 'day' : 'month';
    if (unit === 'month' && !start.isCertain('month')) return [];
    // A day in February that is named in May has probably passed.
    if (!start.isCertain('year') && dayOf(start).diff(today, 'days').days > LONGEST_LOOK_AHEAD_DAYS)
      return [];
    // "Next week" is a stretch, where chrono gives the same weekday of it.
    const stretch = /^(?:this|next) (week|month|year)$/i.exec(phrase)?.[1]?.toLowerCase();
    const size = stretch === 'week' || stretch === 'year' || stretch === 'month' ? stretch : unit;
    const exact = start.isCertain('day') && size === 'day';
    return span(dayOf(start).startOf(size), dayOf(end ?? start).endOf(size)).map((days) => ({
      ...days,
      exact,
    }));
  });

  const named =
    found.some(({ exact, from }) => exact && from > day) && !/下个?月/.test(text)
      ? found
      : [...partialDate(digits, today), ...found, ...holidayIn(text, today)];
  const week = /下个?(周|星期|礼拜)(?![一二三四五六日天])/.test(text) ? today.plus({ weeks: 1 }) : undefined;
  const coming = [...named, ...(week ? span(week.startOf('week'), week.endOf('week')) : [])].filter(
    ({ to }) => to >= day,
  );
  const last = coming.sort((a, b) => a.from.localeCompare(b.from) || b.to.localeCompare(a.to)).at(-1);
  return last && { from: last.from, to: last.to };
}

const LONGEST_LOOK_BACK_DAYS = 62;

/** When a change took place: "last week" and its like, and else the day on which it was told. */
export function dayOfChange(text: string, day: string): string {
  const { from, to } = periodIn(text.normalize('NFKC'), day) ?? {};
  return from && to && to < day && from >= addDays(day, -LONGEST_LOOK_BACK_DAYS) ? to : day;
}
