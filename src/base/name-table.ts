// A fixed list of names as one array, which is used as it is read from a file. It has open addressing, and a slot is a
// name's hash and its place in the list plus one. The names are not kept, so a stranger is taken for one of 100,000
// once in 40,000 times.
import { hashOf } from './hash-slots.js';

const SLOTS_A_NAME = 1.5;

/** The slot that holds the hash, or the empty one that it would get. */
function slotOf(table: Int32Array, hash: number): number {
  let slot = 2 * ((hash >>> 1) % (table.length >> 1));
  while (table[slot + 1] && table[slot] !== hash) slot = (slot + 2) % table.length;
  return slot;
}

export function nameTable(names: readonly string[]): Int32Array {
  const table = new Int32Array(2 * Math.ceil(SLOTS_A_NAME * names.length + 1));
  for (const [place, name] of names.entries()) {
    const slot = slotOf(table, hashOf(name));
    if (!table[slot + 1]) table.set([hashOf(name), place + 1], slot);
  }
  return table;
}

export const placeIn = (table: Int32Array, name: string): number | undefined =>
  placeOfHash(table, hashOf(name));

export function placeOfHash(table: Int32Array, hash: number): number | undefined {
  const held = table[slotOf(table, hash) + 1];
  return held ? held - 1 : undefined;
}
