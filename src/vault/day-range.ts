import { KeepsakeError, messageOf } from '../base/errors.js';
import { type Moment, parseMoment } from './dates.js';

/** Both ends count, and either may be open. */
export interface DayRange {
  since?: string | undefined;
  until?: string | undefined;
}

/** A date that a caller gave, or an error that names the argument. */
export function givenMoment(argument: string, written: string, zone: string): Moment {
  try {
    return parseMoment(written, zone);
  } catch (error) {
    throw new KeepsakeError('invalid', `${argument}: ${messageOf(error)}`);
  }
}

/** A day, or all of a `YYYY-MM` or `YYYY`. */
function span(argument: string, written: string, zone: string): [string, string] {
  if (/^\d{4}$/.test(written)) return [`${written}-01-01`, `${written}-12-31`];
  if (/^\d{4}-(0[1-9]|1[0-2])$/.test(written)) return [`${written}-01`, `${written}-31`];
  const { day } = givenMoment(argument, written, zone);
  return [day, day];
}

/** `date` is one day, month or year, or `FROM..TO`. */
export function dayRange(given: DayRange & { date?: string | undefined }, zone: string): DayRange {
  const [first, last = first] = given.date?.split('..').map((end) => end.trim()) ?? [];
  const [since, until] = [given.since ?? first, given.until ?? last];
  return {
    since: since ? span(given.since ? 'since' : 'date', since, zone)[0] : undefined,
    until: until ? span(given.until ? 'until' : 'date', until, zone)[1] : undefined,
  };
}

/** Something with no date lies only in the range with no ends. */
export function inRange({ since, until }: DayRange, day: string | undefined): boolean {
  if (day === undefined) return !since && !until;
  return (!since || day >= since) && (!until || day <= until);
}
