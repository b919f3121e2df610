import { clip, oneLine } from '../../../base/text.js';
import { quotedSentences } from '../../../recall/frames.js';
import { sentences } from '../../../search/passages.js';
import { readMarkdown } from '../../../vault/markdown.js';
import type { Line } from '../lines.js';

/** One sentence of a line: the speaker's own, quoted by them, or read from an image. */
export interface Said {
  text: string;
  how: 'own' | 'quoted' | 'seen';
}

export const SENTENCE_CHARS = 400;
/** Of either end of a long message, which is where people type around what they paste. */
const READ_CHARS = 6000;
const LIST_MARK = /^[ \t]*(?:[#*-]+|\d+[.)、])[ \t]+(?=\S)/gm;
/** From this many lines of a program's output on, only the first and the last are read. */
const LOG_LINES = 8;
const LOG_START = /^\s*(?:\W{0,3}\d{1,4}[-/:.]\d|\[|at \S+.*\d|[A-Z]{4,}\b)/;
/** Prose has a smaller share of digits and signs. */
const LOG_SIGNS = 0.2;

const isLogged = (row: string): boolean =>
  LOG_START.test(row.slice(0, 200)) ||
  row.replace(/[\p{L}\s，。、,.'’]/gu, '').length > LOG_SIGNS * row.length;

function withoutLog(prose: string): string {
  const rows = prose.split('\n');
  // The items of a list are prose, whatever they hold.
  const logged = rows.map((row) => row.search(LIST_MARK) === -1 && isLogged(row));
  if (logged.filter(Boolean).length < LOG_LINES) return prose;
  const [first, last] = [logged.indexOf(true), rows.length - 1];
  return rows.filter((_, at) => !logged[at] || at === first || at === last).join('\n');
}

function ends(text: string): string {
  if (text.length <= 2 * READ_CHARS) return text;
  return `${text.slice(0, READ_CHARS)}\n${text.slice(-READ_CHARS)}`.toWellFormed();
}

/** "It's my birthday. 32." is one thought: a bare number stays with the sentence before it. */
function ownSentences(prose: string): string[] {
  const found: string[] = [];
  for (const sentence of sentences(ends(withoutLog(prose)).replace(LIST_MARK, ''))) {
    const bare = /\d/.test(sentence) && !/\p{L}/u.test(sentence);
    found.push(bare ? (found.pop() ?? '') + sentence : sentence);
  }
  return found;
}

/** Code, comments and the data of images are left out. */
export function saidIn({ text, images }: Line): Said[] {
  const tagged = (how: Said['how'], found: string[]): Said[] =>
    found.map((one) => ({ text: clip(oneLine(one), SENTENCE_CHARS), how }));
  const typed = readMarkdown(text).flatMap((stretch) => {
    if (stretch.kind === 'quotation') return tagged('quoted', quotedSentences(ends(stretch.text)));
    return stretch.kind === 'prose' ? tagged('own', ownSentences(stretch.text)) : [];
  });
  return [...typed, ...tagged('seen', images.flatMap(ownSentences))].filter((one) => one.text !== '');
}
