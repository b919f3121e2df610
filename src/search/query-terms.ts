import { scan, words, wordTerms } from './tokenizer.js';

/** Terms and how much each counts. */
export type Terms = ReadonlyMap<string, number>;

/** A word of a query that carries meaning, and the index terms that stand for it. */
export interface QueryWord {
  written: string;
  terms: readonly string[];
}

const CHARACTER_WEIGHT = 0.5;
const PART_WEIGHT = 0.5;
/** For a pair of characters that holds a function word. */
const GLUE_WEIGHT = 0.2;
/** A word that is capitalised inside a sentence. */
const NAME = /(?<!(?:^|[.!?:"“\n]) {0,2}|\p{sc=Latin})\p{Lu}\p{Ll}+/gu;
const NAME_WEIGHT = 1.3;
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

const pairsOf = (characters: string[]): string[] =>
  characters.slice(1).map((next, i) => characters[i] + next);

function isFiller(word: string): boolean {
  const { stop_characters, stop_phrases } = words();
  return stop_phrases.has(word) || [...word].every((character) => stop_characters.has(character));
}

/** In parts, since Node copies the whole text for each segment that it finds. A part's last word is read again. */
function segments(characters: string[]): string[] {
  const [found, partChars]: [string[], number] = [[], 200];
  for (let at = 0; at < characters.length; ) {
    const part = characters.slice(at, at + partChars).join('');
    const words = Array.from(segmenter.segment(part), ({ segment }) => segment);
    if (at + partChars < characters.length && words.length > 1) words.pop();
    found.push(...words);
    at += [...words.join('')].length;
  }
  return found;
}

/** A query is never syntax: every character is text to look for, or is ignored. */
export function queryTerms(query: string): Terms {
  const [terms, names] = [new Map<string, number>(), new Set(query.match(NAME))];
  const add = (term: string, weight: number): void =>
    void terms.set(term, Math.max(weight, terms.get(term) ?? 0));
  scan(
    query,
    (written) => {
      const weight = names.has(written) ? NAME_WEIGHT : 1;
      for (const [index, term] of wordTerms(written).entries()) add(term, index === 0 ? weight : PART_WEIGHT);
    },
    (characters) => {
      const filler = segments(characters).flatMap((word) => [...word].map(() => isFiller(word)));
      const onlyFiller = !filler.includes(false);
      for (const [i, pair] of pairsOf(characters).entries()) {
        if (!(filler[i] && filler[i + 1]) || onlyFiller)
          add(pair, filler[i] || filler[i + 1] ? GLUE_WEIGHT : 1);
      }
      for (const [i, character] of characters.entries())
        if (!filler[i]) add(character, characters.length === 1 ? 1 : CHARACTER_WEIGHT);
    },
  );
  return terms;
}

/**
 * The query's meaningful words, each once. The dictionary splits a name that it does not know, so two single
 * characters are one word if `isKnown` says so.
 */
export function queryWords(query: string, isKnown: (pair: string) => boolean = () => false): QueryWord[] {
  const found = new Map<string, QueryWord>();
  scan(
    query,
    (written) => {
      const [term] = wordTerms(written);
      if (term !== undefined && !found.has(term)) found.set(term, { written, terms: [term] });
    },
    (characters) => {
      const parts = segments(characters);
      const isLoose = (part = ''): boolean =>
        part.length === 1 && !isFiller(part) && !words().framing.has(part);
      for (let at = 0; at < parts.length; at++) {
        const coined =
          isLoose(parts[at]) && isLoose(parts[at + 1]) && isKnown(`${parts[at]}${parts[at + 1]}`);
        const written = coined ? `${parts[at]}${parts[++at]}` : (parts[at] ?? '');
        const pairs = pairsOf([...written]);
        if (!isFiller(written)) found.set(written, { written, terms: pairs.length > 0 ? pairs : [written] });
      }
    },
  );
  return [...found.values()];
}
