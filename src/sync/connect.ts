// Setting and removing the remote. A remote is looked at first, and nothing changes unless it will do.
import { KeepsakeError } from '../base/errors.js';
import { digest } from '../base/hash.js';
import { readCarrier } from './encrypted/carrier.js';
import { SyncKey } from './encrypted/key.js';
import { CARRIER_REFS, carrierBranch } from './encrypted/link.js';
import {
  checkAddress,
  currentBranch,
  dropRefs,
  ENCRYPTED_REMOTE,
  fetchAside,
  type Remote,
  remoteOf,
  requirePushAccess,
} from './git/remote.js';
import type { Repository } from './git/repository.js';
import { contentOf, keyNeeded, NO_VAULT, type RemoteContent } from './remote-content.js';
import { changeState } from './state.js';

export interface RemoteWish {
  url: string;
  /** Default: as the last remote was, so that no change of address turns encryption off. */
  encrypt?: boolean | undefined;
  key?: string | undefined;
  /** Plain history on the remote may be replaced by encrypted. */
  replace?: boolean | undefined;
  /** The remote may hold something other than a vault. */
  force?: boolean | undefined;
}

/** A wish that has been tried against the remote. */
export interface Choice extends RemoteWish {
  /** `undefined` when it could not be reached. */
  content: RemoteContent | undefined;
  /** `undefined` for a plain remote. */
  syncKey: SyncKey | undefined;
  /** Nobody has seen that key yet. */
  isNewKey: boolean;
}

const PROBE_REFS = 'refs/keepsake/probe/';

export const EXPOSED =
  "This remote holds the vault's history in plain text. Encrypting replaces all its branches and tags, and loses no history. What the host has been sent stays exposed, though: its backups, forks and unreachable commits may keep it, so a new, empty repository is safer.";

export async function keyOf({ config }: Repository, home: string): Promise<SyncKey | undefined> {
  const name = config.get('keepsake.key');
  return name ? SyncKey.load(home, name) : undefined;
}

/** Throws unless the key opens the encrypted remote that has these branches. */
export async function requireKey(
  repository: Repository,
  branches: Map<string, string>,
  key: SyncKey | undefined,
): Promise<SyncKey> {
  if (!key) throw keyNeeded();
  const tip = branches.get((await carrierBranch(repository, branches)) ?? '');
  await readCarrier(repository, key, tip ?? '');
  return key;
}

export async function tryRemote(
  repository: Repository,
  home: string,
  wish: RemoteWish,
  signal: AbortSignal,
): Promise<Choice> {
  const { url } = wish;
  checkAddress(url);
  const old = remoteOf(repository);
  const encrypt = wish.encrypt ?? repository.config.get('keepsake.encrypt') === 'true';
  const replacesOne = old !== undefined && old.url !== url;
  const plain = { ...wish, syncKey: undefined, isNewKey: false };
  try {
    const branches = await fetchAside(repository, url, PROBE_REFS, signal).catch((error) => {
      // A first remote may be set while offline. Every round looks at it before it pushes.
      if (replacesOne || encrypt || old?.name === ENCRYPTED_REMOTE) throw error;
    });
    if (!branches) return { ...plain, content: undefined };
    if (replacesOne) await requirePushAccess(repository, url, signal);
    const content = await contentOf(repository.git, branches, old?.branch ?? currentBranch(repository));
    if (content === 'other' && (encrypt || !wish.force))
      throw new KeepsakeError(
        'invalid',
        encrypt
          ? 'An encrypted remote needs a repository of its own, and this one holds other things.'
          : NO_VAULT,
      );
    if (content !== 'encrypted' && !encrypt) return { ...plain, content };
    if (wish.encrypt === false)
      throw new KeepsakeError(
        'invalid',
        'That remote is encrypted. Plain text needs another, or this one emptied.',
      );
    const key = wish.key ? await SyncKey.parse(wish.key) : await keyOf(repository, home);
    if (content === 'encrypted')
      return { ...plain, content, syncKey: await requireKey(repository, branches, key) };
    return { ...wish, content, syncKey: key ?? (await SyncKey.generate()), isNewKey: !key };
  } finally {
    await dropRefs(repository.git, PROBE_REFS);
  }
}

const setOption = async ({ git }: Repository, name: string, value: string): Promise<void> =>
  void (await git.text(['config', `keepsake.${name}`, value]));

/** An encrypted remote is no remote of git's, so that neither plain git nor an older release can push to it. */
export async function useEncrypted(
  repository: Repository,
  home: string,
  url: string,
  key: SyncKey,
): Promise<void> {
  await key.store(home);
  const options = { key: key.name, encrypt: 'true', branch: currentBranch(repository), carrier: url };
  for (const [name, value] of Object.entries(options)) await setOption(repository, name, value);
}

async function leave({ git }: Repository, { name }: Remote): Promise<void> {
  if (name !== ENCRYPTED_REMOTE) return void (await git.text(['remote', 'remove', '--', name]));
  await git.text(['config', '--unset', 'keepsake.carrier']);
  await dropRefs(git, CARRIER_REFS, `refs/remotes/${name}/`);
}

const UNJOINED = {
  joined: undefined,
  allowed: undefined,
  carrier: undefined,
  plainBranches: undefined,
  replacing: undefined,
  lastError: undefined,
  lastSuccess: undefined,
};

/** Git's other remotes stay, and none of them takes its place. */
export async function removeRemote(repository: Repository): Promise<void> {
  const old = remoteOf(repository);
  await setOption(repository, 'removed', 'true');
  if (old) await leave(repository, old);
  await changeState(repository.git.root, UNJOINED);
}

export async function setRemote(repository: Repository, home: string, choice: Choice): Promise<void> {
  const { git, config } = repository;
  const { url, syncKey, content } = choice;
  const replaces = syncKey && content === 'vault';
  if (replaces && !choice.replace)
    throw new KeepsakeError('conflict', `${EXPOSED} To replace it, add --yes.`);
  const old = remoteOf(repository);
  const stays = old?.url === url && (old.name === ENCRYPTED_REMOTE) === Boolean(syncKey);
  if (!stays) await removeRemote(repository);
  await changeState(git.root, {
    ...UNJOINED,
    ...(choice.force && { allowed: digest(url) }),
    ...(replaces && { replacing: { remote: digest(url), branch: old?.branch } }),
  });
  if (syncKey) await useEncrypted(repository, home, url, syncKey);
  else if (!stays) {
    const isFree = (name: string): boolean => name === old?.name || !config.has(`remote.${name}.url`);
    const own = old && old.name !== ENCRYPTED_REMOTE ? old.name : 'origin';
    const name = isFree(own) ? own : `keepsake-${digest(url, 6)}`;
    if (isFree(name)) await git.text(['remote', 'add', '--', name, url]);
    for (const [option, value] of Object.entries({ remote: name, connected: 'true', encrypt: 'false' }))
      await setOption(repository, option, value);
  }
  await setOption(repository, 'removed', 'false');
}
