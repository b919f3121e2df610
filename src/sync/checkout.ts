import { renameSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { writeAtomically } from '../base/files.js';
import { forEachPaced } from '../base/pacing.js';
import { SETTINGS_PATH } from '../vault/layout.js';
import type { Workspace } from './commit.js';
import { advance } from './git/advance.js';
import { type Difference, differences, isFile, readBlobs } from './git/objects.js';
import { foldName, isLinked, isSyncable, readWorkFile, statOf, type WorkTree } from './git/work-tree.js';
import { MAX_SYNCED_BYTES } from './held-back.js';
import type { Files } from './merge/conflict-file.js';
import { mergeFile } from './merge/file.js';
import type { Changes } from './merge/moves.js';
import { mergeChanges } from './merge/tree.js';
import { changeState } from './state.js';

/** One file's way from what the disk had to what it should have. */
export interface Replacement {
  path: string;
  from: Buffer | undefined;
  to: Buffer | undefined;
}

/** Writes wait for one batch at most. */
const FILES_A_BATCH = 32;

export const sameBytes = (a: Buffer | undefined, b: Buffer | undefined): boolean =>
  a && b ? a.equals(b) : a === b;

function removeFile(root: string, path: string): void {
  rmSync(join(root, path), { force: true });
  try {
    for (let folder = posix.dirname(path); folder.includes('/'); folder = posix.dirname(folder))
      rmdirSync(join(root, folder));
  } catch {
    // The folder has other files.
  }
}

/** Someone may save the file at any moment. Then their edit is merged in, and beats a removal. */
async function replace(space: Workspace, { path, from, to }: Replacement): Promise<void> {
  const { vault, kept } = space;
  const file = join(vault.root, path);
  const now = readWorkFile(vault.root, path);
  if (!to) {
    if (now && sameBytes(now, from)) removeFile(vault.root, path);
  } else if (!sameBytes(now, to)) {
    const raced = now && !sameBytes(now, from) ? mergeFile(path, from, now, to, 'ours') : undefined;
    if (now && raced) await kept.keep(path, now, null);
    for (const [other, bytes] of raced?.conflicts ?? [])
      await writeAtomically(join(vault.root, other), bytes);
    if (statOf(file)?.isDirectory()) rmdirSync(file);
    let saved = false;
    const check = (): void => {
      saved = !sameBytes(readWorkFile(vault.root, path), now);
      if (saved) throw new Error('The file was saved meanwhile.');
    };
    await writeAtomically(file, raced?.bytes ?? to, { check }).catch((error) => {
      if (!saved) throw error;
    });
    if (saved) return replace(space, { path, from, to });
    for (const other of raced?.conflicts.keys() ?? []) vault.reader.refresh(other);
  }
  vault.reader.refresh(path);
}

/** New files come first and removals last, so that no text is ever absent. Only a name in the way goes earlier. */
export async function replaceFiles(space: Workspace, replacements: Replacement[]): Promise<void> {
  const { vault } = space;
  const [written, removed] = [replacements.filter(({ to }) => to), replacements.filter(({ to }) => !to)];
  const byFold = new Map(written.map((item) => [foldName(item.path), item]));
  const parents = (path: string): string[] =>
    path.includes('/') ? [dirname(path), ...parents(dirname(path))] : [];
  const folders = new Set(written.flatMap(({ path }) => parents(path)));
  const inTheWay = ({ path }: Replacement): boolean =>
    folders.has(path) || parents(path).some((folder) => byFold.has(foldName(folder)));
  await vault.writer.exclusively(async () => {
    for (const { path, from } of removed) {
      const respelled = byFold.get(foldName(path));
      if (!respelled || respelled.from || !sameBytes(readWorkFile(vault.root, path), from)) continue;
      if (readWorkFile(vault.root, respelled.path) || !statOf(join(vault.root, dirname(respelled.path))))
        continue;
      renameSync(join(vault.root, path), join(vault.root, respelled.path));
      respelled.from = from;
      for (const name of [path, respelled.path]) vault.reader.refresh(name);
    }
  });
  const phases = [
    removed.filter(inTheWay),
    written.filter(({ from }) => !from),
    written.filter(({ from }) => from),
    removed,
  ];
  const { rules } = vault.shared;
  for (const phase of replacements.length <= FILES_A_BATCH ? [phases] : phases.flatMap(inBatches))
    await vault.writer.exclusively(async () => {
      for (const batch of phase) {
        const failed = (await Promise.allSettled(batch.map((item) => replace(space, item)))).find(
          ({ status }) => status === 'rejected',
        );
        if (failed?.status === 'rejected') throw failed.reason;
      }
    });
  if (vault.shared.rules !== rules && replacements.some(({ path }) => path === SETTINGS_PATH))
    await vault.reader.scan();
}

function inBatches(items: Replacement[]): Replacement[][][] {
  return Array.from({ length: Math.ceil(items.length / FILES_A_BATCH) }, (_, index) => [
    items.slice(index * FILES_A_BATCH, (index + 1) * FILES_A_BATCH),
  ]);
}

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
