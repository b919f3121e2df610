import { doubled, hashOf, PARTS, partOf } from '../../base/hash-slots.js';
import type { Message } from './message.js';

const NO_SLOTS = new Int32Array(2);

/** Messages by id, in the order of their arrival. A `Map` of a million takes twice the room, and stalls as it grows. */
export class MessageTable {
  size = 0;
  /** A deleted message leaves a gap, and its slot stays. */
  readonly #messages: (Message | undefined)[] = [undefined];
  readonly #slots: Int32Array[] = Array.from({ length: PARTS }, () => new Int32Array(16));
  readonly #taken = new Uint32Array(PARTS);

  get(id: string): Message | undefined {
    return this.#messages[this.#placeOf(id)];
  }

  set(message: Message): void {
    if (!this.addIfNew(message)) this.#messages[this.#placeOf(message.id)] = message;
  }

  /** False if it has a message with that id. */
  addIfNew(message: Message): boolean {
    const hash = hashOf(message.id);
    const part = partOf(hash);
    const slots = this.#slots[part] ?? NO_SLOTS;
    const slot = this.#slotOf(slots, message.id, hash);
    if (slots[slot + 1]) return false;
    this.size++;
    slots[slot] = hash;
    slots[slot + 1] = this.#messages.push(message) - 1;
    const taken = (this.#taken[part] ?? 0) + 1;
    this.#taken[part] = taken;
    if (8 * taken > 3 * slots.length) this.#slots[part] = doubled(slots);
    return true;
  }

  delete(id: string): void {
    const known = this.#placeOf(id);
    if (!known) return;
    this.size--;
    this.#messages[known] = undefined;
  }

  /** Like a `Map`'s, it follows the changes that are made meanwhile. */
  *values(): Generator<Message> {
    for (const message of this.#messages) if (message) yield message;
  }

  /** In `#messages`, or 0. */
  #placeOf(id: string): number {
    const hash = hashOf(id);
    const slots = this.#slots[partOf(hash)] ?? NO_SLOTS;
    return slots[this.#slotOf(slots, id, hash) + 1] ?? 0;
  }

  /** The slot that holds the id, or the empty one that it would get. */
  #slotOf(slots: Int32Array, id: string, hash: number): number {
    const mask = slots.length - 1;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const held = slots[slot + 1];
      if (!held || (slots[slot] === hash && this.#messages[held]?.id === id)) return slot;
    }
  }
}
