import { changedOne, joined, mergeUnits, type Settle, textsOf, type Unit, weave } from './sequence.js';

/** In a clash, `value` has the first side's part, and everything else of both sides. */
export interface Merged<T> {
  value: T;
  clash: boolean;
}

// Patterns of our own, because `Intl.Segmenter` differs between machines and a merge must not.
const PARAGRAPH_GAP = /\n(?:[ \t]*\n)+/g;
const LINE_GAP = /\n(?:[ \t]*\n)*/g;
const SENTENCE_GAP =
  /\n(?:[ \t]*\n)*|(?<=[^\d\s][.!?]["'”’)\]]{0,2}|\S\d[.!?])(?<!^[ \t]*\d+\.)[ \t]+(?=\S)|(?<=[。！？；…][”’」』）》]{0,2})(?![。！？；…”’」』）》])[ \t]*(?=\S)/gm;

function split(text: string, gap: RegExp): Unit[] {
  const units: Unit[] = [];
  let [lead, from] = ['', 0];
  for (const match of text.matchAll(gap)) {
    if (match.index > from) {
      units.push({ lead, text: text.slice(from, match.index) });
      lead = '';
    }
    lead += match[0];
    from = match.index + match[0].length;
  }
  return from < text.length ? [...units, { lead, text: text.slice(from) }] : units;
}

export const sentencesOf = (text: string): string[] => textsOf(split(text, SENTENCE_GAP));

/** `other`, less what `side` removed, if removing is all that `side` did. So an edit beats a delete. */
function afterRemovals(base: Unit[], side: Unit[], other: Unit[]): Unit[] | undefined {
  const [old, left] = [new Set(textsOf(base)), new Set(textsOf(side))];
  if (side.length >= base.length || side.some(({ text }) => !old.has(text))) return undefined;
  const rest = other.filter(({ text }) => left.has(text) || !old.has(text));
  return rest.map((unit, index) => (index === 0 ? { ...unit, lead: other[0]?.lead ?? '' } : unit));
}

/** `longer`, if it made the same change as `shorter` and only added to it. */
function extending(base: Unit[], shorter: Unit[], longer: Unit[]): Unit[] | undefined {
  const [old, shared] = [new Set(textsOf(base)), new Set(textsOf(shorter))];
  const core = textsOf(longer).filter((text) => shared.has(text) || old.has(text));
  const same = core.length === shorter.length && core.every((text, index) => text === shorter[index]?.text);
  return same && core.some((text) => !old.has(text)) ? longer : undefined;
}

function withoutClash(base: Unit[], a: Unit[], b: Unit[]): Unit[] | undefined {
  // An editor that trims or swaps spaces has no quarrel with a change of words.
  const [old, first, second] = [base, a, b].map((units) =>
    joined(units)
      .replace(/(?<![^\S\n])[^\S\n]+(?=\n|$)/g, '')
      .replace(/(?<=\S)[^\S\n]+/g, ' '),
  );
  if (first === second || second === old) return a;
  if (first === old) return b;
  return (
    afterRemovals(base, a, b) ?? afterRemovals(base, b, a) ?? extending(base, b, a) ?? extending(base, a, b)
  );
}

/** Where nothing was added or removed, a clash is narrowed to the units that both sides changed. */
function oneByOne(base: Unit[], a: Unit[], b: Unit[], settle: Settle): Unit[] {
  return base.flatMap((unit, at) => mergeUnits([unit], a.slice(at, at + 1), b.slice(at, at + 1), settle));
}

/** The blank lines around a text are merged apart from it, so that its first and last unit are like any other. */
function framed(text: string): { head: string; core: string; tail: string } {
  const end = text.trimEnd().length;
  const head = /^\s*\n/.exec(text.slice(0, end))?.[0] ?? '';
  return { head, core: text.slice(head.length, end), tail: text.slice(end) };
}

function mergeBy(
  gaps: readonly [RegExp, RegExp?],
  [base, first, second]: readonly [string | undefined, string, string],
  onClash: (a: Unit[], b: Unit[]) => Unit[],
): string {
  if (first === second || second === base) return first;
  if (first === base) return second;
  const [coarse, fine] = gaps;
  const [o, a, b] = [framed(base ?? ''), framed(first), framed(second)];
  const units = (core: string): Unit[] => split((coarse === LINE_GAP ? '\n' : '\n\n') + core, coarse);
  const settle: Settle = (old, x, y) => {
    const aligned = old.length > 1 && x.length === old.length && y.length === old.length;
    return withoutClash(old, x, y) ?? (aligned ? oneByOne(old, x, y, settle) : onClash(x, y));
  };
  const finer = (gap: RegExp, parts: Unit[]): Unit[] => split(joined(parts), gap);
  const merged =
    base === undefined
      ? weave(units(a.core), units(b.core), (x, y) =>
          fine ? weave(finer(fine, x), finer(fine, y), onClash) : onClash(x, y),
        )
      : mergeUnits(units(o.core), units(a.core), units(b.core), (old, x, y) =>
          fine ? mergeUnits(finer(fine, old), finer(fine, x), finer(fine, y), settle) : settle(old, x, y),
        );
  const core = joined(merged).slice(merged[0]?.lead.length);
  return changedOne(o.head, a.head, b.head) + core + (core && changedOne(o.tail, a.tail, b.tail));
}

function firstWins(gaps: readonly [RegExp, RegExp?]) {
  return (base: string | undefined, first: string, second: string): Merged<string> => {
    let clash = false;
    const value = mergeBy(gaps, [base, first, second], (a) => {
      clash = true;
      return a;
    });
    return { value, clash };
  };
}

// Every text here has `\n` line ends. With no base, what only one side has is kept, and what differs clashes.

/** By paragraph, and where both sides changed one, by sentence. */
export const mergeProse = firstWins([PARAGRAPH_GAP, SENTENCE_GAP]);
export const mergeLines = firstWins([LINE_GAP]);

/** For lists of independent entries, such as a transcript's messages: where two differ, both stay. */
export function mergeEntries(
  by: 'line' | 'paragraph',
  base: string | undefined,
  first: string,
  second: string,
): string {
  return mergeBy([by === 'line' ? LINE_GAP : PARAGRAPH_GAP], [base, first, second], weave);
}
