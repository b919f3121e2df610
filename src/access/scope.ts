import { KeepsakeError } from '../base/errors.js';
import { isKindName, type Kind } from '../vault/kinds.js';
import { EVERY_SPACE, isKind, isSealed, type RecordOf, type VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import type { Vault } from '../vault/vault.js';

/** The part of the vault that a call may see. */
export interface Scope {
  /** Where it reads and writes. */
  space: string;
  /** The owner, when naming no space, reads in all of them. */
  everySpace: boolean;
  /** The project being worked on. Others' material does not surface, unless `everyProject` is set. */
  project?: string | undefined;
  /** Other folders under `projects/` that are the same project. */
  joined?: readonly string[] | undefined;
  everyProject: boolean;
  branch?: string | undefined;
}

export function inSpace(scope: Scope, item: { space: string }): boolean {
  return scope.everySpace || item.space === scope.space || item.space === EVERY_SPACE;
}

/** Whether a record or a conversation may surface in a search, a list or a recall. */
export function inScope(scope: Scope, item: { space: string; project?: string | undefined }): boolean {
  return inSpace(scope, item) && (item.project === undefined || scope.everyProject || inProject(scope, item));
}

/** Whether it belongs to the scope's own project or, when the scope has none, to none. */
export function inProject(scope: Scope, { project }: { project?: string | undefined }): boolean {
  return project === scope.project || (project !== undefined && (scope.joined?.includes(project) ?? false));
}

export function onBranch({ branch }: Scope, { branches }: VaultRecord): boolean {
  return branches.length === 0 || branch === undefined || branches.includes(branch);
}

/** The record that an id, a `kind:id` or a vault path names, in any status. Only the catalog is consulted. */
export function lookUp(vault: Vault, scope: Scope, identifier: string): VaultRecord | undefined {
  const { catalog } = vault;
  const [, kind = '', id = ''] = /^(\w+):(.+)$/s.exec(identifier) ?? [];
  const typed = isKindName(kind) && catalog.get(id)?.kind === kind ? catalog.get(id) : undefined;
  const path = identifier.replace(`${vault.root}/`, '').replace(/^\.[\\/]/, '');
  const byPath = [path, `${path}.md`, path.replaceAll('\\', '/')].map((spelling) => catalog.at(spelling));
  return [catalog.get(identifier), typed, ...byPath].find((record) => record && inSpace(scope, record));
}

/** As `lookUp`, but fails when there is no such record in the scope's space, or it is sealed. */
export function findRecord(vault: Vault, scope: Scope, identifier: string): VaultRecord {
  const record = lookUp(vault, scope, identifier);
  if (record && isSealed(record, vault.clock.now()))
    throw new KeepsakeError('locked', `This entry is sealed until ${record.unlockAt}.`);
  if (record) return record;
  const [problem] = scope.everySpace ? vault.reader.problemsAt(identifier) : [];
  if (problem) throw new KeepsakeError('invalid', `${identifier} cannot be read. ${problem.message}`);
  throw new KeepsakeError('not_found', `No memory is known as "${identifier}". Search for it to get its id.`);
}

/** As `findRecord`, for an operation that takes one kind. */
export function findOfKind<K extends Kind>(
  vault: Vault,
  scope: Scope,
  identifier: string,
  kind: K,
): RecordOf<K> {
  const record = findRecord(vault, scope, identifier);
  if (isKind(record, kind)) return record;
  throw new KeepsakeError('invalid', `"${identifier}" is of the kind ${record.kind}, not ${kind}.`);
}

export function findMessage(vault: Vault, scope: Scope, id: string): Message {
  const message = vault.archive.stored(id);
  if (message && inSpace(scope, message.head)) return message;
  throw new KeepsakeError(
    'not_found',
    `No message has the id "${id}". Use the id, not the source_id, that source_message_search gives.`,
  );
}
