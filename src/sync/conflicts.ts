import { KeepsakeError } from '../base/errors.js';
import { SETTINGS_PATH } from '../vault/layout.js';
import type { VaultRecord } from '../vault/record.js';
import { settingsSchema } from '../vault/settings/schema.js';
import { readSettings } from '../vault/settings/settings-file.js';
import type { Vault } from '../vault/vault.js';
import { removeRecord, updateRecord } from '../vault/write-record.js';
import { isSyncable, readWorkFile } from './git/work-tree.js';
import { copyBehind } from './merge/conflict-file.js';
import { matterOf } from './merge/identity.js';
import { redactedFile } from './secrets.js';

/** The two sides of a conflict. For a file that is no record, `copy` is the path of the other version. */
export interface Sides {
  conflict: VaultRecord;
  original: VaultRecord | undefined;
  path: string;
  copy: string | undefined;
}

export type Resolution = { keep: 'original' | 'conflict' } | { content: string };

export function sidesOf(vault: Vault, conflict: VaultRecord): Sides {
  if (!conflict.conflictOf)
    throw new KeepsakeError(
      'invalid',
      `${conflict.path} is not a conflict file. "keepsake conflicts" lists them.`,
    );
  const copy = copyBehind(conflict.path);
  // Taken from the copy's own name, so that a note can never point at a file elsewhere.
  if (copy)
    return {
      conflict,
      original: undefined,
      path: copy.replace(
        /--conflict-\w{6}(\.(?:md|markdown)(?=\.txt$))?(?:(?<=\.md|\.markdown)\.txt$)?/i,
        '$1',
      ),
      copy,
    };
  const found = vault.catalog.resolve(conflict.conflictOf);
  const original = found === conflict ? undefined : found;
  return { conflict, original, path: original?.path ?? `${conflict.conflictOf.path}.md`, copy };
}

export function fileOf(vault: Vault, path: string): Buffer | undefined {
  const bytes = isSyncable(path) ? readWorkFile(vault.root, path) : undefined;
  return bytes && redactedFile(vault, path, bytes);
}

/** The keys in which the conflict file differs from the original. */
function differingKeys(vault: Vault, original: VaultRecord, conflict: VaultRecord): Record<string, unknown> {
  const [ours = {}, theirs = {}] = [original, conflict].map(({ path }) =>
    matterOf(path, fileOf(vault, path) ?? Buffer.alloc(0)),
  );
  return Object.fromEntries(
    Object.entries(theirs).filter(
      ([key, value]) =>
        key !== 'id' && key !== 'conflict_of' && JSON.stringify(value) !== JSON.stringify(ours[key]),
    ),
  );
}

async function resolveCopy(vault: Vault, path: string, copy: string, resolution: Resolution): Promise<void> {
  if ('content' in resolution || resolution.keep === 'conflict') {
    const bytes =
      'content' in resolution
        ? redactedFile(vault, path, Buffer.from(resolution.content))
        : fileOf(vault, copy);
    if (!bytes) throw new KeepsakeError('not_found', `The other version, ${copy}, is gone.`);
    const [fault] = path === SETTINGS_PATH ? readSettings(bytes, settingsSchema).faults : [];
    if (fault) throw new KeepsakeError('invalid', `These settings would not be read. ${fault.message}`);
    await vault.writer.write(path, () => bytes);
    if (path === SETTINGS_PATH) await vault.reader.scan();
  }
  await vault.writer.write(copy, () => null);
}

/** Settles a conflict and removes its file, and returns the path that holds the result. Both sides stay in history. */
export async function resolveConflict(
  vault: Vault,
  { conflict, original, path, copy }: Sides,
  resolution: Resolution,
): Promise<string> {
  const body =
    'content' in resolution ? resolution.content : resolution.keep === 'conflict' ? conflict.body : undefined;
  if (copy) await resolveCopy(vault, path, copy, resolution);
  else if (body !== undefined && !original)
    return (await updateRecord(vault, conflict, { fields: { conflict_of: undefined }, body })).path;
  else if (body !== undefined && original)
    await updateRecord(vault, original, {
      fields: 'keep' in resolution ? differingKeys(vault, original, conflict) : {},
      body,
    });
  await removeRecord(vault, conflict);
  return path;
}
