// Queries name spans (last March, 去年夏天), where date parsers give one moment. So the phrases are our own table.
import { DateTime, type DateTimeUnit } from 'luxon';
import { DAY_MS } from '../base/clock.js';
import { arabicNumerals, MONTHS } from '../vault/dates.js';

/** The days that a query speaks of. */
export interface Period {
  /** `YYYY-MM-DD`; both count. */
  from: string;
  to: string;
  /** No year was given, so the same days of any earlier year may be meant. */
  yearless: boolean;
  /** The words that say so. */
  phrase: string;
}

type Groups = Record<string, string | undefined>;
type Span = [from: DateTime, to: DateTime, yearless?: boolean];

const COUNTS = ['a', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const UNITS: Record<string, DateTimeUnit> = {
  day: 'day',
  week: 'week',
  month: 'month',
  year: 'year',
  天: 'day',
  周: 'week',
  星期: 'week',
  礼拜: 'week',
  月: 'month',
  年: 'year',
};
const STEPS: Record<string, number> = {
  last: -1,
  past: -1,
  this: 0,
  next: 1,
  上上: -2,
  上: -1,
  这: 0,
  本: 0,
  下: 1,
  大前: -3,
  前: -2,
  昨: -1,
  去: -1,
  今: 0,
  明: 1,
};
/** First months, as in the northern hemisphere. */
const SEASONS: Record<string, number> = {
  spring: 3,
  summer: 6,
  autumn: 9,
  fall: 9,
  winter: 12,
  春: 3,
  夏: 6,
  秋: 9,
  冬: 12,
};

const MONTH = `(?<month>${MONTHS.join('|')}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\\b)\\.?`;
const DAY = '(?<day>[0-3]?\\d)(?:st|nd|rd|th)?\\b';
const YEAR = '(?<year>(?:19|20)\\d\\d)\\b';
const CHINESE_YEAR = '(?:(?<year>(?:19|20)\\d\\d) ?年|(?<step>前|去|今|明)年)';
const NUMERAL = '[\\d一二两三四五六七八九十]{1,3}';

const whole = (moment: DateTime, unit: DateTimeUnit): Span => [moment.startOf(unit), moment.endOf(unit)];
const numberOf = (text = ''): number =>
  COUNTS.indexOf(text) + 1 || Number(arabicNumerals(text.replace('两', '二'))) || 1;

/** A day, month or season. Without a year, the latest that has begun; "last March" is one that has ended. */
function named({ year, step, month = '', season, day }: Groups, today: DateTime): Span {
  const number = season
    ? SEASONS[season]
    : MONTHS.findIndex((name) => name.startsWith(month)) + 1 || numberOf(month);
  const stated = year ? Number(year) : step && step !== 'last' ? today.year + (STEPS[step] ?? 0) : undefined;
  const inYear = (value: number): Span => {
    const from = DateTime.fromObject(
      { year: value, month: number, day: day ? numberOf(day) : 1 },
      { zone: 'UTC' },
    );
    return [
      from,
      day ? from : from.plus({ months: season ? 3 : 1, days: -1 }),
      stated === undefined && !step,
    ];
  };
  const span = inYear(stated ?? today.year);
  return stated === undefined && (step ? span[1] >= today : span[0] > today) ? inYear(today.year - 1) : span;
}

function relative({ step, count, unit = 'day' }: Groups, today: DateTime): Span {
  const size = UNITS[unit] ?? 'day';
  return whole(today.plus({ [size]: step ? (STEPS[step] ?? 0) : -numberOf(count) }), size);
}

function weekday({ step, name = '' }: Groups, today: DateTime): Span {
  const weekend = name === 'weekend' || name === '末';
  const number = weekend ? 6 : WEEKDAYS.indexOf(name) + 1 || (/[日天]/.test(name) ? 7 : numberOf(name));
  const day =
    step && step !== 'last'
      ? today.startOf('week').plus({ weeks: STEPS[step] ?? 0, days: number - 1 })
      : today.minus({ days: (today.weekday - number + 7) % 7 || 7 });
  return [day, day.plus({ days: weekend ? 1 : 0 })];
}

/** The most exact first. */
const RULES = (
  [
    [`${YEAR}[-/.](?<month>[01]?\\d)(?:[-/.]${DAY})?`, named],
    [`${CHINESE_YEAR}?的?(?<month>${NUMERAL}) ?月份?(?:(?<day>${NUMERAL}) ?[日号])?`, named],
    [`\\b${DAY} (?:of )?${MONTH}(?:,? ?${YEAR})?`, named],
    [`\\b${MONTH} ${DAY}(?:,? ?${YEAR})?`, named],
    [`\\b${MONTH}(?:,| of)? ${YEAR}`, named],
    [`\\b(?:(?<step>last|this|next)|in|during|of|early|late|mid)[ -]${MONTH}`, named],
    [`\\b(?<season>spring|summer|autumn|fall|winter)(?: of)? ${YEAR}`, named],
    ['\\b(?<step>last|this) (?<season>spring|summer|autumn|fall|winter)\\b', named],
    [`${CHINESE_YEAR}的?(?<season>[春夏秋冬])[天季]`, named],
    [`\\b(?<step>last) (?<name>weekend|${WEEKDAYS.join('|')})\\b`, weekday],
    ['(?<step>上上|上|这|本)个?(?:周|星期|礼拜)(?<name>[一二三四五六日天末])', weekday],
    [`\\b(?<count>\\d{1,3}|${COUNTS.join('|')}) (?<unit>day|week|month|year)s? ago`, relative],
    [`(?<count>${NUMERAL})个?(?<unit>天|周|星期|礼拜|月|年)[以之]?前`, relative],
    ['\\b(?<step>last|past|this) (?<unit>week|month|year)\\b', relative],
    ['(?<step>上上|上|这|本)个?(?<unit>周|星期|礼拜|月)', relative],
    ['(?<step>大前|前|昨|去|今)(?:(?<unit>天|年)|[晚日])', relative],
    ['\\bday before yesterday\\b', (_, today) => whole(today.minus({ days: 2 }), 'day')],
    ['\\b(?:yesterday|last night)\\b', (_, today) => whole(today.minus({ days: 1 }), 'day')],
    [
      `(?:\\b(?:in|during|of) |(?=\\d{4} ?年))${YEAR}`,
      ({ year }, today) => whole(today.set({ year: Number(year) }), 'year'),
    ],
  ] satisfies [string, (groups: Groups, today: DateTime) => Span][]
).map(([source, read]) => ({ pattern: new RegExp(source, 'iu'), read }));

/** The first day, week, month, season or year that the text names. `today` is the day in the vault's zone. */
export function periodIn(text: string, today: string): Period | undefined {
  for (const { pattern, read } of RULES) {
    const match = pattern.exec(text);
    if (!match) continue;
    const groups = Object.entries(match.groups ?? {}).map(([name, value]) => [name, value?.toLowerCase()]);
    const [first, last, yearless = false] = read(
      Object.fromEntries(groups),
      DateTime.fromISO(today, { zone: 'UTC' }),
    );
    const [from, to] = [first.toISODate(), last.toISODate()];
    if (from && to) return { from, to, yearless, phrase: match[0] };
  }
  return undefined;
}

const DAYS_TO_FADE = { before: 2, after: 6 };
const EARLIER_YEAR = 0.8;
const nearnessByDay = new WeakMap<Period, Map<string, number>>();

/** 1 within the period, and fading outside it: more slowly afterwards, when people tell what happened. */
export function nearness(period: Period, day: string | undefined): number {
  if (day === undefined) return 0;
  // A search asks about very many items, which share few days.
  const known = nearnessByDay.get(period) ?? new Map<string, number>();
  if (known.size === 0) nearnessByDay.set(period, known);
  let value = known.get(day);
  if (value === undefined) {
    value = nearnessOf(period, day);
    known.set(day, value);
  }
  return value;
}

/** Below this nearness, an item is not of the period. */
export const NEAR_ENOUGH = 0.3;

const YEAR_DAYS = 365.25;
/** For time zones and leap days. */
const SPARE_DAYS = 3;

/** A quick test of a day since 1970. It passes every day on which an instant can be near enough. */
export function daysNear({ from, to, yearless }: Period): (day: number) => boolean {
  const reach = (fade: number): number => SPARE_DAYS - fade * Math.log(NEAR_ENOUGH);
  const first = Date.parse(from) / DAY_MS - reach(DAYS_TO_FADE.before);
  const length = Date.parse(to) / DAY_MS + reach(DAYS_TO_FADE.after) - first;
  return (day) => {
    const since = day - first;
    return yearless
      ? since - YEAR_DAYS * Math.floor(since / YEAR_DAYS) <= length
      : since >= 0 && since <= length;
  };
}

function nearnessOf({ from, to, yearless }: Period, day: string): number {
  const year = Number(day.slice(0, 4));
  const apart = year - Number(from.slice(0, 4));
  // Early January is near the December of the year before, and the other way round.
  const nearnesses = (yearless ? [apart - 1, apart, apart + 1] : [0]).map((shift) => {
    const at = Date.parse(`${year - shift}${day.slice(4)}`);
    const [early, late] = [(Date.parse(from) - at) / DAY_MS, (at - Date.parse(to)) / DAY_MS];
    const distance = Math.max(0, early / DAYS_TO_FADE.before, late / DAYS_TO_FADE.after);
    return Math.exp(-distance) * (shift === 0 ? 1 : EARLIER_YEAR) || 0;
  });
  return Math.max(...nearnesses);
}

/** 1 for what is no days old, about 0.6 after a month, and 0.3 after a year. */
export const freshness = (days: number): number => 1 / (1 + Math.log1p(days / 30));
