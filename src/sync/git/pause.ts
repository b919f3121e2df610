import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { KeepsakeError } from '../../base/errors.js';
import { readIfPresent } from '../../base/files.js';
import { isVault } from '../../vault/create-vault.js';
import { gitFolderOf } from './repository.js';

/** Commits and sync wait for the person. They go on by themselves once the cause is gone. */
export class Pause extends KeepsakeError {
  /** It is over at once, or `pauseReason` finds it again: either way it need not be remembered. */
  readonly isMomentary: boolean;

  constructor(message: string, isMomentary = false) {
    super('conflict', message);
    this.isMomentary = isMomentary;
  }
}

/** What Keepsake writes into `index.lock`, by which it knows its own after a crash. */
export const LOCK_MARK = 'Held by Keepsake for a moment.\n';

export const FOREIGN_LOCK =
  'Another git program holds .git/index.lock. If none is running, delete that file.';

const UNFINISHED: Record<string, string> = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

/** Why Keepsake must keep its hands off the repository just now. It runs no git. */
export function pauseReason(root: string): string | undefined {
  if (!isVault(root))
    return 'The vault or its keepsake.yaml is gone, so nothing is committed. Bring it back: is its disk connected?';
  const folder = gitFolderOf(root);
  const [, work] = Object.entries(UNFINISHED).find(([name]) => existsSync(join(folder, name))) ?? [];
  if (work) return `A git ${work} is in progress. Finish it, or run "git ${work} --abort".`;
  if (readIfPresent(join(folder, 'HEAD'))?.toString().startsWith('ref:') === false)
    return 'Git is on a detached HEAD. Switch back to your branch with "git switch -".';
  const lock = readIfPresent(join(folder, 'index.lock'));
  return lock && lock.toString() !== LOCK_MARK ? FOREIGN_LOCK : undefined;
}

export function requireNoPause(root: string): void {
  const reason = pauseReason(root);
  if (reason) throw new Pause(reason, true);
}
