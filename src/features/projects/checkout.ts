import { execFile } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { canonicalPath } from '../../base/places.js';

const withoutSuffix = (path: string): string => path.replace(/[\\/]*(\.git)?[\\/]*$/i, '');

/**
 * One spelling for all ways to write a remote: `host/owner/name`, with no scheme, user, password or port.
 * A remote on this disk is its absolute path, taken from `base` when it is relative.
 */
export function normalRemote(written: string, base: string): string {
  const url = written.trim();
  const [, host, path = ''] =
    /^(?!file:)[a-z][\w+.-]*:\/\/(?:[^/]*@)?(\[[^\]]+\]|[^/:]+)(?::\d*)?([^?#]*)/i.exec(url) ??
    /^(?!file:)(?:[^/]*@)?([^/\\:]{2,}):(.*)$/i.exec(url) ??
    [];
  if (host === undefined) return withoutSuffix(canonicalPath(resolve(base, url.replace(/^file:\/\//i, ''))));
  return `${host.replace(/^(www|ssh)\./i, '')}/${withoutSuffix(path).replace(/^\/+/, '')}`.toLowerCase();
}

/** What all worktrees of one git repository have in common. */
interface Repository {
  remotes: string[];
  /** The first commits of its branches. A shallow clone knows none. */
  roots: string[];
  /** `git config keepsake.project`, which overrules all aliases. */
  name: string | undefined;
}

export interface Checkout extends Repository {
  /** The top of this worktree. */
  top: string;
  /** The top of the main worktree. */
  main: string;
  gitDir: string;
  /** `HEAD` when no branch is checked out. */
  branch: string;
}

const GIT_TIMEOUT_MS = 30_000;
/** A history that takes longer to walk is not walked again after each commit. */
const QUICK_WALK_MS = 300;
const KEPT_REPOSITORIES = 200;
const known = new Map<string, { config: string; head: string | undefined; facts: Promise<Repository> }>();

/** Git's output, or `undefined` when it fails or is absent. It reads the local repository and nothing else. */
async function git(gitDir: string, ...args: string[]): Promise<string | undefined> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
  const options = { env, timeout: GIT_TIMEOUT_MS, windowsHide: true };
  return promisify(execFile)(
    'git',
    ['--git-dir', gitDir, '-c', 'protocol.allow=never', ...args],
    options,
  ).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
}

function textOf(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8').trim();
  } catch {
    // Absent, a folder or unreadable: each means that git has nothing to say here.
    return undefined;
  }
}

function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
}

async function readRepository(gitDir: string, common: string, main: string): Promise<Repository> {
  const walk = [
    'rev-list',
    '--max-parents=0',
    '--first-parent',
    '--branches',
    '--ignore-missing',
    'HEAD',
    '--',
  ];
  const [config = '', roots = ''] = await Promise.all([
    git(gitDir, 'config', '--local', '-z', '--get-regexp', '^(remote\\..*\\.url|keepsake\\.project)$'),
    existsSync(join(common, 'shallow')) ? '' : git(gitDir, ...walk),
  ]);
  const values = new Map(config.split('\0').map((item) => [item.split('\n')[0], item.split('\n')[1]]));
  const name = values.get('keepsake.project');
  values.delete('keepsake.project');
  // Further remotes are often other people's projects, added to borrow from.
  const urls = values.has('remote.origin.url') ? [values.get('remote.origin.url')] : [...values.values()];
  return {
    remotes: urls.flatMap((url) => (url ? normalRemote(url, main) : [])),
    roots: roots.split('\n').filter(Boolean).sort(),
    name,
  };
}

/** Asks git again only after the configuration or the history has changed. */
function repositoryAt(gitDir: string, common: string, main: string): Promise<Repository> {
  const config = `${stampOf(join(common, 'config'))} ${existsSync(join(common, 'shallow'))}`;
  const head = ['logs/HEAD', 'refs/heads', 'reftable'].map((path) => stampOf(join(common, path))).join();
  const cached = known.get(common);
  if (cached?.config === config && (cached.head ?? head) === head) return cached.facts;
  if (known.size >= KEPT_REPOSITORIES) known.clear();
  const started = performance.now();
  const facts = readRepository(gitDir, common, main).then((repository) => {
    if (repository.roots.length > 0 && performance.now() - started > QUICK_WALK_MS)
      known.set(common, { config, head: undefined, facts });
    return repository;
  });
  known.set(common, { config, head, facts });
  return facts;
}

async function branchAt(gitDir: string): Promise<string> {
  const refs = ['HEAD', 'rebase-merge/head-name', 'rebase-apply/head-name'].map(
    (file) => /refs\/heads\/(.+)$/.exec(textOf(join(gitDir, file)) ?? '')?.[1],
  );
  const branch = refs.find(Boolean);
  // A repository with a reftable keeps only a placeholder in HEAD.
  return (branch === '.invalid' ? await git(gitDir, 'branch', '--show-current') : branch) || 'HEAD';
}

/** The git worktree that holds a folder, looking no higher than `isCeiling` allows. */
export async function checkoutAt(
  folder: string,
  isCeiling: (folder: string) => boolean,
): Promise<Checkout | undefined> {
  for (let top = folder; !isCeiling(top); top = dirname(top)) {
    const pointer = /^gitdir: (.+)$/.exec(textOf(join(top, '.git')) ?? '')?.[1];
    const gitDir = resolve(top, pointer ?? '.git');
    if (!existsSync(join(gitDir, 'HEAD'))) continue;
    const common = canonicalPath(resolve(gitDir, textOf(join(gitDir, 'commondir')) ?? '.'));
    const main = basename(common) === '.git' ? dirname(common) : common === gitDir ? top : common;
    return {
      ...(await repositoryAt(gitDir, common, main)),
      top,
      main,
      gitDir,
      branch: await branchAt(gitDir),
    };
  }
  return undefined;
}

/** Whether the repository has one of the commits, even on no branch any more. */
export async function holdsAny({ gitDir }: Checkout, commits: readonly string[]): Promise<boolean> {
  for (const commit of commits.filter((name) => /^[0-9a-f]{7,64}$/.test(name)))
    if ((await git(gitDir, 'cat-file', '-e', commit)) !== undefined) return true;
  return false;
}

/** The files that git tracks or would track, from the worktree's top. None is opened, so no filter of git's runs. */
export async function filesOf({ gitDir, top }: Checkout): Promise<string[]> {
  const options = ['-C', top, '--work-tree', top, '-c', 'core.fsmonitor=false'];
  const listing = await git(
    gitDir,
    ...options,
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  );
  return listing?.split('\0').filter(Boolean) ?? [];
}
