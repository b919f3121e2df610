// "Who earns more, Ana or Ben?" needs something on each, though the vault may be full of Ana.
import { mayBeName } from './common-words.js';
import type { KeywordIndex } from './keyword-index.js';
import type { Terms } from './query-terms.js';
import { fold } from './tokenizer.js';
import { matchWords, type Subject } from './word-match.js';
import { wordedSides } from './wording.js';

/** The words of each of the two things that a query sets side by side. Empty if it does not. */
export type Sides = readonly (readonly Subject[])[];

/** A side's hits come at least this often. */
const EVERY = 3;
/** By this much more of one side's words than of the other's, a text belongs to it. */
const LEAD = 0.5;

/** Whole clauses where the wording marks their start, and otherwise the names next to the "and". */
export function sidesIn(text: string, words: readonly Subject[]): Sides {
  const { before, marked, after = '' } = wordedSides(text) ?? {};
  const [left, right] = [fold(marked ?? before ?? ''), fold(after)];
  const own = (part: string, other: string): Subject[] =>
    words.filter(({ written }) => {
      const word = fold(written);
      return part.includes(word) && !other.includes(word);
    });
  const [first, second] = [own(left, right), own(right, left)];
  const named = (some: Subject[]): Subject[] => some.filter(({ written }) => mayBeName(fold(written)));
  const sides = marked ? [first, second] : [named(first.slice(-1)), named(second.slice(0, 1))];
  return sides.every(({ length }) => length > 0) ? sides : [];
}

const termsOf = (words: readonly Subject[]): string[] =>
  words.flatMap(({ terms, variants }) => [...terms, ...variants]);

/** For each side, the query without the other. */
export const termsBySide = (terms: Terms, sides: Sides): Terms[] =>
  sides.toReversed().map((other) => new Map([...terms].filter(([term]) => !termsOf(other).includes(term))));

/** The side that an item is about, or its speaker is on, unless that is both or neither. */
export function sideMatcher<T>(
  index: KeywordIndex<T>,
  sides: Sides,
): (item: T, speaker?: string) => number | undefined {
  const matchers = new Map(sides.flatMap(termsOf).map((term) => [term, index.matcher(new Map([[term, 1]]))]));
  return (item, speaker = '') => {
    if (sides.length === 0) return undefined;
    const spoken = sides.findIndex((words) => words.some(({ written }) => fold(written) === fold(speaker)));
    if (spoken !== -1) return spoken;
    const holds = (term: string): boolean => Boolean(matchers.get(term)?.match(item).score);
    const [first = 0, second = 0] = sides.map((words) => matchWords(words, holds).coverage);
    return Math.abs(first - second) < LEAD ? undefined : Number(second > first);
  };
}

interface Sided {
  side?: number | undefined;
}

export const hasBothSides = (hits: readonly Sided[]): boolean =>
  [0, 1].every((side) => hits.some((hit) => hit.side === side));

/** The same order, but that the best of a side move up when the other would crowd them out. */
export function withBothSides<T extends Sided>(ranked: readonly T[]): T[] {
  if (!hasBothSides(ranked)) return [...ranked];
  const [left, taken]: [T[], T[]] = [[...ranked], []];
  const count = (side: number): number => taken.filter((hit) => hit.side === side).length;
  while (left.length > 0) {
    const behind = [0, 1].filter(
      (side) => count(side) < count(1 - side) && EVERY * count(side) < taken.length,
    );
    taken.push(
      ...left.splice(
        Math.max(
          0,
          left.findIndex(({ side = -1 }) => behind.includes(side)),
        ),
        1,
      ),
    );
  }
  return taken;
}
