import { DateTime } from 'luxon';

/** A calendar day, and the time of day with its offset when one was given. */
export interface Moment {
  /** `YYYY-MM-DD`, as the writer's own clock showed it. */
  day: string;
  /** ISO 8601 with an offset. */
  time?: string;
}

export const MONTHS =
  'january february march april may june july august september october november december'.split(' ');
const CLEAN_DAY = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/;
const CLEAN_TIME =
  /^(\d{4}-\d\d-\d\d)T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,3})?(?:Z|[+-](?:0\d|1[0-4]):[0-5]\d)$/;
const WEEKDAY =
  /\(?(?:\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?|(?:星期|周|週|礼拜)[一二三四五六日天])\)?,?/g;
const CLOCK = new RegExp(
  '(?:^|(?<=\\d)t|[\\s,@]+(?:at )?|(?<=[日号號]))(凌晨|早上|早晨|上午|中午|下午|傍晚|晚上)?\\s*' +
    '(\\d{1,2})(?:[:h点點时時](?:(\\d{1,2}|半)(?:[:m分](?:(\\d{1,2})(?:[.,](\\d+))?[s秒]?)?)?)?|(?=\\s*[ap]\\.?m))' +
    '\\s*(?:([ap])\\.?m\\.?)?\\s*(z|(?:utc|gmt)?\\s*[+-]\\d{1,2}(?::?\\d\\d)?|utc|gmt)?(?:\\s*\\([^)]*\\))?(?:,? on )?',
);

export function arabicNumerals(text: string): string {
  const digit = (character: string): number => Math.max(0, '〇一二三四五六七八九'.indexOf(character));
  return text.replace(/[〇零○一二三四五六七八九十]+/g, (run) => {
    const [tens, ones] = run.split('十');
    if (ones === undefined) return [...run].map(digit).join('');
    return String((tens ? digit(tens) : 1) * 10 + (ones ? digit(ones) : 0));
  });
}

function readDay(text: string, written: string): [number, number, number] {
  const parts = text.match(/\d+|[a-z]+/g)?.filter((part) => !/^(st|nd|rd|th|of|on|the)$/.test(part)) ?? [];
  const [first = '', second = '', third = ''] = parts;
  if (parts.length === 1 && /^\d{8}$/.test(first))
    return [Number(first.slice(0, 4)), Number(first.slice(4, 6)), Number(first.slice(6))];
  const named = parts.findIndex((part) => /^[a-z]{3,}$/.test(part));
  const month = MONTHS.findIndex((name) => name.startsWith(parts[named] ?? '?')) + 1;
  const yearFirst = /^\d{4}$/.test(first);
  if (parts.length !== 3 || !(yearFirst || /^\d{4}$/.test(third)) || (named !== -1 && month === 0))
    throw new RangeError(
      `"${written}" is not a date with a day, a month and a four-digit year. Write it like 2026-12-20.`,
    );
  if (yearFirst) return [Number(first), month || Number(second), Number(third)];
  if (month) return [Number(third), month, Number(named === 0 ? second : first)];
  const [a, b] = [Number(first), Number(second)];
  if (a <= 12 && b <= 12 && a !== b)
    throw new RangeError(`"${written}" could be day first or month first. Write it like 2026-12-20.`);
  return a > 12 ? [Number(third), b, a] : [Number(third), a, b];
}

function hourOfDay(hour: number, period: string | undefined): number {
  if (period === undefined || hour > 12) return hour;
  if (period === '中午') return hour < 6 ? hour + 12 : hour;
  return (hour % 12) + (/p|下午|傍晚|晚上/.test(period) ? 12 : 0);
}

function zoneNamed(offset: string): string {
  const [, hours, minutes] = /([+-]\d{1,2}?):?(\d\d)?$/.exec(offset) ?? [];
  return hours ? `UTC${hours}:${minutes ?? '00'}` : 'UTC';
}

/**
 * Reads a date or time in the usual English and Chinese spellings, or as epoch seconds or milliseconds.
 * A time with no offset is in `zone`. Throws a `RangeError` that says why when it is impossible or ambiguous.
 */
export function parseMoment(written: string, zone: string): Moment {
  if (CLEAN_DAY.test(written)) return { day: written };
  const cleanDay = CLEAN_TIME.exec(written)?.[1];
  if (cleanDay && CLEAN_DAY.test(cleanDay)) return { day: dayOf(written, zone), time: written };

  const folded = written.normalize('NFKC').trim().toLowerCase();
  if (/^\d{9,13}(\.\d+)?$/.test(folded)) {
    const time = timeAt(Math.round(Number(folded) * (Number(folded) < 1e11 ? 1000 : 1)), zone);
    return { day: time.slice(0, 10), time };
  }
  const text = arabicNumerals(folded.replace(WEEKDAY, ' '));
  const clock = CLOCK.exec(text);
  const [year, month, day] = readDay(clock ? text.replace(clock[0], ' ') : text, written);
  const [, period, hour = '0', minute = '0', second = '0', fraction = '0', half, offset] = clock ?? [];
  const value = DateTime.fromObject(
    {
      year,
      month,
      day,
      hour: hourOfDay(Number(hour), period ?? half),
      minute: minute === '半' ? 30 : Number(minute),
      second: Number(second),
      millisecond: Number(fraction.padEnd(3, '0').slice(0, 3)),
    },
    { zone: offset ? zoneNamed(offset) : zone },
  );
  if (!value.isValid) throw new RangeError(`"${written}" is not a day or time that exists.`);
  if (!clock) return { day: value.toISODate() };
  const time = value.toISO({ suppressMilliseconds: true });
  return { day: dayOf(time, zone), time };
}

/** The instant, with the offset that `zone` has then. */
export function timeAt(epochMs: number, zone: string): string {
  const time = DateTime.fromMillis(epochMs, { zone }).toISO({ suppressMilliseconds: true });
  if (time === null) throw new RangeError(`${epochMs} is not a time in ${zone}.`);
  return time.replace(/Z$/, '+00:00');
}

export function dayAt(epochMs: number, zone: string): string {
  return timeAt(epochMs, zone).slice(0, 10);
}

/** The day that the writer saw. A time in `Z` does not tell where they were, so the vault's zone decides. */
export function dayOf(time: string, zone: string): string {
  return time.endsWith('Z') && zone !== 'UTC' ? dayAt(Date.parse(time), zone) : time.slice(0, 10);
}

/** The moment's time, or the start of its day in `zone`. */
export function startOf(moment: Moment, zone: string): string {
  return moment.time ?? timeAt(DateTime.fromISO(moment.day, { zone }).toMillis(), zone);
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);
}
