import type { Kind } from '../../vault/kinds.js';
import type { VaultRecord } from '../../vault/record.js';
import type { Vault } from '../../vault/vault.js';
import { createRecord, type NewRecord } from '../../vault/write-record.js';

export interface Extras {
  content: Uint8Array | undefined;
  from: VaultRecord | undefined;
  to: VaultRecord | undefined;
}

export function writeOfKind(vault: Vault, draft: NewRecord<Kind>, _extras: Extras): Promise<VaultRecord> {
  return createRecord(vault, draft);
}
