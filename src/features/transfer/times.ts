import { type Moment, parseMoment, startOf, timeAt } from '../../vault/dates.js';
import { string } from './loose.js';

/** SillyTavern's `2024-9-28 @14h 20m 05s 123ms`, with or without its spaces and milliseconds. */
const HUMANIZED = /^(\d{4}-\d\d?-\d\d?) ?@(\d\d?)h ?(\d\d?)m ?(\d\d?)s(?: ?(\d{1,3})ms)?$/;

/** `undefined` for no time at all. Throws a `RangeError` that says why for one that cannot be read. */
export function momentOf(value: unknown, zone: string): Moment | undefined {
  const written = string(value)?.trim();
  if (!written || written === '0') return undefined;
  if (/^\d{15,16}$/.test(written)) return parseMoment(timeAt(Math.floor(Number(written) / 1000), zone), zone);
  const [, day, hour, minute, second, ms = '0'] = HUMANIZED.exec(written) ?? [];
  return parseMoment(day ? `${day} ${hour}:${minute}:${second}.${ms.padStart(3, '0')}` : written, zone);
}

/** The first of the values that reads as a day or time. */
export function firstMoment(zone: string, ...values: unknown[]): Moment | undefined {
  for (const value of values) {
    try {
      const moment = momentOf(value, zone);
      if (moment) return moment;
    } catch {
      // The next value may do.
    }
  }
  return undefined;
}

export function firstTime(zone: string, ...values: unknown[]): string | undefined {
  const moment = firstMoment(zone, ...values);
  return moment && startOf(moment, zone);
}

/** For putting things in order. What has no time comes first. */
export const epochOf = (value: unknown): number => Date.parse(firstTime('UTC', value) ?? '') || 0;

/** A record's `date` and `created`. Neither is ever the day of the import. */
export function datesOf(
  zone: string,
  date: unknown,
  created: unknown,
): { date: string | undefined; created: string | undefined } {
  return { date: firstMoment(zone, date, created)?.day, created: firstMoment(zone, created)?.time };
}
