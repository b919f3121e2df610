// What a prompt asks and what a reply reports, in their own words. Code, quotations and tables are left out.
import { z } from 'zod';
import { clip, oneLine } from '../../base/text.js';
import { predict, trainedModel } from '../../search/classifiers/model.js';
import { ngramsOf } from '../../search/classifiers/ngrams.js';
import { roughVector } from '../../search/classifiers/word-vectors.js';
import { sentences } from '../../search/passages.js';
import { hasUnspacedScript, tokenize } from '../../search/tokenizer.js';
import { dataFile } from '../../vault/data-file.js';
import { proseOf } from '../../vault/markdown.js';

export const PARTS = ['asked', 'done', 'unfinished', 'files'] as const;

const labels = z.record(z.enum(['title', ...PARTS]), z.string());
const anyOf = z.array(z.string()).transform((list) => new RegExp(list.join('|'), 'i'));

export const wording = dataFile(
  'handoff.yaml',
  z.object({
    labels: z.object({ en: labels, zh: labels }),
    unfinished: anyOf,
    finished: anyOf,
    contrast: anyOf,
    asides: anyOf,
    resumes: anyOf,
  }),
);

const READ_CHARS = 20_000;
const RESUMING_CHARS = 80;
const BULLET = /^\s*(?:[-*+•]|\d+[.)、])\s*/;

export const isResuming = (prompt: string): boolean =>
  prompt.length <= RESUMING_CHARS && wording().resumes.test(prompt.trim());

/** A Chinese character says, and costs, about as much as two or three letters. */
export const shortened = (text: string, chars: number): string =>
  clip(oneLine(text), hasUnspacedScript(text) ? chars / 2 : chars);

const linesOf = (text: string): string[] =>
  proseOf(text.slice(0, READ_CHARS))
    .replaceAll('**', '')
    .split('\n')
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !line.trimStart().startsWith('|'));

/** A long prompt has its point at the start or the end, and what was pasted in between. */
export function requestIn(prompt: string): string {
  const lines = linesOf(prompt);
  const whole = oneLine(lines.join(' '));
  if (lines.length < 3 || shortened(whole, 240) === whole) return shortened(whole, 240);
  return `${shortened(lines[0] ?? '', 140)} … ${shortened(lines.at(-1) ?? '', 100)}`;
}

/** With a telltale word the classifier need be less sure, and in a heading it has no say. */
function isOpen(text: string, isHeading = false): boolean {
  const { unfinished, finished } = wording();
  const { left = 0 } = predict(trainedModel('report'), ngramsOf(text), roughVector(text));
  return !finished.test(text) && (unfinished.test(text) ? isHeading || left > 0.05 : left > 0.7);
}

export function reportIn(reply: string): { done: string[]; unfinished: string[] } {
  const { contrast, asides } = wording();
  const [done, unfinished]: [string[], string[]] = [[], []];
  let listsOpen = false;
  for (const line of linesOf(reply)) {
    const isItem = BULLET.test(line);
    const text = line
      .replace(BULLET, '')
      .replace(/^#+\s*/, '')
      .trim();
    if (isItem && listsOpen) {
      unfinished.push(text);
      continue;
    }
    const said = sentences(text).map((sentence) => sentence.trim());
    const heads = line.startsWith('#') || (!isItem && /[:：]$/.test(text));
    if (!isItem) listsOpen = heads && isOpen(said.at(-1) ?? '', true);
    // A heading of a few words says nothing by itself.
    if (heads && tokenize(said.at(-1) ?? '').length < 4) said.pop();
    for (const sentence of said.filter((one) => isOpen(one) || !asides.test(one))) {
      const clauses = sentence.split(contrast);
      for (const clause of clauses.some((one) => isOpen(one)) ? clauses : [sentence])
        (isOpen(clause) ? unfinished : done).push(clause);
    }
  }
  return { done, unfinished };
}

/** Whether a text speaks of at least half of what an unfinished item names. */
export function takesUp(text: string, item: string): boolean {
  const named = new Set(tokenize(item.replace(new RegExp(wording().unfinished, 'gi'), ' ')));
  const said = new Set(tokenize(text));
  return named.size > 0 && 2 * [...named].filter((term) => said.has(term)).length >= named.size;
}
