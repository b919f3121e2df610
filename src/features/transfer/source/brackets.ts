/**
 * A function to give a JSON text to, piece by piece. It yields the offset of each bracket in the piece that is
 * not within a string.
 */
export function bracketFinder(): (piece: string) => Generator<number> {
  const [structure, withinString] = [/["[\]{}]/g, /["\\]/g];
  let [at, quoted] = [0, false];
  return function* (piece) {
    while (at < piece.length) {
      const pattern = quoted ? withinString : structure;
      pattern.lastIndex = at;
      if (!pattern.test(piece)) break;
      at = pattern.lastIndex;
      const mark = piece[at - 1];
      if (mark === '\\') at++;
      else if (mark === '"') quoted = !quoted;
      else yield at - 1;
    }
    // Past the end only when the piece ends on a backslash.
    at = Math.max(0, at - piece.length);
  };
}

export const opens = (bracket: string | undefined): boolean => bracket === '{' || bracket === '[';
