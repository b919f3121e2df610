import { type Clock, MINUTE_MS } from '../base/clock.js';
import { TooManyRequests } from '../base/errors.js';

const UNKNOWN_A_MINUTE = 100;
const REMOTE_A_MINUTE = 6000;
/** Addresses are cheap. Past this many in a minute, the rest share one count. */
const MAX_ADDRESSES = 10_000;

/** Limits guesses at a token, and what one token may ask from another machine. Counts start anew each minute. */
export class TokenRates {
  readonly #clock: Clock;
  readonly #proven: Set<string>;
  readonly #unknownByAddress = new Map<string, number>();
  readonly #remoteByToken = new Map<string, number>();
  #since = Number.NEGATIVE_INFINITY;

  constructor(clock: Clock, localKey: string) {
    this.#clock = clock;
    this.#proven = new Set([localKey]);
  }

  /** Throws when the request is one too many. A token that has worked is not held back by others' guesses. */
  admit(token: string, known: boolean, from: { address: string; remote: boolean }): void {
    const now = this.#clock.now();
    if (now < this.#since || now >= this.#since + MINUTE_MS) {
      this.#since = now;
      this.#unknownByAddress.clear();
      this.#remoteByToken.clear();
    }
    const refuse = (cause: string): never => {
      const seconds = Math.ceil((this.#since + MINUTE_MS - now) / 1000);
      throw new TooManyRequests(`${cause} Try again in ${seconds} s.`, seconds);
    };
    if (!this.#proven.has(token)) {
      const counts = this.#unknownByAddress;
      const address = counts.size < MAX_ADDRESSES || counts.has(from.address) ? from.address : '';
      const misses = counts.get(address) ?? 0;
      if (misses >= UNKNOWN_A_MINUTE)
        refuse(
          `${UNKNOWN_A_MINUTE} unknown tokens came from this address in a minute. Does an app hold an old one?`,
        );
      if (known) this.#proven.add(token);
      else counts.set(address, misses + 1);
    }
    if (!known || !from.remote) return;
    const made = this.#remoteByToken.get(token) ?? 0;
    if (made >= REMOTE_A_MINUTE) refuse(`This token has made ${REMOTE_A_MINUTE} requests in a minute.`);
    this.#remoteByToken.set(token, made + 1);
  }
}
