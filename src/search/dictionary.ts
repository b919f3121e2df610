import { doubled, hashOf, PART_BITS, PARTS, partOf } from '../base/hash-slots.js';
import { grown } from './typed-arrays.js';

export const FIRST_IDEOGRAPH = 0x2e80;
/** A hash within its part, and a number, fit one float together. */
const NUMBERS = 2 ** 26;
const NO_SLOTS = new Int32Array(2);

/**
 * Numbers strings from 0, in the order of their arrival. Chinese gives millions of terms: held in typed arrays
 * rather than a `Map`, they cost the garbage collector nothing.
 */
export class Dictionary {
  /** Open addressing, at most three quarters full. A slot is a hash, and a number plus one. */
  readonly #slots: Int32Array[] = Array.from({ length: PARTS }, () => new Int32Array(2 * 8));
  readonly #taken = new Uint32Array(PARTS);
  #characters = new Uint16Array(0);
  /** Where each string starts in `#characters`, and where the next one will. */
  #starts = new Uint32Array(1);
  #size = 0;
  /** The numbers of the first `#filed` strings, by their first letter. Chinese has too many, and no spelling. */
  readonly #byInitial = new Map<number, number[]>();
  #filed = 0;

  get size(): number {
    return this.#size;
  }

  /** -1 for a string that was never added. */
  numberOf(text: string): number {
    const hash = hashOf(text);
    const slots = this.#slots[partOf(hash)] ?? NO_SLOTS;
    return (slots[this.#slotOf(slots, text, hash) + 1] ?? 0) - 1;
  }

  /** The string's number, which is new only if the string is. */
  add(text: string): number {
    const hash = hashOf(text);
    const part = partOf(hash);
    const slots = this.#slots[part] ?? NO_SLOTS;
    const slot = this.#slotOf(slots, text, hash);
    const known = slots[slot + 1];
    if (known) return known - 1;
    const start = this.#starts[this.#size++] ?? 0;
    this.#characters = grown(this.#characters, start + text.length, Uint16Array);
    for (let i = 0; i < text.length; i++) this.#characters[start + i] = text.charCodeAt(i);
    this.#starts = grown(this.#starts, this.#size + 1, Uint32Array);
    this.#starts[this.#size] = start + text.length;
    slots[slot] = hash;
    slots[slot + 1] = this.#size;
    const taken = (this.#taken[part] ?? 0) + 1;
    this.#taken[part] = taken;
    if (8 * taken > 3 * slots.length) this.#slots[part] = doubled(slots);
    return this.#size - 1;
  }

  textOf(number: number): string {
    let text = '';
    for (let at = this.#starts[number] ?? 0, end = this.#starts[number + 1] ?? 0; at < end; at++)
      text += String.fromCharCode(this.#characters[at] ?? 0);
    return text;
  }

  /** The strings that begin with this letter of an alphabet. */
  startingWith(letter: string): string[] {
    for (; this.#filed < this.#size; this.#filed++) {
      const initial = this.#characters[this.#starts[this.#filed] ?? 0] ?? 0;
      if (initial < FIRST_IDEOGRAPH && !this.#byInitial.get(initial)?.push(this.#filed))
        this.#byInitial.set(initial, [this.#filed]);
    }
    return (this.#byInitial.get(letter.charCodeAt(0)) ?? []).map((number) => this.textOf(number));
  }

  /** Every string's hash, unsigned, with its number. Nothing may be added meanwhile. */
  *inHashOrder(): Generator<[hash: number, number: number]> {
    const span = 2 ** (32 - PART_BITS);
    for (const [part, slots] of this.#slots.entries()) {
      const keys = new Float64Array(this.#taken[part] ?? 0);
      for (let slot = 0, at = 0; slot < slots.length; slot += 2)
        if (slots[slot + 1])
          keys[at++] = ((slots[slot] ?? 0) & (span - 1)) * NUMBERS + (slots[slot + 1] ?? 0) - 1;
      for (const key of keys.sort()) yield [part * span + Math.floor(key / NUMBERS), key % NUMBERS];
    }
  }

  /** The slot that holds the string, or the empty one that it would get. */
  #slotOf(slots: Int32Array, text: string, hash: number): number {
    const mask = slots.length - 1;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const held = slots[slot + 1];
      if (!held || (slots[slot] === hash && this.#spells(held - 1, text))) return slot;
    }
  }

  #spells(number: number, text: string): boolean {
    const start = this.#starts[number] ?? 0;
    if (this.#starts[number + 1] !== start + text.length) return false;
    for (let i = 0; i < text.length; i++)
      if (this.#characters[start + i] !== text.charCodeAt(i)) return false;
    return true;
  }
}
