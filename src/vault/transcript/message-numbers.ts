import type { Message } from './message.js';

const PAGE_LENGTH = 256;

/** A number for each of some messages. They come by the million, and are found by their serial in four bytes each. */
export class MessageNumbers {
  size = 0;
  /** Each number plus one. Serials have long gaps, since most readings of a message are dropped at once. */
  readonly #pages = new Map<number, Uint32Array>();

  get({ serial }: Message): number | undefined {
    const held = this.#pages.get(Math.floor(serial / PAGE_LENGTH))?.[serial % PAGE_LENGTH];
    return held ? held - 1 : undefined;
  }

  set(message: Message, number: number): void {
    const [page, at] = [this.#pageOf(message), message.serial % PAGE_LENGTH];
    if (!page[at]) this.size++;
    page[at] = number + 1;
  }

  delete(message: Message): void {
    if (this.get(message) === undefined) return;
    this.size--;
    this.#pageOf(message)[message.serial % PAGE_LENGTH] = 0;
  }

  #pageOf({ serial }: Message): Uint32Array {
    const number = Math.floor(serial / PAGE_LENGTH);
    let page = this.#pages.get(number);
    if (!page) {
      page = new Uint32Array(PAGE_LENGTH);
      this.#pages.set(number, page);
    }
    return page;
  }
}
