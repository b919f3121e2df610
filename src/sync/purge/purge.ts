import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../base/hash.js';
import { SETTINGS_PATH } from '../../vault/layout.js';
import { EXTENDED_FORMAT, settingsSchema } from '../../vault/settings/schema.js';
import { changeSetting } from '../../vault/settings/settings-file.js';
import type { Vault } from '../../vault/vault.js';
import type { Git } from '../git/git.js';
import type { Repository } from '../git/repository.js';
import { changeState, readState } from '../state.js';
import type { Workspace } from '../workspace.js';
import { purgeListPath, purgeLists } from './lists.js';
import { planPurge } from './plan.js';
import { rewrite } from './rewrite.js';

export const isPurged = ({ settings }: Vault): boolean => settings.extensions.includes('purge');

/**
 * Orders a purge by writing its list into the vault. From then on, every round on every machine keeps history clean
 * of it, so a purge that is cut short goes on by itself.
 */
export async function orderPurge(space: Workspace, head: string): Promise<void> {
  const { vault, repository } = space;
  const earlier = await purgeLists(repository.git, [head]);
  const names = (await planPurge(space, head)).filter((name) => !earlier.some((list) => list.has(name)));
  if (names.length === 0) return;
  const { extensions } = vault.settings;
  // First, since it is what makes an older release pause.
  await vault.writer.write(SETTINGS_PATH, (current) => {
    const extended = changeSetting(
      current,
      settingsSchema,
      ['extensions'],
      [...new Set([...extensions, 'purge'])],
    );
    return changeSetting(extended, settingsSchema, ['format'], EXTENDED_FORMAT);
  });
  await vault.writer.write(purgeListPath(earlier.length + 1, vault.device), (current) =>
    Buffer.from(`${current ?? ''}${names.join('\n')}\n`),
  );
}

export interface Cleaning {
  /** What a commit is once history is clean. */
  of(commit: string): string;
  /** Notes that the branch is about to rest on this clean commit. */
  settle(commit: string): Promise<void>;
}

/** Works out the clean history of the commits, under the purges that any of them knows of. No ref moves. */
export async function cleaning(repository: Repository, sides: string[]): Promise<Cleaning> {
  const { git } = repository;
  const lists = await purgeLists(git, sides);
  const scope = digest(JSON.stringify(lists.map((names) => [...names])));
  const { purged } = readState(git.root);
  const known = purged?.scope === scope ? purged : undefined;
  const changed =
    lists.length > 0
      ? await rewrite(repository, sides, known ? [known.clean] : [], lists)
      : new Map<string, string>();
  // The oldest of the commits that were replaced. Whatever holds one of them holds the old history.
  const replaced = [...(purged?.replaced ?? []), ...[...changed.keys()].slice(0, 1)];
  return {
    of: (commit) => changed.get(commit) ?? commit,
    settle: (clean) =>
      changeState(git.root, {
        purged: {
          scope,
          clean,
          replaced: [...new Set(replaced)],
          litter: !known || known.litter || changed.size > 0,
        },
      }),
  };
}

/** Has git drop the objects of the history that was replaced. The stash is a reflog too, and is left alone. */
export async function dropOldObjects({ git, folder }: Repository): Promise<void> {
  const { purged } = readState(git.root);
  if (!purged?.litter) return;
  const refs = await git.text(['for-each-ref', '--format=%(refname)', 'refs/heads/', 'refs/remotes/']);
  // One without a log makes git complain, and go on.
  await git.attempt([
    'reflog',
    'expire',
    '--expire=never',
    '--expire-unreachable=now',
    '--rewrite',
    'HEAD',
    ...refs.split('\n').filter(Boolean),
  ]);
  for (const name of ['ORIG_HEAD', 'FETCH_HEAD', 'AUTO_MERGE', 'COMMIT_EDITMSG'])
    rmSync(join(folder, name), { force: true });
  await git.text(['gc', '--prune=now', '--quiet']);
  await changeState(git.root, { purged: { ...purged, litter: false } });
}

/** The branches, tags and stashes, here or on the remote, that still hold the old history. */
export async function stillHeldBy(git: Git): Promise<string[]> {
  const holders = new Set<string>();
  for (const commit of readState(git.root).purged?.replaced ?? [])
    for (const ref of (
      await git.ask(['for-each-ref', '--format=%(refname:short)', '--contains', commit])
    )?.split('\n') ?? [])
      if (ref) holders.add(ref);
  return [...holders];
}

/** The other devices whose latest commit was made by a release that cannot follow a purge. */
export async function olderDevices({ git, device }: Repository): Promise<string[]> {
  const field = (key: string): string => `%(trailers:key=Keepsake-${key},valueonly,separator=%x20)`;
  const log = await git.ask([
    'log',
    '--date-order',
    `--format=${field('Device')}%x09${field('Knows')}`,
    'HEAD',
    '--',
  ]);
  const latest = new Map<string, string>();
  for (const [other = '', knows = ''] of (log ?? '').split('\n').map((line) => line.split('\t')))
    if (other && other !== device && !latest.has(other)) latest.set(other, knows);
  return [...latest].flatMap(([other, knows]) => (knows.includes('purge') ? [] : other));
}
