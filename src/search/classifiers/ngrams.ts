// A text as the classifiers read it. Case, apostrophes and most punctuation do not count, since people leave them out.
import { stem as stemOf } from 'porter2';
import { fold } from '../tokenizer.js';
import type { Features } from './model.js';

/** A word, a number or one Chinese character. */
export interface Token {
  term: string;
  start: number;
  end: number;
}

const TOKEN = /\p{sc=Han}|\d+(?:[.,:]\d+)*|(?:(?!\p{sc=Han})[\p{L}\p{M}])+(?:['’]\p{sc=Latin}+)?|[?？*]/gu;
const MAX_TOKENS = 200;
const REMEMBERED_WORDS = 30_000;
const LAST_ASCII = 127;

export const isHan = (text: string): boolean => /\p{sc=Han}/u.test(text);

/** Folding and stemming a word cost more than all else, and the same words keep coming. */
function remembering(compute: (word: string) => string): (word: string) => string {
  const known = new Map<string, string>();
  return (word) => {
    let result = known.get(word);
    if (result === undefined) {
      if (known.size === REMEMBERED_WORDS) known.clear();
      // A copy, since a slice would keep the whole text that it was cut from alive.
      const copy = Buffer.from(word).toString();
      result = compute(copy);
      known.set(copy, result);
    }
    return result;
  };
}

export const stem = remembering(stemOf);
const termOf = remembering((written) => (/^\d/.test(written) ? '0' : fold(written).replace(/['’]/, '')));

export function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: written, index: start }) => ({
    term: termOf(written),
    start,
    end: start + written.length,
  }));
}

/** As many of a text's terms as are read. */
export const termsOf = (text: string): string[] =>
  (text.match(TOKEN) ?? []).slice(0, MAX_TOKENS).map((written) => termOf(written));

export const isHanTerm = (term: string): boolean => term.charCodeAt(0) > LAST_ASCII && isHan(term);

/** Words and their stems, pairs, beginnings and endings, scaled so that a long text is no surer than a short one. */
export function ngramsOf(text: string, terms = termsOf(text)): Features {
  const padded = ['^', ...terms, '$'];
  const names = new Set([`#${Math.round(Math.log2(1 + terms.length))}`, padded.slice(0, 3).join(' ')]);
  for (const [at, term] of padded.entries()) {
    if (at > 0) names.add(`${padded[at - 1]} ${term}`);
    if (at === 0 || at > terms.length) continue;
    names.add(term);
    if (isHanTerm(term)) names.add(`${padded[at - 1]} ${term} ${padded[at + 1]}`);
    else if (term.length > 3)
      for (const part of [`${stem(term)}~`, `${term.slice(0, 4)}-`, `-${term.slice(-3)}`]) names.add(part);
  }
  const [features, value] = [new Map<string, number>(), names.size ** -0.25];
  for (const name of names) features.set(name, value);
  return features;
}

/** What stands on both sides of the gap before a token. */
export function gapFeatures(text: string, tokens: readonly Token[], at: number): Features {
  const run = (from: number, to: number): string =>
    tokens
      .slice(Math.max(0, at + from), at + to)
      .map(({ term }) => term)
      .join(' ');
  const between = text.slice(tokens[at - 1]?.end, tokens[at]?.start);
  const spaced = between !== '' && isHan(run(-1, 0)) && isHan(run(0, 1));
  const mark = spaced || /[,，;；—–]| - /.test(between) ? ',' : '_';
  const near = [
    `<${run(-1, 0)}`,
    `<${run(-2, 0)}`,
    `<<${run(-2, -1)}`,
    `<-${run(-1, 0).slice(-3)}`,
    `>${run(0, 1)}`,
    `>${run(0, 2)}`,
    `>${run(0, 3)}`,
    `>>${run(1, 2)}`,
    `>>${run(1, 3)}`,
    `=${run(-1, 1)}`,
  ];
  const opening = `^${run(-at, 1 - at)}`;
  const room = [`${mark}left ${Math.min(at, 6)}`, `${mark}right ${Math.min(tokens.length - at, 6)}`];
  const names = [mark, ...near, ...room, `${mark}>${run(0, 1)}`, ...(mark === ',' ? [opening] : [])];
  return new Map(names.map((name) => [name, 0.5]));
}
