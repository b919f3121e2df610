import { join } from 'node:path';
import { messageOf } from '../base/errors.js';
import { forEachPaced } from '../base/pacing.js';
import { type Entries, type Entry, entryFor, storeBlobs } from './git/objects.js';
import { readWorkFile, statOf, type Unclean, type WorkTree } from './git/work-tree.js';
import { type HeldBack, MAX_SYNCED_BYTES, reasonToHold } from './held-back.js';
import type { Workspace } from './workspace.js';

const BYTES_IN_MEMORY = 4 << 20;
const FILES_A_REPORT = 200;

/** What to commit for one file, or why not to. `undefined` when it has not changed after all. */
function examine(
  { vault, repository }: Workspace,
  path: string,
  { head, dropped }: Unclean,
): Entry | HeldBack | null | undefined {
  try {
    const stats = statOf(join(vault.root, path));
    if (stats?.isSymbolicLink()) return undefined;
    if (stats && stats.size > MAX_SYNCED_BYTES)
      return { path, code: 'too_large', message: `It is over ${MAX_SYNCED_BYTES >> 20} MB.` };
    const bytes = dropped ? undefined : readWorkFile(vault.root, path);
    const entry = bytes ? entryFor(repository, bytes, head?.mode) : null;
    if (entry?.oid === head?.oid) return undefined;
    return (bytes && reasonToHold(vault, path, bytes)) ?? entry;
  } catch (error) {
    return { path, code: 'unreadable', message: messageOf(error) };
  }
}

/** Reads the changed files. What must stay on this machine is left out. */
export async function gather(
  space: Workspace,
  tree: WorkTree,
): Promise<{ entries: Entries; heldBack: HeldBack[] }> {
  const [entries, heldBack]: [Entries, HeldBack[]] = [new Map(), []];
  const files = tree.unclean.entries();
  let [unstored, size]: [Entry[], number] = [[], 0];
  let read = 0;
  function* untilFull(): Generator<[string, Unclean]> {
    for (let file = files.next(); !file.done; file = files.next()) {
      yield file.value;
      if (size >= BYTES_IN_MEMORY) return;
    }
  }
  for (;;) {
    await forEachPaced(untilFull(), ([path, unclean]) => {
      if (++read % FILES_A_REPORT === 0) space.onProgress(read, tree.unclean.size);
      const found = examine(space, path, unclean);
      if (found && 'code' in found) return void heldBack.push(found);
      if (found !== undefined) entries.set(path, found);
      if (found) unstored.push(found);
      size += found?.bytes?.length ?? 0;
    });
    if (size < BYTES_IN_MEMORY) return { entries, heldBack };
    space.onProgress(read, tree.unclean.size);
    await storeBlobs(space.repository.git, unstored);
    [unstored, size] = [[], 0];
  }
}
