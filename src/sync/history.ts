import { z } from 'zod';
import { KeepsakeError } from '../base/errors.js';
import { timeAt } from '../vault/dates.js';
import { pathId } from '../vault/ids.js';
import { placementOf } from '../vault/layout.js';
import type { Git } from './git/git.js';
import { type Difference, parseDifferences, readBlobs } from './git/objects.js';
import type { Files } from './merge/conflict-file.js';
import { declaredId } from './merge/identity.js';
import { type Changes, followMoves } from './merge/moves.js';

export const commitView = z.object({
  commit: z.string(),
  time: z.string(),
  author: z.string(),
  device: z.string().nullable().describe('null for a commit made with plain git'),
  subject: z.string(),
});

export type Commit = z.output<typeof commitView>;

/** One state of a record. A removed one has the bytes that it had last. */
export interface Version extends Commit {
  path: string;
  change: 'added' | 'edited' | 'moved' | 'merged' | 'removed';
  bytes: Buffer;
  /** What it replaced on the machine that made it. */
  earlier: Buffer | undefined;
}

type Logged = Commit & { isMerge: boolean; differences: Difference[] };

const FORMAT =
  '--format=%x01%H%x02%P%x02%at%x02%an%x02%(trailers:key=Keepsake-Device,valueonly,separator=%x20)%x02%s%x02';
const PATHS_A_COMMAND = 100;
const RAW = ['--raw', '-z', '--no-abbrev', '--no-renames', '-m'];

/** Newest first. A merge comes once, with its differences from each parent. */
async function log(git: Git, zone: string, args: string[]): Promise<Logged[]> {
  const commits = new Map<string, Logged>();
  for (const block of ((await git.ask(['log', '--date-order', '--no-color', FORMAT, ...args])) ?? '')
    .split('\x01')
    .slice(1)) {
    const [commit = '', parents = '', seconds, author = '', device, subject = '', raw = ''] =
      block.split('\x02');
    const differences = [...(commits.get(commit)?.differences ?? []), ...parseDifferences(raw)];
    const time = timeAt(Number(seconds) * 1000, zone);
    commits.set(commit, {
      commit,
      time,
      author,
      device: device || null,
      subject,
      isMerge: parents.includes(' '),
      differences,
    });
  }
  return [...commits.values()];
}

export const recentCommits = (git: Git, zone: string, limit: number): Promise<Commit[]> =>
  log(git, zone, [`--max-count=${limit}`]);

/** Where a record that is no longer in the vault was last, by its id or its path. */
export async function lastPathOf(git: Git, identifier: string): Promise<string | undefined> {
  const id = identifier.replace(/^\w+:/, '');
  const names = [identifier, `${identifier}.md`];
  const removals = await log(git, 'UTC', ['--diff-filter=D', ...RAW.slice(0, -1)]);
  const gone = removals.flatMap(({ differences }) => differences).filter(({ path }) => placementOf(path));
  const named = gone.find(({ path }) => names.includes(path) || pathId(path) === id);
  if (named) return named.path;
  const blobs = await readBlobs(
    git,
    gone.flatMap(({ before }) => before?.oid ?? []),
  );
  return gone.find(({ path, before }) => {
    const bytes = blobs.get(before?.oid ?? '');
    return bytes && [id, identifier].includes(declaredId(path, bytes) ?? '');
  })?.path;
}

/** The path that a file had before the commit in which it arrived, by the same rules as a merge. */
async function movedFrom(git: Git, commit: string, arrival: Difference): Promise<string | undefined> {
  const removed = parseDifferences(await git.text(['diff-tree', '-r', '--diff-filter=D', ...RAW, commit]));
  if (removed.length === 0) return undefined;
  const involved = [...removed, arrival];
  const blobs = await readBlobs(
    git,
    involved.flatMap(({ before, after }) => (after ?? before)?.oid ?? []),
  );
  const [base, changes]: [Files, Changes] = [new Map(), new Map()];
  for (const { path: other, before, after } of involved) {
    changes.set(other, blobs.get(after?.oid ?? '') ?? null);
    if (!after) base.set(other, blobs.get(before?.oid ?? '') ?? Buffer.alloc(0));
  }
  return [...(await followMoves(base, changes)).moves].find(([, to]) => to === arrival.path)?.[0];
}

