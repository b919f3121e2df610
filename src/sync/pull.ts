import { valueAt } from '../base/json.js';
import { SETTINGS_PATH } from '../vault/layout.js';
import { isKnownFormat, settingsSchema } from '../vault/settings/schema.js';
import { changeSetting, readSettings } from '../vault/settings/settings-file.js';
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
import type { Fetched } from './link.js';
import type { Files } from './merge/conflict-file.js';
import { mergeMarked } from './merge/markers.js';
import type { Changes } from './merge/moves.js';
import { mergeChanges } from './merge/tree.js';
import { cleaning, isPurged } from './purge/purge.js';
import type { Workspace } from './workspace.js';

const REPLACED =
  'The remote\'s history was replaced, by something other than a purge of what was forgotten. To merge the two anyway, set the remote again with "keepsake sync --remote URL".';

/** Whether a purge has ever been ordered there. Pauses on a format that this release does not know. */
async function hasPurges({ git }: Repository, tip: string): Promise<boolean> {
  const [bytes] = (await readBlobs(git, [`${tip}:${SETTINGS_PATH}`])).values();
  const { settings } = readSettings(bytes, settingsSchema);
  if (settings && !isKnownFormat(settings))
    throw new Pause(`The remote has vault format ${settings.format}. Upgrade Keepsake on this machine.`);
  return settings?.extensions.includes('purge') ?? false;
}

const IDENTITY = [['language'], ['time_zone'], ['names', 'user'], ['names', 'assistant']];

/** A machine that joins a vault takes its language, time zone and names, whatever it was first told. */
function takeIdentity(ours: Changes, theirs: Changes): Changes {
  const [own, remote] = [ours, theirs].map((side) => side.get(SETTINGS_PATH) ?? undefined);
  const [mine, kept] = [own, remote].map((bytes) => bytes && readSettings(bytes, settingsSchema).settings);
  if (!own || !mine || !kept) return ours;
  const taken = IDENTITY.filter(
    (key) => valueAt(kept, key) && valueAt(kept, key) !== valueAt(mine, key),
  ).reduce((bytes, key) => changeSetting(bytes, settingsSchema, key, valueAt(kept, key)), own);
  return new Map([...ours, [SETTINGS_PATH, taken]]);
}

/** What turns `head` into the merge of both commits. With an ancestor, its tree is the same whichever of them is `head`. */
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
  const [here, there] = [changes(left), changes(right)];
  const merged = await mergeChanges(base, ancestor ? here : takeIdentity(here, there), there);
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

export interface Pulled {
  files: number;
  head: string | undefined;
  /** The remote's history holds something that is purged, and the head is to replace it. */
  replaces: boolean;
}

/** Takes a fetched commit, if there is one, into the branch and the files. What is purged leaves both histories first. */
export async function pull(
  space: Workspace,
  tree: WorkTree,
  fetched: Fetched | undefined,
  joinedBefore: boolean,
): Promise<Pulled> {
  const { repository, vault } = space;
  const { git } = repository;
  const purges = (fetched?.tip && (await hasPurges(repository, fetched.tip))) || isPurged(vault);
  // The last commit that this machine knew the remote to have.
  const shared =
    joinedBefore && tree.head && fetched?.tip
      ? await git.ask(['merge-base', '--fork-point', fetched.ref, tree.head])
      : undefined;
  const sides = [tree.head, fetched?.tip].flatMap((commit) => commit ?? []);
  const cleaned = purges ? await cleaning(repository, sides) : undefined;
  const [head, tip, known] = [tree.head, fetched?.tip, shared].map(
    (commit) => commit && (cleaned?.of(commit) ?? commit),
  );
  const ancestor = head && tip && (await mergeBase(git, head, tip));
  if (head && tip && joinedBefore && ancestor !== tip) {
    const lacksSomething = known && known !== ancestor && (await mergeBase(git, known, tip)) !== known;
    if (!ancestor || lacksSomething) throw new Pause(REPLACED);
  }
  let to = !tip || ancestor === tip ? head : tip;
  if (head && tip && ancestor !== tip && ancestor !== head) {
    const entries = await mergedEntries(repository, ancestor, head, tip);
    const message = ancestor ? 'Merge changes from another machine' : 'Join with the vault on the remote';
    to = await writeCommits(repository, head, [{ message, entries, merges: tip }]);
  }
  if (to) await cleaned?.settle(to);
  const files = to && to !== tree.head ? await checkOut(space, tree, to) : 0;
  return { files, head: to, replaces: tip !== fetched?.tip };
}
