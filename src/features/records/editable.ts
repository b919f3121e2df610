import { findRecord } from '../../access/find.js';
import { KeepsakeError } from '../../base/errors.js';
import type { Call } from '../../operations/operation.js';
import { KINDS } from '../../vault/kinds.js';
import { EVERY_SPACE, type VaultRecord } from '../../vault/record.js';

/** The record, if the caller may change it. Every general edit finds its record here. */
export function editableRecord(
  { view, caller }: Pick<Call, 'view' | 'caller'>,
  identifier: string,
): VaultRecord {
  const record = findRecord(view, identifier);
  if (caller.role === 'owner') return record;
  if (record.kind === 'key')
    throw new KeepsakeError(
      'forbidden',
      'Only the owner can change a key memory. Suggest the change instead.',
    );
  if (!KINDS[record.kind].editable)
    throw new KeepsakeError('forbidden', `An agent cannot edit a ${record.kind} this way.`);
  if (view.project !== undefined && !view.for('search').covers(record))
    throw new KeepsakeError('forbidden', `${record.id} belongs to another project. Give that project's cwd.`);
  return changeable({ caller }, record);
}

/** What one space wrote into a record that all share, every other would read. */
export function changeable<R extends VaultRecord>({ caller }: Pick<Call, 'caller'>, record: R): R {
  if (caller.role !== 'owner' && record.space === EVERY_SPACE)
    throw new KeepsakeError('forbidden', 'Only the owner can change a memory that all spaces share.');
  return record;
}
