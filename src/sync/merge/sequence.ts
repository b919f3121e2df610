import { diffComm, diffIndices } from 'node-diff3';
import { compareText } from '../../base/text.js';

/** A paragraph, sentence or line, with the white space before it. Only the text decides what matches. */
export interface Unit {
  lead: string;
  text: string;
}

/** Settles a stretch that both sides changed, each in its own way. */
export type Settle = (base: Unit[], first: Unit[], second: Unit[]) => Unit[];

interface Hunk {
  side: 0 | 1;
  from: number;
  to: number;
  units: Unit[];
}

interface Side {
  hunks: Hunk[];
  /** Its version of each unit of the base that it kept. */
  kept: (Unit | undefined)[];
  /** Where its plain removals end. */
  removedUpTo: Set<number>;
}

export const textsOf = (units: readonly Unit[]): string[] => units.map(({ text }) => text);
export const joined = (units: readonly Unit[]): string => units.map(({ lead, text }) => lead + text).join('');

/** The side that changed the value, and the first if both did. */
export const changedOne = <T>(base: T, first: T, second: T): T => (first === base ? second : first);

function compare(base: Unit[], units: Unit[], side: 0 | 1): Side {
  const kept: (Unit | undefined)[] = [];
  let at = 0;
  const keepUpTo = (end: number): void => {
    while (kept.length < end) kept.push(units[at++]);
  };
  const hunks = diffIndices(textsOf(base), textsOf(units)).map(
    ({ buffer1: [from, gone], buffer2: [, come] }) => {
      keepUpTo(from);
      kept.length += gone;
      at += come;
      return { side, from, to: from + gone, units: units.slice(at - come, at) };
    },
  );
  keepUpTo(base.length);
  return {
    hunks,
    kept,
    removedUpTo: new Set(hunks.flatMap((hunk) => (hunk.units.length === 0 ? [hunk.to] : []))),
  };
}

/** Hunks that merely touch are apart: two people who edit neighbouring sentences do not clash. */
function overlapping(hunks: Hunk[]): { from: number; to: number; hunks: Hunk[] }[] {
  const groups: { from: number; to: number; hunks: Hunk[] }[] = [];
  for (const hunk of hunks.sort((a, b) => a.from - b.from || a.to - b.to || a.side - b.side)) {
    const last = groups.at(-1);
    if (last && (hunk.from < last.to || (hunk.to === last.to && hunk.from === last.from))) {
      last.to = Math.max(last.to, hunk.to);
      last.hunks.push(hunk);
    } else groups.push({ from: hunk.from, to: hunk.to, hunks: [hunk] });
  }
  return groups;
}

const breaksBefore = (units: Unit[]): number => units[0]?.lead.split('\n').length ?? 0;

/** Both lists in one, with what they share only once. `apart` orders or settles the stretches that differ. */
export function weave(first: Unit[], second: Unit[], apart = bothInOrder): Unit[] {
  let [i, j] = [0, 0];
  return diffComm(textsOf(first), textsOf(second)).flatMap(({ common, buffer1, buffer2 }) => {
    const a = first.slice(i, i + (common ?? buffer1).length);
    const b = second.slice(j, j + (common ?? buffer2).length);
    i += a.length;
    j += b.length;
    return common || b.length === 0 ? a : a.length === 0 ? b : apart(a, b);
  });
}

/** What continues a line goes before what starts a new one. */
function bothInOrder(a: Unit[], b: Unit[]): Unit[] {
  const order = breaksBefore(a) - breaksBefore(b) || compareText(joined(a), joined(b));
  return order <= 0 ? [...a, ...b] : [...b, ...a];
}

/** A three-way merge. What both sides inserted at one place is all kept. */
export function mergeUnits(base: Unit[], first: Unit[], second: Unit[], settle: Settle): Unit[] {
  const sides = [compare(base, first, 0), compare(base, second, 1)] as const;
  const merged: Unit[][] = [];
  let filledUpTo = -1;
  /** A removal hands its gap to the unit after it. That is void once something else stands in its place. */
  const leadAt = (at: number, own?: string): string => {
    const lead = base[at]?.lead ?? '';
    const [a = lead, b = lead] = sides.map(({ kept, removedUpTo }) =>
      at === filledUpTo && removedUpTo.has(at) ? lead : kept[at]?.lead,
    );
    return changedOne(lead, own ?? lead, changedOne(lead, a, b));
  };
  const untouched = (from: number, to: number): Unit[] =>
    base.slice(from, to).map(({ text }, offset) => ({ lead: leadAt(from + offset), text }));
  let at = 0;
  for (const { from, to, hunks } of overlapping([...sides[0].hunks, ...sides[1].hunks])) {
    merged.push(untouched(at, from));
    at = to;
    const version = (side: 0 | 1): Unit[] => {
      const parts: (Unit | undefined)[][] = [];
      let next = from;
      for (const hunk of hunks.filter((candidate) => candidate.side === side)) {
        parts.push(sides[side].kept.slice(next, hunk.from), hunk.units);
        next = hunk.to;
      }
      return [...parts.flat(), ...sides[side].kept.slice(next, to)].filter((unit) => unit !== undefined);
    };
    if (hunks.length > 1) {
      const [a, b] = [version(0), version(1)];
      merged.push(from === to ? weave(a, b) : settle(base.slice(from, to), a, b));
    } else
      merged.push(
        (hunks[0]?.units ?? []).map((unit, offset) =>
          offset === 0 && from < to ? { ...unit, lead: leadAt(from, unit.lead) } : unit,
        ),
      );
    filledUpTo = merged.at(-1)?.length ? to : -1;
  }
  return [...merged.flat(), ...untouched(at, base.length)];
}
