import { MINUTE_MS } from '../base/clock.js';
import { messageOf } from '../base/errors.js';
import type { Logger } from '../base/log.js';
import { within } from '../base/pacing.js';
import type { LocalSettingsFile } from '../vault/settings/local.js';
import { Pause } from './git/pause.js';
import { hasRepository } from './git/repository.js';
import type { Sync } from './sync.js';

/** While changes keep coming, a commit is put off for this many quiet periods at most. */
const MAX_QUIET_PERIODS = 15;
const FIRST_RETRY_MS = 2000;
const MAX_RETRY_MS = 5 * MINUTE_MS;
const FIRST_PULL_MS = 2000;
const PACK_INTERVAL_MS = 5 * MINUTE_MS;
const LAST_PUSH_MS = 15_000;
/** A first commit can take minutes, and the next daemon makes it anyway. */
const LAST_SYNC_MS = 30_000;

/** The wait after a number of failures in a row. */
export const backoffMs = (failures: number): number =>
  Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 2 ** (failures - 1));

/** Runs sync by itself: at start, after changes, on an interval, and a last time before the daemon leaves. */
export class SyncSchedule {
  readonly #sync: Sync;
  readonly #local: LocalSettingsFile;
  readonly #log: Logger;
  #nextRound: NodeJS.Timeout | undefined;
  #nextCommit: NodeJS.Timeout | undefined;
  #changedSince: number | undefined;
  #failures = 0;
  #running = false;
  #again = false;
  #closed = false;
  #packedAt = performance.now();
  #firstPull: Promise<unknown> = Promise.resolve();

  constructor(sync: Sync, local: LocalSettingsFile, log: Logger) {
    this.#sync = sync;
    this.#local = local;
    this.#log = log;
  }

  /** Waits for the first pull after a start, for two seconds at most, and only once. */
  firstPull(): Promise<unknown> {
    this.#firstPull = within(FIRST_PULL_MS, this.#firstPull);
    return this.#firstPull;
  }

  start(): { close(): Promise<void> } {
    const sync = this.#sync;
    const subscriptions = [
      sync.vault.reader.fileChanged.on(() => this.#noteChange()),
      this.#local.changed.on(() => this.#planRound()),
    ];
    if (this.#hasWork()) {
      if (this.#local.current.sync.auto)
        this.#firstPull = new Promise<void>((resolve) => subscriptions.push(sync.caughtUp.on(resolve)));
      void this.#round();
    } else this.#planRound();
    return {
      close: async () => {
        this.#closed = true;
        for (const unsubscribe of subscriptions) unsubscribe();
        clearTimeout(this.#nextRound);
        clearTimeout(this.#nextCommit);
        if (hasRepository(sync.vault.root))
          await within(
            LAST_SYNC_MS,
            this.#leave().catch(
              (error) => error instanceof Pause || this.#log.warn('The last sync failed', error),
            ),
          );
        await sync.close();
      },
    };
  }

  /** The commands make the repository. Without one, only an overwritten version is reason to. */
  #hasWork(): boolean {
    return hasRepository(this.#sync.vault.root) || !this.#sync.kept.isEmpty;
  }

  async #leave(): Promise<void> {
    await this.#sync.run({ offline: true });
    if (this.#local.current.sync.auto && (await this.#sync.status()).ahead > 0)
      await within(LAST_PUSH_MS, this.#sync.run());
  }

  #noteChange(): void {
    this.#sync.uncommitted = true;
    const quietMs = this.#local.current.sync.commit_seconds * 1000;
    this.#changedSince ??= performance.now();
    if (this.#nextCommit && performance.now() - this.#changedSince > (MAX_QUIET_PERIODS - 1) * quietMs)
      return;
    clearTimeout(this.#nextCommit);
    this.#nextCommit = setTimeout(() => {
      [this.#nextCommit, this.#changedSince] = [undefined, undefined];
      if (this.#sync.holds > 0) return this.#noteChange();
      if (!this.#hasWork()) return;
      if (!this.#running && this.#failures === 0) return void this.#round();
      // A remote that is slow or away holds up no commit.
      this.#again = this.#running;
      this.#sync.run({ offline: true }).catch(() => undefined);
    }, quietMs).unref();
  }

  #planRound(waitMs = this.#local.current.sync.interval_seconds * 1000): void {
    clearTimeout(this.#nextRound);
    if (!this.#closed)
      this.#nextRound = setTimeout(
        () => (this.#hasWork() ? void this.#round() : this.#planRound()),
        waitMs,
      ).unref();
  }

  async #round(): Promise<void> {
    if (this.#running) return;
    if (this.#sync.holds > 0) return this.#planRound(FIRST_RETRY_MS);
    [this.#running, this.#again] = [true, false];
    try {
      await this.#sync.run({ offline: !this.#local.current.sync.auto });
      this.#failures = 0;
      this.#planRound(this.#again ? 0 : undefined);
    } catch (error) {
      const momentary = error instanceof Pause && error.isMomentary;
      if (!momentary && this.#failures++ === 0) this.#log.info(`Sync is held up. ${messageOf(error)}`);
      this.#planRound(momentary ? FIRST_RETRY_MS : backoffMs(this.#failures));
    } finally {
      this.#running = false;
    }
    if (this.#closed || performance.now() - this.#packedAt < PACK_INTERVAL_MS) return;
    this.#packedAt = performance.now();
    this.#sync.pack().catch((error) => this.#log.warn('Packing the history failed', error));
  }
}
