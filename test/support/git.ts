import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { promisify } from 'node:util';
import { startKeepsake } from './keepsake.js';
import { filesIn, machineEnv, scratch } from './scratch.js';

const PERSON = {
  GIT_AUTHOR_NAME: 'Mei',
  GIT_AUTHOR_EMAIL: 'mei@example.com',
  GIT_COMMITTER_NAME: 'Mei',
  GIT_COMMITTER_EMAIL: 'mei@example.com',
  GIT_EDITOR: 'true',
};

/** Plain git in a folder, as the person would run it. */
export function gitIn(cwd: string, env = machineEnv(scratch())) {
  return async (...args: string[]) => {
    const options = { cwd, env: { ...env, ...PERSON }, maxBuffer: 1 << 28 };
    return (
      await promisify(execFile)('git', ['-c', 'core.quotepath=false', ...args], options)
    ).stdout.trimEnd();
  };
}

export async function bareRemote(...options: string[]) {
  const folder = scratch();
  const url = join(folder, 'remote.git');
  await gitIn(folder)('init', '--bare', ...options, url);
  const git = gitIn(url);
  return { url, git, everything: () => git('log', '--all', '-p', '-m', '--text') };
}

/** The files that people see in a vault or a clone. */
export function treeOf(root: string, folder = ''): Record<string, string> {
  const entries = readdirSync(join(root, folder), { withFileTypes: true }).filter(
    ({ name }) => !/^\.(git|keepsake.*)$/.test(name),
  );
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      return entry.isDirectory()
        ? Object.entries(treeOf(root, path))
        : [[path, readFileSync(join(root, path), 'utf8')]];
    }),
  );
}

/** So that a test decides when to commit and to sync. */
export const BY_HAND = 'sync: { auto: false, commit_seconds: 3600, interval_seconds: 3600 }\n';

type Options = NonNullable<Parameters<typeof startKeepsake>[0]> & { from?: string };

/** An owner in this process, with plain git beside it. `from` clones its vault first. */
export async function syncing({ config = BY_HAND, from, root = scratch(), ...options }: Options = {}) {
  if (from) await gitIn(root)('clone', from, 'vault');
  const keepsake = await startKeepsake({ root, config, ...options });
  const { call, places } = keepsake;
  return {
    ...keepsake,
    git: gitIn(places.vault),
    file: (path: string) => join(places.vault, path),
    tree: () => treeOf(places.vault),
    sync: () => call('sync', {}),
    async join(url: string) {
      await call('sync_remote', { url });
      return call('sync', {});
    },
  };
}

/** Two machines that share a vault with the given files. */
export async function twoMachines(files: Record<string, string | Uint8Array> = {}) {
  const remote = await bareRemote();
  const a = await syncing({ files });
  await a.join(remote.url);
  const b = await syncing({ from: remote.url });
  await b.sync();
  return {
    remote,
    a,
    b,
    /** Afterwards each has all that the other had. */
    async exchange() {
      for (const one of [a, b, a]) await one.sync();
    },
  };
}

/** A laptop with only an editor and git. */
export async function plainClone(url: string) {
  const root = scratch();
  const git = gitIn(root);
  await git('clone', url, '.');
  return { ...filesIn(root), root, git };
}

export const note = (id: string, body: string, keys = '') => `---\nid: ${id}\n${keys}---\n${body}\n`;

/** Every object that a repository has, reachable or not. */
export const allObjects = ({ git }) => git('cat-file', '--batch-all-objects', '--batch');

/** As `twoMachines`, through a remote that is plain or encrypted. */
export async function twoMachinesIn(mode: string, files: Record<string, string | Uint8Array> = {}) {
  if (mode === 'plain') return { ...(await twoMachines(files)), key: undefined };
  const [remote, a, b] = [await bareRemote(), await syncing({ files }), await syncing()];
  const { key } = await a.call('sync_remote', { url: remote.url, encrypt: true });
  await a.sync();
  await b.call('sync_remote', { url: remote.url, key });
  const exchange = async () => {
    for (const one of [a, b, a]) await one.sync();
  };
  await b.sync();
  await a.sync();
  return { remote, a, b, key, exchange };
}
