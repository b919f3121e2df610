import { clip, oneLine } from '../base/text.js';
import type { Terms } from './query-terms.js';
import { hasUnspacedScript, tokenize } from './tokenizer.js';

const SENTENCE =
  /[^\n.!?。！？；]*(?:[.!?](?![\s"')\]]|$)[^\n.!?。！？；]*)*(?:[.!?。！？；]+["'”’)\]」]*\s*|\n+|$)/g;

/** Sentences and lines, which join back into exactly the text. */
export function sentences(text: string): string[] {
  return text.match(SENTENCE)?.filter((sentence) => sentence !== '') ?? [];
}

function pieces(text: string, max: number): string[] {
  const cut = new RegExp(`[\\s\\S]{${max >> 1},${max - 1}}[\\s,，、]|[\\s\\S]{1,${max}}`, 'gu');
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

/** At most `max` characters of the text, from where it matches the terms best. */
export function bestStretch(text: string, terms: Terms, max: number): string {
  if (text.length <= max) return text;
  const parts = pieces(text, max >> 1).map((piece) => ({
    piece,
    found: tokenize(piece).filter((term) => terms.has(term)),
  }));
  let best = { score: -1, from: 0, to: 0 };
  for (let from = 0; from < parts.length; from++) {
    if (from > 0 && parts[from]?.found.length === 0) continue;
    const matched = new Set<string>();
    let [to, length] = [from, 0];
    for (let part = parts[to]; part && length + part.piece.length <= max; part = parts[++to]) {
      length += part.piece.length;
      for (const term of part.found) matched.add(term);
    }
    const score = [...matched].reduce((sum, term) => sum + (terms.get(term) ?? 0), 0);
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
