import { distance } from 'fastest-levenshtein';

const SHORTEST = 4;
const LONGEST = 20;
/** Of the longer of two forms of one word, the share that they have in common at the start. */
const STEM_SHARE = 0.55;

function sharedStart(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

const swappedAt = (word: string, at: number): string =>
  word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);

/** One letter added, dropped or changed, or two swapped. */
function isSlip(a: string, b: string, at: number): boolean {
  return swappedAt(a, at) === b || (Math.abs(a.length - b.length) <= 1 && distance(a, b) === 1);
}

/** Whether two terms may be one word with two endings. In most languages the stemmer takes none off. */
export function inflected(a: string, b: string): boolean {
  const [shorter, longer] = [Math.min(a.length, b.length), Math.max(a.length, b.length)];
  return sharedStart(a, b) >= Math.max(SHORTEST, STEM_SHARE * longer, shorter - 2);
}

/** Whether a term may be a slip for another. A slip can also keep the stemmer from taking an ending off. */
export function mistyped(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < SHORTEST) return false;
  const shared = sharedStart(a, b);
  return (
    (Math.max(a.length, b.length) > SHORTEST && isSlip(a, b, shared)) ||
    (a.length > b.length + 1 && b.length > SHORTEST + 1 && isSlip(a.slice(0, b.length), b, shared))
  );
}

/** The word with each pair of neighbouring letters swapped. The stemmer would hide such a slip in an ending. */
export function unswapped(word: string): string[] {
  if (word.length <= SHORTEST || word.length > LONGEST) return [];
  return Array.from({ length: word.length - 1 }, (_, at) => swappedAt(word, at));
}
