import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { systemClock } from '../base/clock.js';
import { KeepsakeError } from '../base/errors.js';
import { deviceId } from '../base/owner-address.js';
import type { Environment, Places } from '../base/places.js';
import { Git } from './git/git.js';
import { checkAddress, overNetwork } from './git/remote.js';
import { remoteError } from './git/remote-errors.js';
import { hasRepository, openRepository } from './git/repository.js';

/** Gives a vault a repository of its own, with the merge driver, if it has none. */
export async function ensureRepository(places: Places, env: Environment): Promise<void> {
  if (!hasRepository(places.vault))
    await openRepository(new Git(places.vault, env), deviceId(places), systemClock);
}

/** Clones a remote into the vault's folder, which must be new or empty. */
export async function cloneVault(places: Places, env: Environment, url: string): Promise<void> {
  checkAddress(url);
  const { vault } = places;
  const existed = existsSync(vault);
  if (existed && readdirSync(vault).length > 0)
    throw new KeepsakeError(
      'conflict',
      `${vault} is not empty. To join what it holds with the remote, run "keepsake sync --remote URL".`,
    );
  mkdirSync(vault, { recursive: true });
  const git = new Git(vault, env);
  try {
    const ownSsh = (await git.ask(['config', 'core.sshCommand'])) !== undefined;
    const args = ['-c', 'core.autocrlf=false', 'clone', '--progress', '--origin=origin', '--', url, '.'];
    const { status, stderr } = await overNetwork(git, args, new AbortController().signal, ownSsh);
    if (status !== 0) throw remoteError(stderr);
  } catch (error) {
    if (!existed) rmSync(vault, { recursive: true, force: true });
    throw error;
  }
  // A bare repository may call its first branch by another name than the one that was pushed.
  if (!(await git.ask(['rev-parse', '--verify', 'HEAD']))) {
    const branch = await git.text([
      'for-each-ref',
      '--count=1',
      '--format=%(refname:lstrip=3)',
      'refs/remotes/origin/',
    ]);
    if (branch) await git.text(['-c', 'core.autocrlf=false', 'checkout', '--track', `origin/${branch}`]);
  }
  // A remote must not be able to say where the owner is.
  rmSync(join(vault, '.keepsake'), { recursive: true, force: true });
  await openRepository(git, deviceId(places), systemClock);
}
