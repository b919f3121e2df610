import { locale } from './words.js';

const formats = new Map<string, Intl.DateTimeFormat>();

/** A day is the same everywhere; a time is shown in the vault's zone. */
function format(value: string, options: Intl.DateTimeFormatOptions, tag = locale.tag): string {
  const date = new Date(value);
  if (Number.isNaN(date.getTime())) return value;
  const all = { ...options, timeZone: value.length <= 10 ? 'UTC' : locale.zone };
  const key = tag + JSON.stringify(all);
  const known = formats.get(key) ?? new Intl.DateTimeFormat(tag, all);
  formats.set(key, known);
  return known.format(date);
}

export const day = (value: string): string => format(value, { dateStyle: 'medium' });
export const longDay = (value: string): string => format(value, { dateStyle: 'full' });
export const shortDay = (value: string): string => format(value, { month: 'short', day: 'numeric' });
export const month = (value: string): string => format(value, { year: 'numeric', month: 'long' });
export const shortMonth = (value: string): string => format(value, { year: 'numeric', month: 'short' });
export const weekday = (value: string): string => format(value, { weekday: 'narrow' });
export const clock = (value: string): string => format(value, { timeStyle: 'short' });
export const moment = (value: string): string => format(value, { dateStyle: 'medium', timeStyle: 'short' });

export const hourNow = (): number =>
  Number(format(new Date().toISOString(), { hour: 'numeric', hourCycle: 'h23' }, 'en'));

/** The `YYYY-MM-DD` that many days or months later. */
export function shifted(from: string, { days = 0, months = 0 }): string {
  const date = new Date(from);
  date.setUTCMonth(date.getUTCMonth() + months, date.getUTCDate() + days);
  return date.toISOString().slice(0, 10);
}

export function size(bytes: number): string {
  const [unit, scale] = bytes >= 1e6 ? ['megabyte', 1e6] : bytes >= 1e3 ? ['kilobyte', 1e3] : ['byte', 1];
  return (bytes / scale).toLocaleString(locale.tag, {
    style: 'unit',
    unit,
    unitDisplay: unit === 'byte' ? 'narrow' : 'short',
    maximumFractionDigits: 1,
  });
}
