import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { createExclusively, readIfPresent, renamePatiently } from '../../base/files.js';
import { forEachPaced } from '../../base/pacing.js';
import type { Entries } from './objects.js';
import { FOREIGN_LOCK, LOCK_MARK, Pause, requireNoPause } from './pause.js';
import type { Repository } from './repository.js';
import type { WorkTree } from './work-tree.js';

export interface Step {
  to: string;
  /** What differs between the commit that the index reflects and `to`. */
  entries: Entries;
  /** For the reflog. */
  reason: string;
  /** Brings the files in line first. */
  checkOut?: () => Promise<void>;
}

const lockOf = ({ folder }: Repository): string => join(folder, 'index.lock');
const scratchIndex = ({ folder }: Repository): string => join(folder, 'keepsake', 'index');

function branchOf({ folder }: Repository): string {
  return readIfPresent(join(folder, 'HEAD'))?.toString().replace('ref:', '').trim() ?? '';
}

/** Removes the locks that a daemon held when it was killed. The person's own are never touched. */
export function clearOwnLocks(repository: Repository): void {
  if (readIfPresent(lockOf(repository))?.toString() !== LOCK_MARK) return;
  const { folder, common } = repository;
  for (const file of [join(folder, 'HEAD'), join(common, branchOf(repository)), scratchIndex(repository)])
    rmSync(`${file}.lock`, { force: true });
  rmSync(lockOf(repository));
}

async function updateIndex(repository: Repository, { entries, to }: Step): Promise<void> {
  const [index, scratch] = [join(repository.folder, 'index'), scratchIndex(repository)];
  mkdirSync(join(repository.folder, 'keepsake'), { recursive: true });
  rmSync(scratch, { force: true });
  // Git tells a file that changed in the same instant by the index's own time.
  if (existsSync(index)) await cp(index, scratch, { preserveTimestamps: true });
  // Removals first: a file may take the name of a folder.
  const [removed, added]: [string[], string[]] = [[], []];
  await forEachPaced(entries, ([path, entry]) => {
    if (entry) added.push(`${entry.mode} ${entry.oid}\t${path}\0`);
    else removed.push(`0 ${'0'.repeat(to.length)}\t${path}\0`);
  });
  const env = { GIT_INDEX_FILE: scratch, GIT_OPTIONAL_LOCKS: '1' };
  await repository.git.text(['update-index', '--verbose', '-z', '--index-info'], {
    env,
    input: removed.join('') + added.join(''),
  });
  // Records the files' times, so that later looks need not read them.
  await repository.git.text(['status', '--porcelain', '--branch', '--untracked-files=no', '--no-renames'], {
    env,
  });
  await renamePatiently(scratch, index);
}

/**
 * Moves the files, then the index, then the branch, under git's own lock. In that order an interruption can
 * make incoming changes look like local ones, but never like their reversal.
 */
export async function advance(repository: Repository, { head, branch }: WorkTree, step: Step): Promise<void> {
  const { git } = repository;
  if (!createExclusively(lockOf(repository), LOCK_MARK)) throw new Pause(FOREIGN_LOCK, true);
  try {
    requireNoPause(git.root);
    if (
      branchOf(repository) !== `refs/heads/${branch}` ||
      (await git.ask(['rev-parse', '--verify', 'HEAD'])) !== head
    )
      throw new Pause('Another git program moved the branch just now.', true);
    await step.checkOut?.();
    if (step.entries.size > 0) await updateIndex(repository, step);
    const input = `start\nupdate HEAD ${step.to} ${head ?? '0'.repeat(step.to.length)}\ncommit\n`;
    await git.text(['update-ref', '-m', `keepsake: ${step.reason}`, '--stdin'], { input });
  } finally {
    rmSync(lockOf(repository), { force: true });
  }
}
