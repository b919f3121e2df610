// Finding one record or message by what a caller calls it.
import { KeepsakeError } from '../base/errors.js';
import { isKindName, type Kind } from '../vault/kinds.js';
import { isKind, type RecordOf, type VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import type { View } from './view.js';

/** The record that an id, a `kind:id` or a vault path names. */
export function lookUp(view: View, identifier: string): VaultRecord | undefined {
  const [, kind = '', id = ''] = /^(\w+):(.+)$/s.exec(identifier) ?? [];
  const typed = isKindName(kind) && view.get(id)?.kind === kind ? view.get(id) : undefined;
  const path = identifier.replace(`${view.vault.root}/`, '').replace(/^\.[\\/]/, '');
  const byPath = [path, `${path}.md`, path.replaceAll('\\', '/')].map((spelling) => view.at(spelling));
  return [view.get(identifier), typed, ...byPath].find((record) => record);
}

/** As `lookUp`, but fails when the view has no such record, or it is sealed. */
export function findRecord(view: View, identifier: string): VaultRecord {
  const record = lookUp(view, identifier);
  if (record) return record;
  const hidden = lookUp(view.for('upkeep'), identifier);
  if (hidden && view.isSealed(hidden))
    throw new KeepsakeError('locked', `This entry is sealed until ${hidden.unlockAt}.`);
  const [problem] = view.everySpace ? view.vault.reader.problemsAt(identifier) : [];
  if (problem) throw new KeepsakeError('invalid', `${identifier} cannot be read. ${problem.message}`);
  throw new KeepsakeError('not_found', `No memory is known as "${identifier}". Search for it to get its id.`);
}

/** As `findRecord`, for an operation that takes one kind. */
export function findOfKind<K extends Kind>(view: View, identifier: string, kind: K): RecordOf<K> {
  const record = findRecord(view, identifier);
  if (isKind(record, kind)) return record;
  throw new KeepsakeError('invalid', `"${identifier}" is of the kind ${record.kind}, not ${kind}.`);
}

export function findMessage(view: View, id: string): Message {
  const message = view.storedMessage(id);
  if (message) return message;
  throw new KeepsakeError(
    'not_found',
    `No message has the id "${id}". Use the id, not the source_id, that source_message_search gives.`,
  );
}
