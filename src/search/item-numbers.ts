import { Message } from '../vault/transcript/message.js';

const PAGE_LENGTH = 256;

/** A number for each item of an index. Messages come by the million, and are found by their serial in four bytes each. */
export class ItemNumbers<T> {
  size = 0;
  readonly #others = new Map<T, number>();
  /** Each number plus one. Serials have long gaps, since most readings of a message are dropped at once. */
  readonly #pages = new Map<number, Uint32Array>();

  get(item: T): number | undefined {
    if (!(item instanceof Message)) return this.#others.get(item);
    const held = this.#pages.get(Math.floor(item.serial / PAGE_LENGTH))?.[item.serial % PAGE_LENGTH];
    return held ? held - 1 : undefined;
  }

  has(item: T): boolean {
    return this.get(item) !== undefined;
  }

  set(item: T, number: number): void {
    if (!this.has(item)) this.size++;
    if (item instanceof Message) this.#pageOf(item)[item.serial % PAGE_LENGTH] = number + 1;
    else this.#others.set(item, number);
  }

  delete(item: T): void {
    if (!this.has(item)) return;
    this.size--;
    if (item instanceof Message) this.#pageOf(item)[item.serial % PAGE_LENGTH] = 0;
    else this.#others.delete(item);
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
