import type { Vault } from '../vault/vault.js';
import type { Repository } from './git/repository.js';
import type { KeptVersions } from './kept-versions.js';

/** What every step of sync works on. */
export interface Workspace {
  vault: Vault;
  repository: Repository;
  kept: KeptVersions;
  /** Told how many of the changed files a long commit has read. It throws to call the commit off. */
  onProgress(done: number, total: number): void;
}
