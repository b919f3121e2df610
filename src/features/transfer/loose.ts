import { isObject, tryParseJson } from '../../base/json.js';

// Other apps change their formats without notice, so a value of the wrong type reads as an absent one.

export type Loose = Readonly<Record<string, unknown>>;

export const object = (value: unknown): Loose => (isObject(value) ? value : {});
export const array = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const objects = (value: unknown): Loose[] => array(value).filter(isObject);

/** Text that is not empty, or a number as text. */
export function string(value: unknown): string | undefined {
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** A list of texts, also when it is a single one. */
export const strings = (value: unknown): string[] => [value].flat().flatMap((item) => string(item) ?? []);

/** The value itself, or what it holds if it is JSON in a string. */
export const unpacked = (value: unknown): unknown =>
  typeof value === 'string' ? tryParseJson(value) : value;

export const isSet = (value: unknown): boolean => /^(true|1|yes)$/i.test(String(value));

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = String(keyOf(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
