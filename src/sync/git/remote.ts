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

/** Git holds a ref's lock for an instant. One that lasts longer was left by a git that was killed. */
const STALE_LOCK_MS = 1500;

export function currentBranch({ folder }: Repository): string {
  return readIfPresent(join(folder, 'HEAD'))?.toString().replace('ref: refs/heads/', '').trim() ?? '';
}

/** The remote that the branch follows, else `origin`, else the only one. */
export function remoteOf(repository: Repository): Remote | undefined {
  const { config } = repository;
  const names = [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  const setting = (key: string): string | undefined =>
    config.get(`branch.${currentBranch(repository)}.${key}`);
  const name = [setting('remote'), 'origin', names.length === 1 && names[0]].find(
    (one) => one && names.includes(one),
  );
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

export async function setRemote(repository: Repository, url: string): Promise<void> {
  checkAddress(url);
  const { git } = repository;
  const old = remoteOf(repository);
  if (old?.url === url) return;
  if (old) await git.text(['remote', 'remove', '--', old.name]);
  await git.text(['remote', 'add', '--', old?.name ?? 'origin', url]);
  await git.text(['config', 'keepsake.connected', 'true']);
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

/** The remote's branches and their commits, as last fetched. */
export async function fetchedBranches({ git }: Repository, { name }: Remote): Promise<Map<string, string>> {
  const listed = await git.text([
    'for-each-ref',
    '--format=%(objectname) %(refname)',
    `refs/remotes/${name}/`,
  ]);
  const branches = new Map(
    [...listed.matchAll(/^(\w+) (.+)$/gm)].map(([, oid = '', ref = '']) => [
      ref.slice(`refs/remotes/${name}/`.length),
      oid,
    ]),
  );
  branches.delete('HEAD');
  return branches;
}

export async function fetch(
  repository: Repository,
  remote: Remote,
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
  const args = ['fetch', ...options, '--', remote.name, `+refs/heads/*:refs/remotes/${remote.name}/*`];
  let { status, stderr } = await talk(repository, args, signal);
  if (status !== 0 && /cannot lock ref|unable to update local ref/.test(stderr)) {
    const lock = /Unable to create '(.+\.lock)'/.exec(stderr)?.[1];
    const held = lock?.startsWith(join(repository.common, 'refs', 'remotes')) && statOf(lock);
    if (lock && held) {
      await delay(STALE_LOCK_MS);
      if (statOf(lock)?.mtimeMs === held.mtimeMs) rmSync(lock);
    }
    ({ status, stderr } = await talk(repository, args, signal));
  }
  if (status !== 0) throw remoteError(stderr);
  return fetchedBranches(repository, remote);
}

/** The branch that a plain `git clone` would get. Of an empty remote, only a clone learns it. */
async function defaultBranch(
  repository: Repository,
  remote: Remote,
  empty: boolean,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (!empty) {
    const { stdout } = await talk(repository, ['ls-remote', '--symref', '--', remote.name, 'HEAD'], signal);
    return /^ref: refs\/heads\/(\S+)/.exec(stdout.toString())?.[1];
  }
  const probe = mkdtempSync(join(tmpdir(), 'keepsake-'));
  try {
    await talk(
      repository,
      ['-c', `init.defaultBranch=${currentBranch(repository)}`, 'clone', '--bare', '--', remote.url, probe],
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
  const usual = await defaultBranch(repository, remote, branches.size === 0, signal);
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

/** `false` when another machine pushed first. It never forces. */
export async function push(
  repository: Repository,
  remote: Remote,
  commit: string,
  branch: string,
  signal: AbortSignal,
): Promise<boolean> {
  const args = [
    'push',
    '--progress',
    '--no-follow-tags',
    '--no-signed',
    '--',
    remote.name,
    `${commit}:refs/heads/${branch}`,
  ];
  const { status, stderr } = await talk(repository, args, signal);
  if (status === 0) return true;
  if (
    /\[rejected\]|cannot lock ref|failed to (update ref|lock)|incorrect old value|reference already exists/.test(
      stderr,
    )
  )
    return false;
  throw remoteError(stderr);
}
