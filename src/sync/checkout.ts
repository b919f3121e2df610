import { join } from 'node:path';
import { forEachPaced } from '../base/pacing.js';
import { advance } from './git/advance.js';
import { type Difference, differences, isFile, readBlobs } from './git/objects.js';
import { isLinked, isSyncable, readWorkFile, statOf, type WorkTree } from './git/work-tree.js';
import { MAX_SYNCED_BYTES } from './held-back.js';
import type { Files } from './merge/conflict-file.js';
import type { Changes } from './merge/moves.js';
import { mergeChanges } from './merge/tree.js';
import { replaceFiles, sameBytes } from './replace-files.js';
import { changeState } from './state.js';
import type { Workspace } from './workspace.js';

/**
 * Brings incoming changes into the files. What is uncommitted there, such as a file held back for a secret,
 * is merged with them like any other side, and stays in its place in a clash.
 */
export async function applyIncoming(
  space: Workspace,
  unclean: WorkTree['unclean'],
  incoming: Difference[],
): Promise<void> {
  const { vault, repository, kept } = space;
  const usable = ({ path, before, after }: Difference): boolean =>
    isSyncable(path) && isFile(before) && isFile(after) && !isLinked(vault.root, path);
  const old = new Map([...unclean].map(([path, { head }]) => [path, head]));
  for (const path of old.keys())
    if ((statOf(join(vault.root, path))?.size ?? 0) > MAX_SYNCED_BYTES) old.delete(path);
  const changed: Difference[] = [];
  await forEachPaced(incoming, (difference) => void (usable(difference) && changed.push(difference)));
  for (const { path, before } of changed) old.set(path, before);
  const entries = [...old.values(), ...changed.map(({ after }) => after)];
  const blobs = await readBlobs(
    repository.git,
    entries.flatMap((entry) => entry?.oid ?? []),
  );
  const [base, disk, ours]: [Files, Map<string, Buffer | undefined>, Changes] = [
    new Map(),
    new Map(),
    new Map(),
  ];
  await forEachPaced(old, ([path, entry]) => {
    const [before, now] = [blobs.get(entry?.oid ?? ''), readWorkFile(vault.root, path)];
    if (before) base.set(path, before);
    disk.set(path, now);
    if (!sameBytes(before, now)) ours.set(path, now ?? null);
  });
  const theirs: Changes = new Map(
    changed.map(({ path, after }) => [path, blobs.get(after?.oid ?? '') ?? null]),
  );
  for (const path of base.keys()) if (!ours.has(path) && !theirs.has(path)) disk.delete(path);
  const merged = await mergeChanges(base, ours, theirs, 'ours');
  const replacements = [...new Set([...disk.keys(), ...merged.keys()])]
    .map((path) => ({ path, from: disk.get(path), to: merged.get(path) }))
    .filter(({ from, to }) => !sameBytes(from, to));
  for (const { path, from } of replacements) if (from && ours.has(path)) await kept.keep(path, from, null);
  await replaceFiles(space, replacements);
}

/** Moves the branch and the files to a commit. If that is interrupted, the next start finishes it. */
export async function checkOut(space: Workspace, tree: WorkTree, to: string): Promise<number> {
  const { vault, repository } = space;
  const incoming = await differences(repository, tree.head, to);
  await advance(repository, tree, {
    to,
    entries: new Map(incoming.flatMap(({ path, after }) => (isSyncable(path) ? [[path, after]] : []))),
    reason: 'pull',
    async checkOut() {
      await changeState(vault.root, { seen: tree.head, before: tree.head, pending: to });
      await applyIncoming(space, tree.unclean, incoming);
    },
  });
  await changeState(vault.root, { seen: to, pending: undefined });
  return incoming.length;
}
