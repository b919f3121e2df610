import { findRecord } from '../../access/scope.js';
import { KeepsakeError } from '../../base/errors.js';
import type { Call } from '../../operations/operation.js';
import type { Kind } from '../../vault/kinds.js';
import { EVERY_SPACE, type VaultRecord } from '../../vault/record.js';

/** Every other kind is the owner's, or has operations of its own with rules of their own. */
const OPEN_TO_AGENTS: ReadonlySet<Kind> = new Set([
  'scene',
  'event',
  'memory',
  'user',
  'project',
  'daily',
  'document',
]);

/** The record, if the caller may change it. Every general edit finds its record here. */
export function editableRecord({ vault, scope, caller }: Call, identifier: string): VaultRecord {
  const record = findRecord(vault, scope, identifier);
  if (caller.role === 'owner') return record;
  if (record.kind === 'key')
    throw new KeepsakeError(
      'forbidden',
      'Only the owner can change a key memory. Suggest the change instead.',
    );
  if (!OPEN_TO_AGENTS.has(record.kind))
    throw new KeepsakeError('forbidden', `An agent cannot edit a ${record.kind} this way.`);
  return changeable({ caller }, record);
}

/** What one space wrote into a record that all share, every other would read. */
export function changeable<R extends VaultRecord>({ caller }: Pick<Call, 'caller'>, record: R): R {
  if (caller.role !== 'owner' && record.space === EVERY_SPACE)
    throw new KeepsakeError('forbidden', 'Only the owner can change a memory that all spaces share.');
  return record;
}
