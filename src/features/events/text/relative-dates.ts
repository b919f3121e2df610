import { periodIn } from '../../../search/period.js';
import { addDays } from '../../../vault/dates.js';
import { wording } from './wording.js';

export interface RelativeDate {
  phrase: string;
  /** A day, a month, a year, or the first and last day of a stretch. */
  means: string;
  /** When it means one day. */
  day?: string;
}

function periodMeant(phrase: string, today: string): RelativeDate[] {
  const { from, to } = periodIn(phrase, today) ?? {};
  if (!from || !to) return [];
  if (from === to) return [{ phrase, means: from, day: from }];
  const whole = (length: number): boolean =>
    addDays(from, -1).slice(0, length) !== from.slice(0, length) &&
    addDays(to, 1).slice(0, length) !== to.slice(0, length) &&
    from.slice(0, length) === to.slice(0, length);
  return [{ phrase, means: whole(4) ? from.slice(0, 4) : whole(7) ? from.slice(0, 7) : `${from}/${to}` }];
}

/** What "yesterday" and its like mean in a text that was written on `today`. */
export function relativeDates(text: string, today: string): RelativeDate[] {
  const { days, periods } = wording();
  // "之前天天" and "然后天气" hold a day's name by accident.
  const named = new RegExp(
    `(?<![a-z]|[之以从目然最](?=[前后]))(?:${Object.keys(days).join('|')})(?![a-z])`,
    'gi',
  );
  const found = [
    ...(text.match(named) ?? []).map((phrase) => {
      const day = addDays(today, days[phrase.toLowerCase()] ?? 0);
      return { phrase, means: day, day };
    }),
    ...(text.match(periods) ?? []).flatMap((phrase) => periodMeant(phrase, today)),
  ];
  return found.filter((one, at) => found.findIndex(({ means }) => means === one.means) === at);
}

const WEEKDAYS = Object.entries({
  sun: '日天',
  mon: '一',
  tues: '二',
  wednes: '三',
  thurs: '四',
  fri: '五',
  satur: '六',
}).map(([en, zh]) => new RegExp(`\\b${en}day\\b|(周|星期|礼拜)[${zh}]`, 'i'));

/** The days that a weekday in the text may mean. People differ on which "next Friday" is, so a writer may choose. */
export function weekdaysMeant(text: string, today: string): string[] {
  const named = WEEKDAYS.map((pattern) => pattern.test(text));
  return Array.from({ length: 21 }, (_, at) => addDays(today, at - 6)).filter(
    (day) => named[new Date(day).getUTCDay()],
  );
}
