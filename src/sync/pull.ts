import { SETTINGS_PATH } from '../vault/layout.js';
import { FORMAT, settingsSchema } from '../vault/settings/schema.js';
import { readSettings } from '../vault/settings/settings-file.js';
import { checkOut } from './checkout.js';
import {
  type Difference,
  differences,
  type Entries,
  entryFor,
  isFile,
  mergeBase,
  readBlobs,
  writeCommits,
} from './git/objects.js';
import { Pause } from './git/pause.js';
import type { Repository } from './git/repository.js';
import type { WorkTree } from './git/work-tree.js';
import type { Files } from './merge/conflict-file.js';
import { mergeMarked } from './merge/markers.js';
import type { Changes } from './merge/moves.js';
import { mergeChanges } from './merge/tree.js';
import type { Workspace } from './workspace.js';

const REPLACED =
  'The remote\'s history was replaced, and syncing would bring the old one back. After a purge, follow docs/sync.md on this machine too. To merge the two anyway, set the remote again with "keepsake sync --remote URL".';

async function refuseNewerFormat({ git }: Repository, tip: string): Promise<void> {
  const [bytes] = (await readBlobs(git, [`${tip}:${SETTINGS_PATH}`])).values();
  const format = readSettings(bytes, settingsSchema).settings?.format ?? FORMAT;
  if (format > FORMAT)
    throw new Pause(`The remote has vault format ${format}. Upgrade Keepsake on this machine.`);
}

/** What turns `head` into the merge of both commits. Its tree is the same whichever of them is `head`. */
async function mergedEntries(
  repository: Repository,
  ancestor: string | undefined,
  head: string,
  tip: string,
): Promise<Entries> {
  const [left, right] = [
    await differences(repository, ancestor, head),
    await differences(repository, ancestor, tip),
  ];
  const special = new Set(
    [...left, ...right].flatMap(({ path, before, after }) => (isFile(before) && isFile(after) ? [] : [path])),
  );
  const plain = [...left, ...right].filter(({ path }) => !special.has(path));
  const blobs = await readBlobs(
    repository.git,
    plain.flatMap(({ before, after }) => [before?.oid ?? [], after?.oid ?? []].flat()),
  );
  const base: Files = new Map();
  for (const { path, before } of plain) if (before) base.set(path, blobs.get(before.oid) ?? Buffer.alloc(0));
  const changes = (side: Difference[]): Changes =>
    new Map(
      side.flatMap(({ path, after }) =>
        special.has(path) ? [] : [[path, blobs.get(after?.oid ?? '') ?? null]],
      ),
    );
  const merged = await mergeChanges(base, changes(left), changes(right));
  for (const [path, bytes] of merged) {
    const finished = mergeMarked(path, bytes);
    if (finished)
      for (const file of [[path, finished.bytes] as const, ...finished.conflicts]) merged.set(...file);
  }
  const ours = new Map([
    ...right.map(({ path, before }) => [path, before] as const),
    ...left.map(({ path, after }) => [path, after] as const),
  ]);
  const executable = new Set(plain.flatMap(({ path, after }) => (after?.mode === '100755' ? [path] : [])));
  const entries: Entries = new Map();
  for (const path of new Set([...plain.map(({ path }) => path), ...merged.keys()])) {
    const bytes = merged.get(path);
    const entry = bytes ? entryFor(repository, bytes, executable.has(path) ? '100755' : undefined) : null;
    if (entry?.oid !== ours.get(path)?.oid || entry?.mode !== ours.get(path)?.mode) entries.set(path, entry);
  }
  // Links and submodules are not merged: a change is taken, and of two, the same one everywhere.
  const changedHere = new Set(left.map(({ path }) => path));
  for (const { path, after } of right)
    if (special.has(path) && (!changedHere.has(path) || (after?.oid ?? '') > (ours.get(path)?.oid ?? '')))
      entries.set(path, after);
  return entries;
}

/** Takes a fetched commit into the branch and the files, and returns how many files changed. */
export async function pull(
  space: Workspace,
  tree: WorkTree,
  tip: string,
  joinedBefore: boolean,
): Promise<number> {
  const { repository } = space;
  const ancestor = tree.head && (await mergeBase(repository.git, tree.head, tip));
  if (ancestor === tip) return 0;
  if (tree.head && !ancestor && joinedBefore) throw new Pause(REPLACED);
  await refuseNewerFormat(repository, tip);
  if (!tree.head || ancestor === tree.head) return checkOut(space, tree, tip);
  const entries = await mergedEntries(repository, ancestor, tree.head, tip);
  const message = ancestor ? 'Merge changes from another machine' : 'Join with the vault on the remote';
  return checkOut(
    space,
    tree,
    await writeCommits(repository, tree.head, [{ message, entries, merges: tip }]),
  );
}
