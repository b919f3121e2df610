// Which of a query's words a text holds, and how much that says. Every figure means the same in a vault of any size.
import { languageOf, rankOf, rarityOf } from './common-words.js';
import { mostlyCjk } from './languages.js';
import { type QueryWord, queryWords } from './query-terms.js';
import type { SearchIndex } from './search-index.js';
import { inflected, mistyped, unswapped } from './spelling.js';
import { fold, scan, words, wordTerms } from './tokenizer.js';
import { constant } from './weights.js';

/** A word that a memory would have to account for. */
export interface Subject extends QueryWord {
  /** How much it says, from 0 to 1, going by its language at large. */
  rarity: number;
  /** The same, lessened as far as this vault is full of it. */
  weight: number;
  /** Terms of the vault that may be this word, spelt or inflected otherwise. */
  variants: readonly string[];
}

export interface WordMatch {
  /** The share of the words that it holds, the weightier counting more. */
  coverage: number;
  /** How much those say together, levelling off towards 1. */
  surprise: number;
  /** How much those that it lacks say, on a logarithmic scale. */
  missing: number;
  /** The words that it holds whole. */
  held: Subject[];
  /** For each word, how far it holds it, from 0 to 1. */
  degrees: ReadonlyMap<Subject, number>;
}

const MAX_RESPELT = 8;
const SLIP_LETTERS = 2;
const MAX_VARIANTS = 6;
/** In a language without a list of stop words here, this many of the commonest words stand for one. */
const FUNCTION_WORDS = 120;
/** A small vault says little about how rare a word is, so it is counted as if it had this many more texts. */
const PRIOR_TEXTS = 100;
const SPACED_LETTERS = /^[^\p{N}\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+$/u;

let framingTerms: Set<string> | undefined;

/** A text's words, less those that only frame a request. */
export function subjectWords(text: string, isKnown?: (pair: string) => boolean): QueryWord[] {
  framingTerms ??= new Set([...words().framing].flatMap((word) => wordTerms(word)));
  const { framing, stop_characters } = words();
  const bare = (written: string): string =>
    [...written].filter((character) => !stop_characters.has(character)).join('');
  return queryWords(text, isKnown).filter(
    ({ written, terms }) =>
      !framing.has(written) && !framing.has(bare(written)) && !framingTerms?.has(terms[0] ?? ''),
  );
}

/** A small number, a lone character, or one that the dictionary has joined to a function word. */
function isSlight(word: string, rank: number | undefined): boolean {
  const { framing, stop_characters } = words();
  const own = [...word].filter((one) => rank || !(framing.has(one) || stop_characters.has(one)));
  return own.length <= 1 || /^(\d{1,3}|[一二两三四五六七八九十百千万几]+[个份条段篇次天]?)$/.test(word);
}

function languageIn(text: string): string {
  const all: string[] = [];
  scan(
    text,
    (written) => all.push(fold(written)),
    (characters) => all.push(characters.join('')),
  );
  return languageOf(all);
}

/** The text's language, if it is one whose wording and function words are known here. */
export function knownLanguage(text: string): 'english' | 'chinese' | undefined {
  if (mostlyCjk(text)) return /[\p{sc=Hangul}\p{sc=Hiragana}]/u.test(text) ? undefined : 'chinese';
  return /[a-z]/i.test(text) && languageIn(text) === 'english' ? 'english' : undefined;
}

/** The words of a query, weighed. A word that neither its language nor the vault knows is looked for by its spelling. */
export function subjectsIn({ records, messages }: SearchIndex, text: string): Subject[] {
  const frequency = (term: string): number => records.frequency(term) + messages.frequency(term);
  const language = languageIn(text);
  const size = records.size + messages.size + PRIOR_TEXTS;
  let respelt = 0;
  return subjectWords(text, (pair) => frequency(pair) > 0).flatMap((word): Subject[] => {
    const [folded, term = ''] = [fold(word.written), ...word.terms];
    const [rank, spaced] = [rankOf(folded, language), SPACED_LETTERS.test(term)];
    if (language !== 'english' && rank && rank <= FUNCTION_WORDS && !/\p{sc=Han}/u.test(folded)) return [];
    const doubtful = spaced && (language !== 'english' || (!rank && frequency(term) === 0));
    // The stemmer knows English endings: "Callum" is no form of "call".
    const alike = (other: string): boolean =>
      other !== term &&
      (mistyped(term, other) ||
        (inflected(term, other) && (language !== 'english' || !rankOf(other, language))));
    const respellings = (): string[] => [
      ...[records, messages].flatMap((index) => index.termsLike(term, alike)),
      ...unswapped(folded)
        .flatMap((other) => wordTerms(other))
        .filter((other) => other !== term && frequency(other) > 0),
    ];
    const variants =
      doubtful && respelt++ < MAX_RESPELT ? [...new Set(respellings())].slice(0, MAX_VARIANTS) : [];
    // Too short to be a name, and no word of the language or the vault: a slip.
    if (spaced && !rank && folded.length <= SLIP_LETTERS && frequency(term) === 0 && /^[a-z]+$/.test(folded))
      return [];
    const count = Math.max(1, Math.min(...word.terms.map(frequency)), ...variants.map(frequency));
    const rarity = rarityOf(rank) * (isSlight(folded, rank) ? constant('slight_word') : 1);
    return [
      {
        ...word,
        variants,
        rarity,
        weight: rarity * Math.sqrt(Math.log((1 + size) / count) / Math.log(size)),
      },
    ];
  });
}

export const weightOf = (subjects: readonly Subject[]): number =>
  subjects.reduce((sum, { weight }) => sum + weight, 0);

export const heldWeight = (subjects: readonly Subject[], { degrees }: WordMatch): number =>
  subjects.reduce((sum, subject) => sum + subject.weight * (degrees.get(subject) ?? 0), 0);

function degreeOf({ written, terms, variants }: Subject, holds: (term: string) => boolean): number {
  if (terms.every(holds) || variants.some(holds)) return 1;
  // A Korean word carries its particles and endings behind it.
  if (/^\p{sc=Hangul}/u.test(written) && holds(terms[0] ?? '')) return 1;
  const characters = /^[\p{sc=Han}\p{sc=Hangul}]{2,}$/u.test(written) ? [...written] : [];
  return (constant('shared_characters') * characters.filter(holds).length) / Math.max(1, characters.length);
}

/** Every word counts as held to the degree `implied` at least. */
export function matchWords(
  subjects: readonly Subject[],
  holds: (term: string) => boolean,
  implied = 0,
): WordMatch {
  const degrees = subjects.map((subject) => Math.max(implied, degreeOf(subject, holds)));
  const found = subjects.reduce((sum, { weight }, at) => sum + weight * (degrees[at] ?? 0), 0);
  const levelled = (weight: number): number => 1 - Math.exp(-weight / constant('telling_weight'));
  const total = weightOf(subjects);
  return {
    coverage: total && found / total,
    surprise: levelled(found),
    missing: Math.log1p((total - found) / constant('telling_weight')),
    held: subjects.filter((_, at) => degrees[at] === 1),
    degrees: new Map(subjects.map((subject, at) => [subject, degrees[at] ?? 0])),
  };
}
