export const HASH_START = 0x811c9dc5 | 0;

/** The state of FNV-1a after more text. */
export function hashOn(state: number, text: string): number {
  let next = state;
  for (let i = 0; i < text.length; i++) next = Math.imul(next ^ text.charCodeAt(i), 0x01000193);
  return next;
}

/** With its high bits folded into the low ones that choose a slot. */
export function hashFrom(state: number): number {
  const hash = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

export const hashOf = (text: string): number => hashFrom(hashOn(HASH_START, text));

/** A large table is in parts, chosen by a hash's highest bits, so that growing never moves more than one of them. */
export const PART_BITS = 5;
export const PARTS = 1 << PART_BITS;
export const partOf = (hash: number): number => hash >>> (32 - PART_BITS);

/** A hash table with twice the room. It uses open addressing, and a slot is a hash and a value that is not 0. */
export function doubled(old: Int32Array): Int32Array<ArrayBuffer> {
  const slots = new Int32Array(2 * old.length);
  const mask = slots.length - 1;
  for (let from = 0; from < old.length; from += 2) {
    if (!old[from + 1]) continue;
    let slot = ((old[from] ?? 0) << 1) & mask;
    while (slots[slot + 1]) slot = (slot + 2) & mask;
    slots[slot] = old[from] ?? 0;
    slots[slot + 1] = old[from + 1] ?? 0;
  }
  return slots;
}
