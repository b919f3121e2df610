import type { Vault } from '../vault/vault.js';
import type { Repository } from './git/repository.js';
import type { KeptVersions } from './kept-versions.js';

/** What every step of sync works on. */
export interface Workspace {
  vault: Vault;
  repository: Repository;
  kept: KeptVersions;
}
