import { LargeMap } from '../../base/large-map.js';
import { forEachPaced } from '../../base/pacing.js';
import type { Archive } from '../../vault/transcript/archive.js';
import type { Message } from '../../vault/transcript/message.js';

/** A 30-bit FNV-1a hash of a role and a text. It passes over white space, which apps change freely. */
export function printOf({ role, text }: { role: string; text: string }): number {
  let hash = 0x811c9dc5 ^ role.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 32 && code !== 0xa0 && code !== 0x3000) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}

const known = new WeakMap<Message, number>();

export function printOfMessage(message: Message): number {
  const print = known.get(message) ?? printOf(message);
  known.set(message, print);
  return print;
}

/** The archive's messages by their print. It is built when a chat first needs it. */
export class PrintIndex {
  readonly #archive: Archive;
  /** Most prints have one message, and a list for each would double the memory. */
  readonly #byPrint = new LargeMap<number, Message | Set<Message>>();
  #built: Promise<void> | undefined;

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  ready(): Promise<void> {
    if (this.#built) return this.#built;
    this.#archive.changed.on(({ added, removed }) => {
      for (const message of removed) this.#remove(message);
      for (const message of added) this.#add(message);
    });
    this.#built = forEachPaced(this.#archive.messages(), (message) => this.#add(message));
    return this.#built;
  }

  with(print: number): Message[] {
    const found = this.#byPrint.get(print);
    return found instanceof Set ? [...found] : found ? [found] : [];
  }

  #add(message: Message): void {
    const print = printOf(message);
    const found = this.#byPrint.get(print);
    if (found instanceof Set) found.add(message);
    else this.#byPrint.set(print, found ? new Set([found, message]) : message);
  }

  #remove(message: Message): void {
    const print = printOf(message);
    const found = this.#byPrint.get(print);
    if (found instanceof Set) found.delete(message);
    else if (found === message) this.#byPrint.delete(print);
  }
}
