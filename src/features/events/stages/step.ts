import { z } from 'zod';
import { clip } from '../../../base/text.js';
import type { Line } from '../lines.js';
import type { Stage } from '../performers.js';
import { fault, type Prompts } from './prompts.js';

export interface Verdict {
  /** What is wrong with the answer. */
  faults: string[];
  /** Takes the answer. Given along with faults, it makes the best of one that repair has not improved. */
  accept?: () => void;
}

/** One decision of the pipeline. A chat model, an agent or the extractive rules can make it. */
export interface Step {
  stage: Stage;
  prompts: Prompts;
  instructions: string;
  /** What a model or agent is shown. */
  input(): Record<string, unknown>;
  /** What a model is held to where it can be. `judge` takes more than this. */
  shape(): z.ZodType;
  /** `by` is the name of whoever answered. */
  judge(answer: unknown, by: string): Verdict;
  extract(): void | Promise<void>;
}

const MIN_SHOWN_CHARS = 200;

/** A long text keeps its beginning and its end. */
export function shortened(text: string, max: number): string {
  if (text.length <= max) return text;
  return `${clip(text, Math.ceil(max * 0.7))}\n${text.slice(-Math.floor(max * 0.3)).toWellFormed()}`;
}

/** How long each text may be, so that together they fit and only the longest are cut. */
export function allowance(lines: readonly Line[], totalChars: number): number {
  const lengths = lines.flatMap(({ text, images }) => [text, ...images]).map(({ length }) => length);
  let left = totalChars;
  for (const [at, length] of lengths.sort((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - at));
    if (length > share) return Math.max(MIN_SHOWN_CHARS, share);
    left -= length;
  }
  return totalChars;
}

export function shown({ message, text, images, day, game }: Line, maxChars: number): Record<string, unknown> {
  const unread = (message.attachments ?? []).filter(({ transcription }) => !transcription).length;
  return {
    speaker: message.speaker,
    role: message.role,
    date: day,
    text: shortened(text, maxChars),
    ...(game && { make_believe_not_real_life: true }),
    ...(images.length > 0 && { images: images.map((image) => shortened(image, maxChars)) }),
    ...(unread > 0 && { unread_files: unread }),
  };
}

/** Models often leave an empty list out, or quote its numbers. */
export const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z
    .array(item)
    .nullish()
    .transform((list) => list ?? []);
export const numbers = listOf(z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]));

/** For a shape: some of the numbers from 1 to `count`. */
export const numbersUpTo = (count: number): z.ZodArray => z.array(z.int().min(1).max(count)).max(count);

export function misshapen(prompts: Prompts, { issues }: z.ZodError): Verdict {
  const causes = issues.slice(0, 3).map(({ path, message }) => `${path.join('.') || 'answer'}: ${message}`);
  return { faults: fault(prompts, 'shape', causes) };
}

export const repeated = <T>(items: readonly T[]): T[] =>
  items.filter((item, at) => items.indexOf(item) !== at);

/** What keeps the numbers from being among 1 to `count`, each once at most. */
export function partitionFaults(prompts: Prompts, used: readonly number[], count: number): string[] {
  const strangers = used.filter((n) => !Number.isInteger(n) || n < 1 || n > count);
  return [...fault(prompts, 'twice', repeated(used)), ...fault(prompts, 'unknown', strangers)];
}

/**
 * Adds each number up to `count` that is not `used` to the group that has the nearest one before it, or else to the
 * first, and returns those numbers. Small models leave messages out however often they are told.
 */
export function placeMissing(
  groups: readonly { messages: number[] }[],
  used: readonly number[],
  count: number,
): number[] {
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((n) => !used.includes(n));
  for (const n of missing) {
    const latest = ({ messages }: { messages: number[] }): number =>
      Math.max(0, ...messages.filter((other) => other < n));
    groups.toSorted((a, b) => latest(b) - latest(a))[0]?.messages.push(n);
  }
  return missing;
}

export const numbered = (lines: readonly Line[], picks: readonly number[]): Line[] =>
  lines.filter((_, at) => picks.includes(at + 1));
