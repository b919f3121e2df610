import type { View } from '../access/view.js';
import type { QueryWord } from '../search/query-terms.js';
import { fold, mentions, tokenize } from '../search/tokenizer.js';
import { worded } from '../search/wording.js';
import type { Candidate } from './candidate.js';
import type { Query } from './query.js';

/** How much of a query's subject a text holds. Every figure means the same in a small vault as in a large one. */
export interface WordMatch {
  /** The share of the query's words, the rarer counting more. People's names aside. */
  coverage: number;
  /** How many, levelling off towards 1. */
  count: number;
  /** How unlikely it is that any text of this vault would hold them all by chance, from 0 to 1. */
  surprise: number;
  /** It holds a word that the query writes as a name or an identifier. */
  proper: number;
}

export interface WordMatcher {
  /** Whether the query names someone whom the vault knows well. */
  namesSomeone: boolean;
  /** The share of the query's words that occur nowhere in the vault. */
  foreign: number;
  /** 0 up to a thousand texts, and 1 more for each tenfold. The best match by chance grows with it. */
  crowd: number;
  /** Every word counts as held to the degree `implied` at least. */
  match(text: string, implied: number): WordMatch;
}

/** A capitalised word is one of the vault's people once this share of the memories has it. */
const FAMILIAR_SHARE = 0.03;
const FAMILIAR_COUNT = 3;
/** A small vault says little about how rare a word is, so it is counted as if it had this many more texts. */
const PRIOR_TEXTS = 100;
const UNCROWDED_TEXTS = 1000;
/** Sharing one character of a Chinese word is a hint, not a match. */
const PARTIAL_MATCH = 0.5;

function introduces(text: string, name: string): boolean {
  const at = text.indexOf(name);
  return at !== -1 && worded('introduces', text.slice(Math.max(0, at - 4), at));
}

/** Two single characters that a candidate also has side by side are one word that the dictionary lacks. */
function withNamesJoined(words: readonly QueryWord[], pool: readonly Candidate[]): QueryWord[] {
  const joined: QueryWord[] = [];
  for (const word of words) {
    const pair = `${word.after}${word.written}`;
    const follows = word.after !== undefined && joined.at(-1)?.written === word.after;
    if (follows && pool.some(({ text }) => text.includes(pair)))
      joined.splice(-1, 1, { written: pair, terms: [pair] });
    else joined.push(word);
  }
  return joined;
}

export function wordMatcher(view: View, query: Query, pool: readonly Candidate[]): WordMatcher {
  const { records, messages } = view.index;
  const size = records.size + messages.size + PRIOR_TEXTS;
  const frequency = ({ terms }: QueryWord): number =>
    Math.min(...terms.map((term) => records.frequency(term) + messages.frequency(term)));
  const people = [...query.speakers, query.names.user, query.names.assistant].flatMap((name) =>
    name && mentions(query.folded, name) ? [fold(name)] : [],
  );
  /** Capitalised in the query and in the middle of a sentence somewhere; in Chinese, introduced as a name. */
  const isProper = ({ written }: QueryWord): boolean => {
    if (/^\p{sc=Han}{2,}$/u.test(written)) return pool.some(({ text }) => introduces(text, written));
    const inside = new RegExp(`[^\\s.!?:"“] *(?<![A-Za-z])${written.replace(/\W/g, '')}(?![a-z])`);
    // In a message typed all in capitals, they mark no name.
    const witnesses = [...(/[a-z]|\p{sc=Han}/u.test(query.text) ? [query] : []), ...pool];
    return /^[A-Z]|[a-z][A-Z]|[a-z]\d/.test(written) && witnesses.some(({ text }) => inside.test(text));
  };
  const isPerson = (word: QueryWord): boolean => {
    if (people.some((name) => mentions(name, word.written))) return true;
    const count = records.frequency(word.terms[0] ?? '');
    if (!/^[A-Z]/.test(word.written) || count < Math.max(FAMILIAR_COUNT, FAMILIAR_SHARE * records.size))
      return false;
    const lower = new RegExp(`\\b${word.written.toLowerCase().replace(/\W/g, '')}`);
    return pool.some(({ text }) => text.includes(word.written)) && !pool.some(({ text }) => lower.test(text));
  };
  const words = withNamesJoined(query.words, pool);
  const subjects = words.filter((word) => !isPerson(word));
  const weighted = (subjects.length > 0 ? subjects : words).map((word) => {
    const count = frequency(word);
    // A lone Chinese character is common in any vault, however seldom this one has it.
    const rarity = Math.log(size / Math.max(1, count)) * (word.written.length === 1 ? 0.5 : 1);
    return { word, count, rarity, proper: isProper(word) };
  });
  const total = weighted.reduce((sum, { rarity }) => sum + rarity, 0) || 1;

  return {
    namesSomeone: people.length > 0 || subjects.length < words.length,
    foreign: weighted.filter(({ count }) => count === 0).length / Math.max(1, weighted.length),
    crowd: Math.max(0, Math.log10(size / UNCROWDED_TEXTS)),
    match(text, implied) {
      const held = new Set(tokenize(text));
      const found = { rarity: 0, count: 0, proper: 0 };
      for (const { word, rarity, proper } of weighted) {
        const characters = /^\p{sc=Han}{2,}$/u.test(word.written) ? [...word.written] : [];
        const partly =
          characters.filter((character) => held.has(character)).length / Math.max(1, characters.length);
        const degree = word.terms.every((term) => held.has(term))
          ? 1
          : Math.max(implied, PARTIAL_MATCH * partly);
        found.rarity += degree * rarity;
        found.count += degree * (word.written.length === 1 ? 0.5 : 1);
        if (degree === 1 && proper) found.proper = 1;
      }
      return {
        coverage: found.rarity / total,
        count: 1 - 0.6 ** found.count,
        surprise: Math.min(1, found.rarity / (3 * Math.log(size))),
        proper: found.proper,
      };
    },
  };
}
