import { z } from 'zod';
import { KIND_NAMES } from '../vault/kinds.js';

// Pieces of input that several operations share.

export const MAX_CONTENT_CHARS = 1_000_000;

export const content = z.string().max(MAX_CONTENT_CHARS);
export const title = z.string().max(1000);
export const identifier = z.string().min(1).max(4096);
export const query = z.string().max(100_000);
export const kind = z.enum(KIND_NAMES);
export const noteKind = z.enum(['memory', 'user', 'project', 'key', 'daily']);

/** A whole number, also when it comes as a string. */
export function count(min: number, max: number): z.ZodPreprocess<z.ZodNumber, number> {
  return z.preprocess(
    (value: number) => (/^\d+$/.test(String(value)) ? Number(value) : value),
    z.number().int().min(min).max(max),
  );
}

/** A list, also when it comes as one string with commas. */
export function several<T extends z.ZodType>(
  item: T,
  max = 1000,
): z.ZodPreprocess<z.ZodArray<T>, z.input<T>[] | string> {
  const split = (value: z.input<T>[] | string): unknown =>
    typeof value === 'string'
      ? value
          .split(/[,，;；|\n]/)
          .map((part) => part.trim())
          .filter(Boolean)
      : value;
  return z.preprocess(split, z.array(item).max(max));
}

export const cues = several(z.string().trim().min(1).max(200), 32);

/** A branch's name may hold any sign that `several` splits at, so a string is split at commas alone. */
export const branches = z
  .preprocess(
    (value: string[] | string) => (typeof value === 'string' ? (value.match(/[^,，\s]+/g) ?? []) : value),
    z.array(z.string().trim().min(1).max(250)).max(100),
  )
  .describe('Only on these git branches');
