import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { KeepsakeError } from '../../base/errors.js';
import { readIfPresent } from '../../base/files.js';
import type { Git, GitResult } from './git.js';
import { remoteError } from './remote-errors.js';
import type { Repository } from './repository.js';
import { statOf } from './work-tree.js';

export interface Remote {
  name: string;
  url: string;
  /** The branch there that ours follows, once that is settled. */
  branch: string | undefined;
}

/** The name of a remote that is encrypted. Its `branch` is the one here that it carries. */
export const ENCRYPTED_REMOTE = 'keepsake-encrypted';

/** Git holds a ref's lock for an instant. One that lasts longer was left by a git that was killed. */
const STALE_LOCK_MS = 1500;

export function currentBranch({ folder }: Repository): string {
  return readIfPresent(join(folder, 'HEAD'))?.toString().replace('ref: refs/heads/', '').trim() ?? '';
}

/** The encrypted remote, else the one that the branch follows, else the one that was set, else `origin`, else the only one. */
export function remoteOf(repository: Repository): Remote | undefined {
  const { config } = repository;
  if (config.get('keepsake.removed') === 'true') return undefined;
  const carrier = config.get('keepsake.carrier');
  if (carrier) return { name: ENCRYPTED_REMOTE, url: carrier, branch: config.get('keepsake.branch') };
  const names = [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  const setting = (key: string): string | undefined =>
    config.get(`branch.${currentBranch(repository)}.${key}`);
  const name = [
    setting('remote'),
    config.get('keepsake.remote'),
    'origin',
    names.length === 1 && names[0],
  ].find((one) => one && names.includes(one));
  if (!name) return undefined;
  const branch = name === setting('remote') ? setting('merge')?.replace('refs/heads/', '') : undefined;
  return { name, url: config.get(`remote.${name}.url`) ?? '', branch };
}

export function checkAddress(url: string): void {
  if (/^\s*$|^-|^(ext|fd)::|\p{Cc}/iu.test(url))
    throw new KeepsakeError(
      'invalid',
      'remote: Give a git address, such as git@host:me/vault.git, or the path of a bare repository.',
    );
}

/** Runs a command that talks to a remote. Where the person has set no ssh command, ssh is told not to ask. */
export function overNetwork(
  git: Git,
  args: string[],
  signal: AbortSignal,
  ownSsh: boolean,
): Promise<GitResult> {
  const own = ownSsh || git.env.GIT_SSH_COMMAND || git.env.GIT_SSH;
  return git.attempt(args, { signal, env: own ? {} : { GIT_SSH_COMMAND: 'ssh -o BatchMode=yes' } });
}

const talk = ({ git, config }: Repository, args: string[], signal: AbortSignal): Promise<GitResult> =>
  overNetwork(git, args, signal, config.has('core.sshcommand'));

export const trackingRef = ({ name }: Remote, branch: string): string => `refs/remotes/${name}/${branch}`;

/** The refs in a folder such as `refs/heads/`, by their names in it. */
export async function refsIn(git: Git, folder: string): Promise<Map<string, string>> {
  const listed = await git.text(['for-each-ref', '--format=%(objectname) %(refname)', folder]);
  const refs = new Map(
    [...listed.matchAll(/^(\w+) (.+)$/gm)].map(([, oid = '', ref = '']) => [ref.slice(folder.length), oid]),
  );
  refs.delete('HEAD');
  return refs;
}

/** Moves refs all together. `null` removes one. */
export async function moveRefs(git: Git, moves: Record<string, string | null>): Promise<void> {
  const lines = Object.entries(moves).map(([ref, to]) => (to ? `update ${ref} ${to}\n` : `delete ${ref}\n`));
  await git.text(['update-ref', '--stdin'], { input: `start\n${lines.join('')}commit\n` });
}

export async function dropRefs(git: Git, ...folders: string[]): Promise<void> {
  const listed = await git.text(['for-each-ref', '--format=%(refname)', ...folders]);
  if (listed) await moveRefs(git, Object.fromEntries(listed.split('\n').map((ref) => [ref, null])));
}

/** The remote's branches and their commits, as last fetched. */
export const fetchedBranches = ({ git }: Repository, remote: Remote): Promise<Map<string, string>> =>
  refsIn(git, trackingRef(remote, ''));

export const fetch = (
  repository: Repository,
  remote: Remote,
  signal: AbortSignal,
): Promise<Map<string, string>> =>
  fetchInto(
    repository,
    trackingRef(remote, ''),
    ['--', remote.name, `+refs/heads/*:${trackingRef(remote, '*')}`],
    signal,
  );

/** Fetches from an address into a folder of refs, and tells it of no commit of the vault's. */
export function fetchAside(
  repository: Repository,
  url: string,
  folder: string,
  signal: AbortSignal,
  what: 'heads' | 'tags' = 'heads',
): Promise<Map<string, string>> {
  return fetchInto(
    repository,
    folder,
    [`--negotiation-tip=${folder}*`, '--', url, `+refs/${what}/*:${folder}*`],
    signal,
  );
}

async function fetchInto(
  repository: Repository,
  folder: string,
  source: string[],
  signal: AbortSignal,
): Promise<Map<string, string>> {
  const options = [
    '--progress',
    '--verbose',
    '--prune',
    '--no-tags',
    '--no-write-fetch-head',
    '--no-recurse-submodules',
  ];
  const args = ['fetch', ...options, ...source];
  let { status, stderr } = await talk(repository, args, signal);
  if (status !== 0 && /cannot lock ref|unable to update local ref/.test(stderr)) {
    const lock = /Unable to create '(.+\.lock)'/.exec(stderr)?.[1];
    const held = lock?.startsWith(join(repository.common, folder)) && statOf(lock);
    if (lock && held) {
      await delay(STALE_LOCK_MS);
      if (statOf(lock)?.mtimeMs === held.mtimeMs) rmSync(lock);
    }
    ({ status, stderr } = await talk(repository, args, signal));
  }
  if (status !== 0) throw remoteError(stderr);
  return refsIn(repository.git, folder);
}

/** The branch that a plain `git clone` would get. Of an empty remote, only a clone learns it. */
export async function defaultBranch(
  repository: Repository,
  url: string,
  empty: boolean,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (!empty) {
    const { stdout } = await talk(repository, ['ls-remote', '--symref', '--', url, 'HEAD'], signal);
    return /^ref: refs\/heads\/(\S+)/.exec(stdout.toString())?.[1];
  }
  const probe = mkdtempSync(join(tmpdir(), 'keepsake-'));
  try {
    await talk(
      repository,
      ['-c', `init.defaultBranch=${currentBranch(repository)}`, 'clone', '--bare', '--', url, probe],
      signal,
    );
    return /^ref: refs\/heads\/(\S+)/.exec(readIfPresent(join(probe, 'HEAD'))?.toString() ?? '')?.[1];
  } finally {
    rmSync(probe, { recursive: true, force: true });
  }
}

/** The branch's name is Keepsake's to change only if Keepsake made the repository and set its remote. */
const mayRename = ({ config }: Repository): boolean =>
  config.has('keepsake.created') && config.has('keepsake.connected');

/** Chooses the branch that all machines share, whatever each one's git calls its first. */
export async function chooseBranch(
  repository: Repository,
  remote: Remote,
  branches: Map<string, string>,
  signal: AbortSignal,
): Promise<string> {
  const own = currentBranch(repository);
  if (branches.has(own) || (branches.size === 0 && !mayRename(repository))) return own;
  // A side branch that the person made is theirs, and is not merged into the shared one.
  if (
    [...repository.config].some(([key, value]) => /^branch\..+\.remote$/.test(key) && value === remote.name)
  )
    return own;
  const usual = await defaultBranch(repository, remote.url, branches.size === 0, signal);
  return usual ?? [...branches.keys()][0] ?? own;
}

/** Makes plain `git pull` and `git push` use the same branch as Keepsake. */
export async function followBranch(repository: Repository, remote: Remote, branch: string): Promise<void> {
  const { git } = repository;
  if (currentBranch(repository) !== branch && mayRename(repository))
    await git.attempt(['branch', '-m', '--', branch]);
  const own = currentBranch(repository);
  if (own !== branch) await git.text(['config', 'push.default', 'upstream']);
  await git.text(['config', `branch.${own}.merge`, `refs/heads/${branch}`]);
  await git.text(['config', `branch.${own}.remote`, remote.name]);
}

export interface RefUpdate {
  ref: string;
  /** Empty to remove the ref. */
  to: string;
  /** The one commit that may be overwritten. Without it, the update must be a fast-forward. */
  replaces?: string | undefined;
}

/** Pushes to a remote's name or address, all updates or none. `false` when another machine pushed first. */
export async function push(
  repository: Repository,
  target: string,
  updates: RefUpdate[],
  signal: AbortSignal,
): Promise<boolean> {
  const leases = updates.flatMap(({ ref, replaces }) =>
    replaces ? `--force-with-lease=${ref}:${replaces}` : [],
  );
  const options = [
    '--progress',
    '--no-follow-tags',
    '--no-signed',
    ...(updates.length > 1 ? ['--atomic'] : []),
  ];
  const specs = updates.map(({ ref, to }) => `${to}:${ref}`);
  const { status, stderr } = await talk(
    repository,
    ['push', ...options, ...leases, '--', target, ...specs],
    signal,
  );
  if (status === 0) return true;
  if (
    /\[rejected\]|cannot lock ref|failed to (update ref|lock)|incorrect old value|reference already exists/.test(
      stderr,
    )
  )
    return false;
  const error = remoteError(stderr);
  if (leases.length > 0 && stderr.includes('[remote rejected]'))
    error.message = `Its history must be replaced, so allow force pushes on the remote. ${error.message}`;
  throw error;
}

/** Throws unless the remote would take a push. Sends nothing. */
export async function requirePushAccess(
  repository: Repository,
  url: string,
  signal: AbortSignal,
): Promise<void> {
  const args = ['push', '--dry-run', '--no-verify', '--', url, ':refs/heads/keepsake-trial'];
  const { status, stderr } = await talk(repository, args, signal);
  if (status !== 0 && !stderr.includes('deleting refs')) throw remoteError(stderr);
}
