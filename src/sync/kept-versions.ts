import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PRIVATE_MODE, writeAtomically } from '../base/files.js';
import { digest } from '../base/hash.js';
import { placementOf } from '../vault/layout.js';
import type { Vault } from '../vault/vault.js';
import { redactedFile } from './secrets.js';

export interface KeptVersion {
  name: string;
  path: string;
  bytes: Buffer;
}

const LEDGERS: ReadonlySet<string | undefined> = new Set(['transcript', 'settlement', 'mood', undefined]);

/**
 * Versions that were overwritten or removed, on their way into history. They wait on disk, so that a write
 * never waits for git, and goes through even while the person is in the middle of a merge.
 */
export class KeptVersions {
  readonly #vault: Vault;
  readonly #folder: string;
  #last: number;

  constructor(vault: Vault, stateFolder: string) {
    this.#vault = vault;
    this.#folder = join(stateFolder, 'kept');
    this.#last = Number.parseInt(this.#names().at(-1) ?? '0', 10);
  }

  get isEmpty(): boolean {
    return this.#names().length === 0;
  }

  /** A file that only grows loses nothing, so its earlier lengths are not kept. A secret is filtered. */
  async keep(path: string, bytes: Buffer, next: Buffer | null): Promise<void> {
    if (LEDGERS.has(placementOf(path)?.kind) && next?.subarray(0, bytes.length).equals(bytes)) return;
    const name = `${String(++this.#last).padStart(12, '0')}-${digest(path)}`;
    const content = Buffer.concat([Buffer.from(`${path}\0`), redactedFile(this.#vault, path, bytes)]);
    await writeAtomically(join(this.#folder, name), content, { mode: PRIVATE_MODE });
  }

  /** Oldest first. */
  list(): KeptVersion[] {
    return this.#names().map((name) => {
      const content = readFileSync(join(this.#folder, name));
      const end = content.indexOf(0);
      return { name, path: content.toString('utf8', 0, end), bytes: content.subarray(end + 1) };
    });
  }

  discard(versions: readonly { name: string }[]): void {
    for (const { name } of versions) rmSync(join(this.#folder, name), { force: true });
  }

  discardAt(paths: Iterable<string>): void {
    const unwanted = new Set([...paths].map((path) => digest(path)));
    this.discard(this.#names().flatMap((name) => (unwanted.has(name.split('-')[1] ?? '') ? [{ name }] : [])));
  }

  #names(): string[] {
    return existsSync(this.#folder)
      ? readdirSync(this.#folder)
          .filter((name) => /^\d/.test(name))
          .sort()
      : [];
  }
}
