import { MINUTE_MS } from '../base/clock.js';
import { messageOf } from '../base/errors.js';
import type { Logger } from '../base/log.js';
import { Signal } from '../base/signal.js';

/** Loads a model that lives until `signal` aborts, and calls `onLost` if it dies before. */
export type Loader<T> = (signal: AbortSignal, onLost: () => void) => Promise<T>;

const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 30 * MINUTE_MS;

/** The model that does one job at present. It loads in the background, and again after a failure. */
export class ModelSlot<T> {
  readonly changed = new Signal();
  /** `undefined` until the model is ready. */
  current: T | undefined;
  /** Why there is no model. */
  absence: string | undefined;
  /** Resolves when the present attempt to load has ended, either way. */
  settled: Promise<void> = Promise.resolve();
  readonly #job: string;
  readonly #log: Logger;
  #life = new AbortController();
  #retry: NodeJS.Timeout | undefined;

  constructor(job: string, log: Logger) {
    this.#job = job;
    this.#log = log;
  }

  load(loader: Loader<T>, retryMs = FIRST_RETRY_MS): void {
    this.clear(`The ${this.#job} is loading.`);
    const { signal } = this.#life;
    const fail = (error: unknown): void => {
      if (signal.aborted) return;
      this.#log.warn(`The ${this.#job} is not available`, error);
      this.clear(`The ${this.#job} is not available. ${messageOf(error)}`);
      this.#retry = setTimeout(
        () => this.load(loader, Math.min(LONGEST_RETRY_MS, 4 * retryMs)),
        retryMs,
      ).unref();
    };
    this.settled = loader(signal, () => fail('Its process ended.')).then((model) => {
      if (signal.aborted) return;
      [this.current, this.absence] = [model, undefined];
      this.changed.emit();
    }, fail);
  }

  clear(absence: string): void {
    clearTimeout(this.#retry);
    this.#life.abort();
    this.#life = new AbortController();
    const had = this.current !== undefined;
    [this.current, this.absence] = [undefined, absence];
    if (had) this.changed.emit();
  }
}
