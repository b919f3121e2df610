// What git history holds that the vault no longer does, for a purge to find.
import type { View } from '../../access/view.js';
import { forEachPaced } from '../../base/pacing.js';
import type { Call } from '../../operations/operation.js';
import { lastPathOf, versionsOf } from '../../sync/history.js';
import { inBatches, versionsIn, walk } from '../../sync/purge/walk.js';
import { forgottenName } from '../../vault/forgotten.js';
import { placementOf } from '../../vault/layout.js';
import { readContent } from '../../vault/read-file.js';
import type { VaultRecord } from '../../vault/record.js';
import { listedName } from '../../vault/scrub.js';

const isGone = (view: View, { id, path }: VaultRecord): boolean =>
  !view.for('upkeep').get(id) && !view.vault.reader.knows(path);

/** A record that is in history alone, as it was last. */
export async function removedRecord(
  { view, sync }: Call<'sync'>,
  name: string,
): Promise<VaultRecord | undefined> {
  const { git } = await sync.current();
  const path = await lastPathOf(git, name);
  const [last] =
    path === undefined || view.vault.reader.knows(path) ? [] : await versionsOf(git, 'UTC', path);
  const record = last && readContent(last.path, last.bytes, view.vault.shared.rules).record?.record;
  return record && isGone(view, record) && view.covers(record) ? record : undefined;
}

export interface Past {
  /** Records whose files were removed, as they were when they matched. */
  removed: VaultRecord[];
  /** Records that are still there, and matched at some time. */
  surviving: VaultRecord[];
}

/** Looks through every committed version that is not forgotten already. */
export async function pastMatching(
  { view, sync }: Call<'sync'>,
  matches: (record: VaultRecord) => boolean,
): Promise<Past> {
  const { git } = await sync.current();
  const versions = versionsIn(await walk(git, ['HEAD'], [], true)).filter(
    ({ path }) => (placementOf(path)?.kind ?? 'transcript') !== 'transcript',
  );
  const found = new Map<string, VaultRecord>();
  for await (const batch of inBatches(git, versions))
    await forEachPaced(batch, ({ path, bytes }) => {
      const record = readContent(path, bytes, view.vault.shared.rules).record?.record;
      if (record && matches(record) && view.admits(record)) found.set(forgottenName(record), record);
    });
  // A note with no id that was moved to another folder is known by its name.
  const byName = new Map([...view.records()].map((record) => [listedName(record.path), record]));
  const successorOf = ({ id, path }: VaultRecord) => view.get(id) ?? byName.get(listedName(path));
  return {
    removed: [...found.values()].filter((record) => isGone(view, record) && !successorOf(record)),
    surviving: [...new Set([...found.values()].flatMap((record) => successorOf(record) ?? []))],
  };
}
