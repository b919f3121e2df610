import type { Git } from '../git/git.js';
import { type Difference, parseDifferences, readBlobs } from '../git/objects.js';

export interface Walked {
  oid: string;
  parents: string[];
  /** From the first parent. */
  changes: Difference[];
}

const BLOBS_A_BATCH = 200;

/** The commits that the heads have and the `known` lack, parents first. With `everyParent`, a merge's changes are from each. */
export async function walk(
  git: Git,
  heads: string[],
  known: string[],
  everyParent = false,
): Promise<Walked[]> {
  const range = [...heads, ...known.map((commit) => `^${commit}`)];
  const listed = await git.text([
    'rev-list',
    '--topo-order',
    '--reverse',
    '--parents',
    '--ignore-missing',
    ...range,
    '--',
  ]);
  const commits = new Map<string, Walked>();
  for (const [oid = '', ...parents] of listed ? listed.split('\n').map((line) => line.split(' ')) : [])
    commits.set(oid, { oid, parents, changes: [] });
  if (commits.size === 0) return [];
  const input = [...commits.values()]
    .map(({ oid, parents }) => `${[oid, ...parents.slice(0, everyParent ? undefined : 1)].join(' ')}\n`)
    .join('');
  const options = ['--stdin', '-r', '-z', '-m', '--root', '--no-renames', '--ignore-submodules=none'];
  const raw = await git.text(['diff-tree', ...options], { input });
  for (const [, oid = '', changes = ''] of raw.matchAll(/(\w+)\0((?::[^\0]+\0[^\0]+\0)*)/g)) {
    const commit = commits.get(oid);
    if (commit) commit.changes = commit.changes.concat(parseDifferences(changes));
  }
  return [...commits.values()];
}

export interface FileVersion {
  path: string;
  oid: string;
}

export const versionKey = ({ path, oid }: FileVersion): string => `${oid} ${path}`;

/** Every version of every plain file that the changes mention, once. */
export function versionsIn(commits: readonly Walked[]): FileVersion[] {
  const versions = new Map<string, FileVersion>();
  for (const { path, before, after } of commits.flatMap(({ changes }) => changes))
    for (const entry of [before, after])
      if (entry?.mode.startsWith('100'))
        versions.set(versionKey({ path, oid: entry.oid }), { path, oid: entry.oid });
  return [...versions.values()];
}

/** Reads the versions a few at a time, since all of history need not fit in memory. */
export async function* inBatches(
  git: Git,
  versions: readonly FileVersion[],
): AsyncGenerator<(FileVersion & { bytes: Buffer })[]> {
  for (let at = 0; at < versions.length; at += BLOBS_A_BATCH) {
    const batch = versions.slice(at, at + BLOBS_A_BATCH);
    const blobs = await readBlobs(
      git,
      batch.map(({ oid }) => oid),
    );
    yield batch.flatMap((version) => {
      const bytes = blobs.get(version.oid);
      return bytes ? [{ ...version, bytes }] : [];
    });
  }
}
