import { clip, oneLine } from '../base/text.js';
import type { Terms } from './query-terms.js';
import { hasUnspacedScript, lettersOf, tokenize } from './tokenizer.js';

const SENTENCE =
  /[^\n.!?。！？；]*(?:[.!?](?![\s"')\]]|$)[^\n.!?。！？；]*)*(?:[.!?。！？；]+["'”’)\]」]*\s*|\n+|$)/g;

const READ_CHARS = 12_000;
const SOUGHT_TERMS = 8;
const PLACES_A_TERM = 32;
const NEAR_CHARS = 300;
/** What a stretch is worth that breaks off in a matching sentence, whose point is often at its end. */
const UNFINISHED = 0.7;

/** Sentences and lines, which join back into exactly the text. */
export function sentences(text: string): string[] {
  return text.match(SENTENCE)?.filter((sentence) => sentence !== '') ?? [];
}

/** Matches at most `max` characters at a time, and ends between words if it can. */
export const cutter = (max: number): RegExp =>
  new RegExp(`[\\s\\S]{${max >> 1},${max - 1}}[\\s,，、]|[\\s\\S]{1,${max}}`, 'gu');

function pieces(text: string, max: number): string[] {
  const cut = cutter(max);
  return sentences(text).flatMap((sentence) =>
    sentence.length <= max ? [sentence] : (sentence.match(cut) ?? []),
  );
}

/** Stretches of whole sentences, short enough for one detail to stand out in an embedding. */
export function passages(text: string): string[] {
  const max = hasUnspacedScript(text) ? 240 : 480;
  const found = [''];
  for (const piece of pieces(text, max)) {
    const last = found.at(-1) ?? '';
    const breaks = last.length + piece.length > max || (last.length > max / 2 && last.endsWith('\n\n'));
    if (breaks) found.push(piece);
    else found[found.length - 1] = last + piece;
  }
  return found.map((passage) => passage.trim()).filter((passage) => passage !== '');
}

/** Where the term is written, as far as its letters tell without tokenising: the first few places. */
function placesOf(text: string, term: string): number[] {
  const letters = lettersOf(term).replace(/[\^$\\.*+?()[\]{}|]/g, '\\$&');
  const places: number[] = [];
  for (const { index } of text.matchAll(new RegExp(letters, 'gi')))
    if (places.push(index) === PLACES_A_TERM) break;
  return places;
}

/** The pages around the place where the rarer terms meet. */
function bestPages(text: string, terms: Terms): string {
  const sought = [...terms].sort((a, b) => b[1] - a[1] || b[0].length - a[0].length).slice(0, SOUGHT_TERMS);
  const found = sought.map(([term, weight]) => ({ weight, places: placesOf(text, term) }));
  let best = { score: 0, at: 0 };
  for (const at of found.flatMap(({ places }) => places)) {
    const near = found.filter(({ places }) => places.some((other) => Math.abs(other - at) < NEAR_CHARS));
    const score = near.reduce((sum, { weight, places }) => sum + weight / Math.sqrt(places.length), 0);
    if (score > best.score) best = { score, at };
  }
  const from = Math.max(0, best.at - READ_CHARS / 2);
  return `${from > 0 ? '…' : ''}${text.slice(from, from + READ_CHARS).toWellFormed()}`;
}

const pagesByQuery = new WeakMap<Terms, Map<string, string>>();

/** All that a query reads of a text. A very long one is looked through once, for its best pages. */
export function pagesFor(text: string, terms: Terms): string {
  if (text.length <= 2 * READ_CHARS) return text;
  const known = pagesByQuery.get(terms) ?? new Map<string, string>();
  const pages = known.get(text) ?? bestPages(text, terms);
  pagesByQuery.set(terms, known.set(text, pages));
  return pages;
}

/** At most `max` characters of the text, from where it matches the terms best. */
export function bestStretch(whole: string, terms: Terms, max: number): string {
  if (whole.length <= max) return whole;
  const text = max < READ_CHARS ? pagesFor(whole, terms) : whole;
  const cut = cutter(Math.max(2, max >> 2));
  const parts = sentences(text).flatMap((sentence) => {
    const all = sentence.length <= max >> 1 ? [sentence] : (sentence.match(cut) ?? []);
    const found = all.map((piece) => tokenize(piece).filter((term) => terms.has(term)));
    const matches = found.some(({ length }) => length > 0);
    return all.map((piece, at) => ({
      piece,
      found: found[at] ?? [],
      goesOn: matches && at < all.length - 1,
    }));
  });
  let best = { score: -1, from: 0, to: 0 };
  for (let from = 0; from < parts.length; from++) {
    if (from > 0 && parts[from]?.found.length === 0) continue;
    const matched = new Set<string>();
    let [to, length] = [from, 0];
    for (let part = parts[to]; part && length + part.piece.length <= max; part = parts[++to]) {
      length += part.piece.length;
      for (const term of part.found) matched.add(term);
    }
    const weight = [...matched].reduce((sum, term) => sum + (terms.get(term) ?? 0), 0);
    const score = weight * (parts[to - 1]?.goesOn ? UNFINISHED : 1);
    if (score > best.score) best = { score, from, to };
  }
  const join = (from: number): string =>
    parts
      .slice(from, best.to)
      .map(({ piece }) => piece)
      .join('');
  let { from } = best;
  while (from > 0 && join(from - 1).length <= max - 2) from--;
  return clip(`${from > 0 ? '…' : ''}${join(from).trim()}${best.to < parts.length ? '…' : ''}`, max);
}

export function snippet(text: string, terms: Terms, max = 240): string {
  return oneLine(bestStretch(text, terms, max));
}