/** Every version of the record that is or was last at a path, newest first, through all its names. */
export async function versionsOf(git: Git, zone: string, path: string): Promise<Version[]> {
  const [paths, traced] = [new Set([path]), new Set<string>()];
  let commits: Logged[] = [];
  for (let known = 0; known < paths.size; ) {
    known = paths.size;
    commits = await log(git, zone, [
      '--full-history',
      ...RAW,
      '--',
      ...[...paths].map((name) => `:(literal)${name}`),
    ]);
    for (const { commit, differences } of commits)
      for (const difference of differences) {
        if (difference.before || traced.has(commit + difference.path)) continue;
        traced.add(commit + difference.path);
        paths.add((await movedFrom(git, commit, difference)) ?? difference.path);
      }
  }
  const all = commits.flatMap(({ differences }) => differences);
  const blobs = await readBlobs(
    git,
    all.flatMap(({ before, after }) => [before?.oid ?? [], after?.oid ?? []].flat()),
  );
  const bytesOf = ({ before, after }: Difference): Buffer =>
    blobs.get((after ?? before)?.oid ?? '') ?? Buffer.alloc(0);
  const newest = all.find((difference) => difference.path === path);
  const id = newest && declaredId(path, bytesOf(newest));
  // Another record may once have had one of these names.
  const isOurs = (difference: Difference): boolean =>
    !id || (declaredId(difference.path, bytesOf(difference)) ?? id) === id;
  let previous: string | undefined;
  const versions = commits.reverse().flatMap(({ differences, isMerge, ...commit }): Version[] => {
    const own = differences.filter(isOurs);
    const difference = own.find(({ after }) => after) ?? own[0];
    const state = difference?.after?.oid ?? 'removed';
    if (!difference || (isMerge && state === previous)) return [];
    previous = state;
    const earlier = blobs.get(own.find(({ before }) => before)?.before?.oid ?? '');
    const arrival = own.some(({ after }) => !after) ? 'moved' : 'added';
    const change = !difference.after
      ? 'removed'
      : isMerge
        ? 'merged'
        : difference.before
          ? 'edited'
          : arrival;
    return [{ ...commit, path: difference.path, change, bytes: bytesOf(difference), earlier }];
  });
  return versions.reverse();
}

/** The contents that each path has had, oldest first. Renames are not followed. */
export async function versionsAt(git: Git, paths: readonly string[]): Promise<Map<string, Buffer[]>> {
  const versions = new Map<string, Buffer[]>();
  for (let at = 0; at < paths.length; at += PATHS_A_COMMAND) {
    const names = paths.slice(at, at + PATHS_A_COMMAND).map((path) => `:(literal)${path}`);
    const changes = (await log(git, 'UTC', [...RAW, '--', ...names]))
      .reverse()
      .flatMap(({ differences }) => differences);
    const blobs = await readBlobs(
      git,
      changes.flatMap(({ after }) => after?.oid ?? []),
    );
    for (const { path, after } of changes) {
      const bytes = blobs.get(after?.oid ?? '');
      if (bytes) versions.set(path, [...(versions.get(path) ?? []), bytes]);
    }
  }
  return versions;
}

/** The version at a commit, given whole or by its first characters. */
export function versionAt(versions: readonly Version[], commit: string): Version {
  const [version, other] = versions.filter((candidate) => candidate.commit.startsWith(commit.toLowerCase()));
  if (version && !other) return version;
  throw new KeepsakeError(
    'not_found',
    `"${commit}" is not one version of this record. "keepsake history" lists them.`,
  );
}
