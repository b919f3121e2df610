import type { Vault } from '../../vault/vault.js';
import type { Tally } from '../report.js';

/** Where an import goes. A preview takes the same steps, short of writing. */
export interface Destination {
  vault: Vault;
  space: string;
  write: boolean;
  tally: Tally;
  /** The project of a directory, which is made known to the vault when writing. */
  projectAt(directory: string): Promise<string | undefined>;
  /** Whether the person has had this record or message removed for good. */
  isForgotten(id: string): boolean;
}

export const FORGOTTEN = 'messages and records that you had Keepsake forget';
