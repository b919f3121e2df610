import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { systemClock } from '../base/clock.js';
import { deviceId } from '../base/daemon-address.js';
import { KeepsakeError } from '../base/errors.js';
import { digest } from '../base/hash.js';
import type { Environment, Places } from '../base/places.js';
import { requireKey, useEncrypted } from './connect.js';
import { SyncKey } from './encrypted/key.js';
import { EncryptedLink } from './encrypted/link.js';
import { Git } from './git/git.js';
import {
  checkAddress,
  currentBranch,
  ENCRYPTED_REMOTE,
  overNetwork,
  refsIn,
  remoteOf,
} from './git/remote.js';
import { remoteError } from './git/remote-errors.js';
import { hasRepository, openRepository, type Repository } from './git/repository.js';
import { contentOf, NO_VAULT } from './remote-content.js';
import { changeState } from './state.js';

/** Gives a vault a repository of its own, with the merge driver, if it has none. */
export async function ensureRepository(places: Places, env: Environment): Promise<void> {
  if (!hasRepository(places.vault))
    await openRepository(new Git(places.vault, env), deviceId(places), systemClock);
}

export interface CloneOptions {
  /** The remote may hold something other than a vault. */
  force?: boolean | undefined;
  /** Asked only if the remote is encrypted. */
  key(): Promise<string | undefined>;
}

async function checkOutEncrypted(
  open: () => Promise<Repository>,
  home: string,
  url: string,
  branches: Map<string, string>,
  given: string | undefined,
): Promise<string | undefined> {
  const cloned = await open();
  const key = await requireKey(cloned, branches, given ? await SyncKey.parse(given) : undefined);
  await cloned.git.text(['remote', 'remove', 'origin']);
  await useEncrypted(cloned, home, url, key);
  const remote = { name: ENCRYPTED_REMOTE, url, branch: currentBranch(cloned) };
  return (await new EncryptedLink(await open(), remote, key, new AbortController().signal).fetch()).tip;
}

async function clone(git: Git, places: Places, url: string, options: CloneOptions): Promise<void> {
  const ownSsh = (await git.ask(['config', 'core.sshCommand'])) !== undefined;
  const args = ['clone', '--progress', '--no-checkout', '--origin=origin', '--', url, '.'];
  const { status, stderr } = await overNetwork(git, args, new AbortController().signal, ownSsh);
  if (status !== 0) throw remoteError(stderr);
  const open = (): Promise<Repository> => openRepository(git, deviceId(places), systemClock);
  const checkOut = (...how: string[]): Promise<string> => git.text(['-c', 'core.autocrlf=false', ...how]);
  const [branches, own] = [await refsIn(git, 'refs/remotes/origin/'), currentBranch(await open())];
  const content = await contentOf(git, branches, own);
  if (content === 'other' && !options.force) throw new KeepsakeError('invalid', NO_VAULT);
  const tip =
    content === 'encrypted'
      ? await checkOutEncrypted(open, places.home, url, branches, await options.key())
      : branches.get(own);
  const [first] = branches.keys();
  if (tip) await checkOut('reset', '--hard', tip);
  // A bare repository may call its first branch by another name than the one that was pushed.
  else if (first) await checkOut('checkout', '--track', `origin/${first}`);
  // A remote must not be able to say where the daemon is.
  rmSync(join(git.root, '.keepsake'), { recursive: true, force: true });
  if (tip ?? first) await changeState(git.root, { joined: digest(remoteOf(await open())?.url ?? '') });
}

/** Clones a remote into the vault's folder, which must be new or empty. A failure leaves it as it was. */
export async function cloneVault(
  places: Places,
  env: Environment,
  url: string,
  options: CloneOptions,
): Promise<void> {
  checkAddress(url);
  const { vault } = places;
  const existed = existsSync(vault);
  if (existed && readdirSync(vault).length > 0)
    throw new KeepsakeError(
      'conflict',
      `${vault} is not empty. To join what it holds with the remote, run "keepsake sync --remote URL".`,
    );
  mkdirSync(vault, { recursive: true });
  try {
    await clone(new Git(vault, env), places, url, options);
  } catch (error) {
    rmSync(existed ? join(vault, '.git') : vault, { recursive: true, force: true });
    throw error;
  }
}
