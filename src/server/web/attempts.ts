import { type Clock, MINUTE_MS } from '../../base/clock.js';

const WINDOW_MS = 15 * MINUTE_MS;
const FOR_ONE_ADDRESS = 5;
/** Addresses are cheap, so there is a limit for all of them together. */
const FOR_ALL = 30;

/** Limits tries at the password. A try counts before it is judged, so sending many at once gains nothing. */
export class Attempts {
  readonly #clock: Clock;
  #tries: { address: string; at: number }[] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Counts a try and returns 0, or returns the seconds to wait. */
  take(address: string): number {
    const now = this.#clock.now();
    this.#tries = this.#tries.filter(({ at }) => Math.abs(now - at) < WINDOW_MS);
    const own = this.#tries.filter((earlier) => earlier.address === address);
    const blocking = own.at(-FOR_ONE_ADDRESS) ?? this.#tries.at(-FOR_ALL);
    if (blocking) return Math.ceil((blocking.at + WINDOW_MS - now) / 1000);
    this.#tries.push({ address, at: now });
    return 0;
  }

  forgive(address: string): void {
    this.#tries = this.#tries.filter((earlier) => earlier.address !== address);
  }
}
