// A fixed list of names as one array, which is used as it is read from a file: their hashes in order, each followed by
// the name's place in the list. The names are not kept, so a stranger is taken for one of 100,000 once in 40,000 times.
import { hashOf } from './hash-slots.js';

export function nameTable(names: readonly string[]): Int32Array {
  const entries = names.map((name, place) => [hashOf(name), place] as const);
  return Int32Array.from(entries.sort(([a], [b]) => a - b).flat());
}

export function placeIn(table: Int32Array, name: string): number | undefined {
  const hash = hashOf(name);
  let low = 0;
  for (let high = table.length >> 1; low < high; ) {
    const middle = (low + high) >> 1;
    if ((table[2 * middle] ?? 0) < hash) low = middle + 1;
    else high = middle;
  }
  return table[2 * low] === hash ? table[2 * low + 1] : undefined;
}
