import { doubled, hashOf } from '../../base/hash-slots.js';
import type { Message } from './message.js';

/** Messages by id, in the order of their arrival. A `Map` of a million takes twice the room, and stalls as it grows. */
export class MessageTable {
  size = 0;
  /** A deleted message leaves a gap, and its slot stays. */
  readonly #messages: (Message | undefined)[] = [undefined];
  #slots = new Int32Array(16);

  get(id: string): Message | undefined {
    return this.#messages[this.#slots[this.#slotOf(id, hashOf(id)) + 1] ?? 0];
  }

  set(message: Message): void {
    if (!this.addIfNew(message))
      this.#messages[this.#slots[this.#slotOf(message.id, hashOf(message.id)) + 1] ?? 0] = message;
  }

  /** False if it has a message with that id. */
  addIfNew(message: Message): boolean {
    const hash = hashOf(message.id);
    const slot = this.#slotOf(message.id, hash);
    if (this.#slots[slot + 1]) return false;
    this.size++;
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = this.#messages.push(message) - 1;
    if (8 * this.#messages.length > 3 * this.#slots.length) this.#slots = doubled(this.#slots);
    return true;
  }

  delete(id: string): void {
    const known = this.#slots[this.#slotOf(id, hashOf(id)) + 1];
    if (!known) return;
    this.size--;
    this.#messages[known] = undefined;
  }

  /** Like a `Map`'s, it follows the changes that are made meanwhile. */
  *values(): Generator<Message> {
    for (const message of this.#messages) if (message) yield message;
  }

  /** The slot that holds the id, or the empty one that it would get. */
  #slotOf(id: string, hash: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const held = slots[slot + 1];
      if (!held || (slots[slot] === hash && this.#messages[held]?.id === id)) return slot;
    }
  }
}
