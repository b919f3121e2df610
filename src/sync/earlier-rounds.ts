import { pathList } from './git/git.js';
import { type Entries, entryFor, readBlobs } from './git/objects.js';
import type { WorkTree } from './git/work-tree.js';
import type { KeptVersion } from './kept-versions.js';
import { hasMarkers } from './merge/markers.js';
import { searchableText } from './secrets.js';
import { readState } from './state.js';
import type { Workspace } from './workspace.js';

/** The overwritten versions that history lacks, as rounds: each file's first, then each file's second. */
export async function earlierRounds(
  { repository, vault }: Workspace,
  tree: WorkTree,
  versions: KeptVersion[],
  final: Entries,
): Promise<{ rounds: Entries[]; ends: Entries }> {
  const rounds: Entries[] = [];
  /** What each of those files must be once the rounds are over. */
  const ends: Entries = new Map();
  const paths = new Set(versions.map(({ path }) => path));
  if (paths.size === 0) return { rounds, ends };
  const { git } = repository;
  const answer = await git.attempt(['check-ignore', '-z', '--stdin'], { input: pathList(paths) });
  const ignored = new Set(answer.stdout.toString().split('\0'));
  const commits = [tree.head, readState(vault.root).before];
  const blobs = await readBlobs(
    git,
    commits.flatMap((commit) => (commit ? [...paths].map((path) => `${commit}:${path}`) : [])),
  );
  const latest = new Map<string, { bytes: Buffer; round: number }>();
  for (const { path, bytes } of versions) {
    const [inHead, beforePull] = commits.map((commit) => blobs.get(`${commit}:${path}`));
    const previous = latest.get(path);
    const known = previous ? [previous.bytes] : [inHead, beforePull];
    if (
      ignored.has(`./${path}`) ||
      known.some((other) => other?.equals(bytes)) ||
      hasMarkers(searchableText(bytes))
    )
      continue;
    const round = (previous?.round ?? -1) + 1;
    latest.set(path, { bytes, round });
    rounds[round] = (rounds[round] ?? new Map()).set(path, entryFor(repository, bytes));
    ends.set(
      path,
      final.has(path) ? (final.get(path) ?? null) : inHead ? entryFor(repository, inHead) : null,
    );
  }
  return { rounds, ends };
}
