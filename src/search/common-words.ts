// How common a word is in its language at large. A small vault cannot tell "work" from "Marta"; this can.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { placeIn } from '../base/name-table.js';
import { PACKAGE_ROOT } from '../base/places.js';
import { builtTable } from './built-table.js';
import { constant } from './weights.js';

/** A language is known by this many of its most frequent words. */
export const TELLTALE_WORDS = 300;
const RANKS_A_NUMBER = 200;
const HAN = /^\p{sc=Han}/u;
const HANGUL = /^\p{sc=Hangul}/u;

/** A folded word's place in a list of the most frequent, from 1. `scripts/build-word-ranks.js` writes them. */
function rankIn(list: string, word: string): number | undefined {
  const place = placeIn(builtTable(`word-ranks/${list}`), word);
  return place === undefined ? undefined : place + 1;
}

let languages: string[] | undefined;

/** The language of some folded words, Chinese ones aside: the one with most of them among its commonest. English in doubt. */
export function languageOf(folded: readonly string[]): string {
  const words = folded.filter((word) => !HAN.test(word) && /\p{L}/u.test(word));
  const english = words.map((word) => rankIn('english', word));
  if (english.every(Boolean)) return 'english';
  languages ??= readFileSync(join(PACKAGE_ROOT, 'dist/word-ranks/languages.txt'), 'utf8').split('\n');
  const score = (ranks: (number | undefined)[]): number =>
    ranks.reduce((sum: number, rank) => sum + (rank && rank <= TELLTALE_WORDS ? 1 + 1 / (9 + rank) : 0), 0);
  const scored = languages.map((language) => ({
    language,
    score: score(words.map((word) => rankIn(`${language}-telltales`, word))),
  }));
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best && best.score > score(english) + 0.5 ? best.language : 'english';
}

/** A folded word's place among the most frequent of its language. `undefined` for one that is not among them. */
export function rankOf(word: string, language: string): number | undefined {
  // The lists have no numbers. The smaller one is, the commoner.
  if (/^\d+$/.test(word)) return RANKS_A_NUMBER * (Number(word) + 1);
  if (!HANGUL.test(word)) return rankIn(HAN.test(word) ? 'chinese' : language, word);
  // A Korean word is as common as it is without its particles.
  const stems = [word, word.slice(0, -1), word.slice(0, -2)].filter(
    (stem) => stem === word || stem.length > 1,
  );
  const ranks = stems.flatMap((stem) => rankIn('korean', stem) ?? []);
  return ranks.length > 0 ? Math.min(...ranks) : undefined;
}

/** Whether a folded word is missing from the list of its language, or is in the English one with a capital. */
export function mayBeName(word: string): boolean {
  return rankOf(word, 'english') === undefined || rankIn('capitalised', word) !== undefined;
}

/** How much a word of this rank says: 1 for a name or a term of art, and little for "get". */
export function rarityOf(rank: number | undefined): number {
  const [common, rare] = [constant('common_rank'), constant('rare_rank')];
  const rarity = Math.log((rank ?? rare) / common) / Math.log(rare / common);
  return Math.min(1, Math.max(constant('least_rarity'), rarity));
}
