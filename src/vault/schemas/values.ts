import { z } from 'zod';
import { messageOf } from '../../base/errors.js';
import { isObject } from '../../base/json.js';
import { type Moment, parseMoment, startOf } from '../dates.js';
import { normalKey } from '../front-matter.js';
import { parseLink } from '../links.js';

// Readers for values as people type them. Empty values never reach them: those count as absent.

const YES = /^(true|yes|y|on|1|是|开|对)$/i;
const NO = /^(false|no|n|off|0|否|关|不)$/i;

export const text = z.preprocess(
  (value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : value),
  z.string({ error: 'Expected text. Put it in quotes.' }).trim(),
);

export const word = text.transform((value) => value.toLowerCase());

export const flag = z.preprocess(
  (value) => (YES.test(String(value).trim()) ? true : NO.test(String(value).trim()) ? false : value),
  z.boolean({ error: 'Expected true or false.' }),
);

export function numeric(schema: z.ZodNumber = z.number()): z.ZodPreprocess<z.ZodNumber> {
  return z.preprocess((value) => (typeof value === 'string' && value.trim() ? Number(value) : value), schema);
}

export function choice<const T extends readonly [string, ...string[]]>(options: T): z.ZodType<T[number]> {
  return z.preprocess(
    (value) => normalKey(String(value).normalize('NFKC')),
    z.enum(options, { error: `Expected one of: ${options.join(', ')}.` }),
  );
}

/** Unquoted, YAML reads `[[Note]]` as a list in a list. */
function unnested(value: unknown): unknown {
  const inner = Array.isArray(value) && value.length === 1 ? value[0] : undefined;
  return Array.isArray(inner) && inner.length === 1 && !Array.isArray(inner[0]) ? `[[${inner[0]}]]` : value;
}

function items(value: unknown): unknown[] {
  const given = unnested(value);
  if (Array.isArray(given)) return given.map(unnested).filter((item) => item !== null && item !== '');
  if (typeof given !== 'string') return [given];
  return (given.match(/(?:\[\[.{0,1000}?\]\]|[^,，、;；\n])+/g) ?? []).filter((item) => item.trim() !== '');
}

/** A YAML list, one item, or one string with commas between the items. */
export function listOf<T>(item: z.ZodType<T>): z.ZodDefault<z.ZodType<T[]>> {
  const list: z.ZodType<T[]> = z.preprocess(items, z.array(item));
  return list.default(() => []);
}

/** A value that an editor may have written as a list, as Obsidian does for a property of that type. */
export function single<T>(item: z.ZodType<T>): z.ZodType<T | undefined> {
  return z
    .preprocess(
      (value) => (Array.isArray(value) ? items(value) : [value]),
      z.array(item).max(1, 'Expected one value, and this lists several. Keep one.'),
    )
    .transform(([only]) => only);
}

export const list = listOf(text);
export const link = z.preprocess(unnested, text).transform(parseLink);
export const links = listOf(link);

/** Drops empty values and evens out the spelling of keys. */
export function tidyKeys(value: unknown): unknown {
  if (!isObject(value)) return value;
  const filled = Object.entries(value).filter(([, inner]) => inner !== null && inner !== '');
  return Object.fromEntries(filled.map(([key, inner]) => [normalKey(key), inner]));
}

/** A nested mapping, read as leniently as the top level. */
export function mapping<S extends z.ZodRawShape>(shape: S): z.ZodPreprocess<z.ZodObject<S>> {
  return z.preprocess(tidyKeys, z.object(shape, { error: 'Expected keys and values.' }));
}

/** The readers that depend on the vault's time zone. */
export interface Calendar {
  moment: z.ZodType<Moment>;
  /** `YYYY-MM-DD`. */
  day: z.ZodType<string>;
  /** ISO 8601 with an offset. A bare day means its start. */
  time: z.ZodType<string>;
}

export function calendarIn(zone: string): Calendar {
  const moment = z.preprocess(unnested, text).transform((written, context) => {
    try {
      return parseMoment(written.replace(/^\[\[(.*)\]\]$/, '$1'), zone);
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
      return z.NEVER;
    }
  });
  return {
    moment,
    day: moment.transform(({ day }) => day),
    time: moment.transform((value) => startOf(value, zone)),
  };
}
