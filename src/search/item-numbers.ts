import { Message } from '../vault/transcript/message.js';
import { MessageNumbers } from '../vault/transcript/message-numbers.js';

/** A number for each item of an index. */
export class ItemNumbers<T> {
  readonly #messages = new MessageNumbers();
  readonly #others = new Map<T, number>();

  get size(): number {
    return this.#messages.size + this.#others.size;
  }

  get(item: T): number | undefined {
    return item instanceof Message ? this.#messages.get(item) : this.#others.get(item);
  }

  has(item: T): boolean {
    return this.get(item) !== undefined;
  }

  set(item: T, number: number): void {
    if (item instanceof Message) this.#messages.set(item, number);
    else this.#others.set(item, number);
  }

  delete(item: T): void {
    if (item instanceof Message) this.#messages.delete(item);
    else this.#others.delete(item);
  }
}
