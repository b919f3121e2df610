import { renameSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { writeAtomically } from '../base/files.js';
import { SETTINGS_PATH } from '../vault/layout.js';
import { foldName, readWorkFile, statOf } from './git/work-tree.js';
import { mergeFile } from './merge/file.js';
import type { Workspace } from './workspace.js';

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
