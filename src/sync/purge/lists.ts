import { digest } from '../../base/hash.js';
import { namesInList } from '../../vault/forgotten.js';
import type { Git } from '../git/git.js';
import { readBlobs } from '../git/objects.js';

/** The names that one purge takes out of history. */
export type PurgeList = ReadonlySet<string>;

const PURGE_LIST = /^forgotten\/purge-\d+-\w+\.txt$/;

export const purgeListPath = (number: number, device: string): string =>
  `forgotten/purge-${String(number).padStart(4, '0')}-${device}.txt`;

/** How one version of one file stands in a list. It does not give away the object's id, by which a host may still serve it. */
export const versionName = (path: string, oid: string): string => `version_${digest(`${path}\0${oid}`)}`;

async function listsAt(git: Git, commit: string): Promise<Map<string, string[]>> {
  const paths = (await git.text(['ls-tree', '-z', '--name-only', commit, 'forgotten/']))
    .split('\0')
    .filter((path) => PURGE_LIST.test(path));
  const blobs = await readBlobs(
    git,
    paths.map((path) => `${commit}:${path}`),
  );
  return new Map([...blobs].map(([name, bytes]) => [name.slice(commit.length + 1), namesInList(bytes)]));
}

/** The purges that hold for these commits, oldest first. What either side has taken off a list is allowed again. */
export async function purgeLists(git: Git, commits: string[]): Promise<PurgeList[]> {
  const sides = await Promise.all(commits.map((commit) => listsAt(git, commit)));
  const lists: PurgeList[] = [];
  for (const path of [...new Set(sides.flatMap((side) => [...side.keys()]))].sort()) {
    const versions: Set<string>[] = [];
    for (const [index, side] of sides.entries())
      if (side.has(path) || (await git.text(['rev-list', '-1', commits[index] ?? '', '--', path])))
        versions.push(new Set(side.get(path)));
    lists.push(new Set([...(versions[0] ?? [])].filter((name) => versions.every((one) => one.has(name)))));
  }
  return lists;
}
