import { existsSync } from 'node:fs';
import { unlink } from 'node:fs/promises';
import { dirname } from 'node:path';
import { KeepsakeError } from '../base/errors.js';
import { readIfPresent, syncFolder, writeAtomically } from '../base/files.js';
import { fileInside, inExistingFolders } from './containment.js';
import { placementOf, SETTINGS_PATH } from './layout.js';
import type { VaultReader } from './reader.js';
import type { SharedSettings } from './settings/shared.js';

/** From a file's present bytes to its next: `null` removes it, and `undefined` leaves it alone. */
export type Rewrite = (current: Buffer | undefined) => Buffer | null | undefined;

/** Sees the bytes that are about to be overwritten or removed. If it fails, they stay. */
export type Keeper = (path: string, bytes: Buffer, next: Buffer | null) => Promise<void>;

const settled = (promise: Promise<unknown> | undefined): Promise<unknown> =>
  Promise.resolve(promise).catch(() => undefined);

export const absenceOf = (root: string): string | undefined =>
  existsSync(root)
    ? undefined
    : `The vault folder ${root} is gone. Connect its disk or, if you moved it, run "keepsake serve --vault NEW_PATH".`;

/** The one way into the vault. When a write returns, it is durable and searchable. */
export class VaultWriter {
  readonly keepers = new Set<Keeper>();
  readonly #root: string;
  readonly #settings: SharedSettings;
  readonly #reader: VaultReader;
  readonly #turns = new Map<string, Promise<unknown>>();
  readonly #writes = new Set<Promise<unknown>>();
  #pause: Promise<unknown> = Promise.resolve();

  constructor(root: string, settings: SharedSettings, reader: VaultReader) {
    this.#root = root;
    this.#settings = settings;
    this.#reader = reader;
  }

  /**
   * Rewrites one file; `rewrite` must have redacted what it adds. Writes to one path take turns, and writes
   * to different paths run side by side. Returns the path as the disk spells it. Unless `exactly`, a folder
   * that is there in another letter case is used.
   */
  write(path: string, rewrite: Rewrite, exactly = false): Promise<string> {
    const pause = this.#pause;
    const result = this.inTurn(`file ${path}`, () => pause.then(() => this.#commit(path, rewrite, exactly)));
    const done: Promise<unknown> = settled(result).then(() => this.#writes.delete(done));
    this.#writes.add(done);
    return result;
  }

  /** Runs tasks that share a key one after another, for a check and a write that must not be split. */
  inTurn<T>(key: string, task: () => Promise<T>): Promise<T> {
    const result = settled(this.#turns.get(key)).then(task);
    const done: Promise<unknown> = settled(result).then(
      () => this.#turns.get(key) === done && this.#turns.delete(key),
    );
    this.#turns.set(key, done);
    return result;
  }

  /** Holds back every write while a short task changes files by other means. The task must not call `write`. */
  exclusively<T>(task: () => Promise<T>): Promise<T> {
    const result = Promise.all([this.#pause, ...this.#writes]).then(task);
    this.#pause = settled(result);
    return result;
  }

  async #commit(given: string, rewrite: Rewrite, exactly: boolean): Promise<string> {
    const absence = absenceOf(this.#root);
    if (absence) throw new KeepsakeError('unavailable', absence);
    this.#settings.requireKnownFormat();
    if (given !== SETTINGS_PATH) this.#settings.requireRules();
    const anyCase = placementOf(given) || given.startsWith('attachments/');
    const path = anyCase && !exactly ? inExistingFolders(this.#root, given) : given;
    const file = fileInside(this.#root, path);
    const current = readIfPresent(file);
    const next = rewrite(current);
    if (next === undefined || (next === null ? !current : current?.equals(next))) return path;
    if (current) for (const keep of this.keepers) await keep(path, current, next);
    // An editor takes no turns, so look once more at the last moment.
    const check = (): void => {
      const now = readIfPresent(file);
      if (now === current || (now && current?.equals(now))) return;
      throw new KeepsakeError('conflict', `${path} was changed by another program just now. Read it again.`);
    };
    if (next === null) {
      check();
      await unlink(file);
      await syncFolder(dirname(file));
    } else await writeAtomically(file, next, { check });
    return this.#reader.refresh(path);
  }
}
