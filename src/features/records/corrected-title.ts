import { diffArrays } from 'diff';
import { titleFrom } from './wording.js';

const PATIENCE_MS = 200;

/** Chinese by the character, since a correction moves the edges of its words. */
const piecesOf = (text: string): string[] => text.match(/(?:(?!\p{sc=Han})[\p{L}\p{N}])+|./gsu) ?? [];
const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
const joined = (text: string): string => `\0${piecesOf(text.toLowerCase()).join('\0')}\0`;
const holds = (text: string, words: string): boolean => joined(text).includes(joined(words));

interface Correction {
  at: number;
  old: string;
  fresh: string;
}

function correctionsOf(before: string, after: string): Correction[] | undefined {
  const changes = diffArrays(piecesOf(before), piecesOf(after), { timeout: PATIENCE_MS });
  const corrections: Correction[] = [];
  let at = 0;
  for (const { value, added, removed } of changes ?? []) {
    const [text, last] = [value.join(''), corrections.at(-1)];
    if (added && last && last.at + last.old.length === at) last.fresh += text;
    else if (added || removed) corrections.push({ at, old: removed ? text : '', fresh: added ? text : '' });
    if (!added) at += text.length;
  }
  return changes && corrections;
}

/** A title that was made from a text, with that text's corrections carried into it. */
export function correctedTitle(title: string, before: string, after: string): string {
  const corrections = correctionsOf(before, after);
  if (!corrections) return titleFrom(after);
  const bare = title.replace(/…$/, '');
  const start = before.toLowerCase().indexOf(bare.toLowerCase());
  if (start >= 0) {
    if (holds(after, bare)) return title;
    const end = start + bare.length;
    const within = corrections.filter(({ at, old }) => at < end && at + old.length >= start);
    const moved = (text: string, { at, old, fresh }: Correction): string =>
      text.slice(0, Math.max(0, at - start)) + fresh + text.slice(at - start + old.length);
    const next = within.reduceRight(moved, bare).trim();
    return hasWords(next) && next.length < 2 * title.length && !next.includes('\n')
      ? next + title.slice(bare.length)
      : titleFrom(after);
  }
  // A title in other words than the text's is outdated by the words that the text has lost.
  let next = title;
  for (const { old, fresh } of corrections) {
    if (!hasWords(old) || holds(after, old) || !holds(next, old)) continue;
    if (!hasWords(fresh) || !next.includes(old)) return titleFrom(after);
    next = next.replace(old, () => fresh);
  }
  const lost = (word: string): boolean => hasWords(word) && holds(before, word) && !holds(after, word);
  return piecesOf(next).some(lost) ? titleFrom(after) : next;
}
