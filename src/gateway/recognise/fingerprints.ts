import type { View } from '../../access/view.js';
import { LargeMap } from '../../base/large-map.js';
import { forEachPaced } from '../../base/pacing.js';
import type { Message } from '../../vault/transcript/message.js';

/** The archive's messages by their print. It is built when a chat first needs it. */
export class FingerprintIndex {
  readonly #view: View;
  /** Most prints have one message, and a list for each would double the memory. */
  readonly #byFingerprint = new LargeMap<number, Message | Set<Message>>();
  #built: Promise<void> | undefined;

  constructor(view: View) {
    this.#view = view;
  }

  ready(): Promise<void> {
    if (this.#built) return this.#built;
    this.#view.messagesChanged.on(({ added, removed }) => {
      for (const message of removed) this.#remove(message);
      for (const message of added) this.#add(message);
    });
    this.#built = forEachPaced(this.#view.messages(), (message) => this.#add(message));
    return this.#built;
  }

  with(fingerprint: number): Message[] {
    const found = this.#byFingerprint.get(fingerprint);
    return found instanceof Set ? [...found] : found ? [found] : [];
  }

  #add(message: Message): void {
    const { fingerprint } = message;
    const found = this.#byFingerprint.get(fingerprint);
    if (found instanceof Set) found.add(message);
    else this.#byFingerprint.set(fingerprint, found ? new Set([found, message]) : message);
  }

  #remove(message: Message): void {
    const { fingerprint } = message;
    const found = this.#byFingerprint.get(fingerprint);
    if (found instanceof Set) found.delete(message);
    else if (found === message) this.#byFingerprint.delete(fingerprint);
  }
}
