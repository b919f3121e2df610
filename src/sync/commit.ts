import { describeRounds } from './commit-message.js';
import { earlierRounds } from './earlier-rounds.js';
import { gather } from './gather.js';
import { advance } from './git/advance.js';
import { pathList } from './git/git.js';
import { type Entries, writeCommits } from './git/objects.js';
import { Pause } from './git/pause.js';
import type { Repository } from './git/repository.js';
import { readWorkTree, type WorkTree } from './git/work-tree.js';
import { type HeldBack, holdCompanions, holdMassDeletion } from './held-back.js';
import { changeState, readState } from './state.js';
import type { Workspace } from './workspace.js';

export interface Committed {
  tree: WorkTree;
  /** How many files the last commit changed. */
  files: number;
  heldBack: HeldBack[];
}

/** Keepsake commits bytes as they are. Where git would encrypt them first, that would publish them. */
async function refuseFilters({ git, config }: Repository, entries: Entries): Promise<void> {
  if (![...config.keys()].some((key) => key.startsWith('filter.'))) return;
  const answers = await git.text(['check-attr', '-z', '--stdin', 'filter'], {
    input: pathList(entries.keys()),
  });
  const [, filter] = /\0filter\0(?!unspecified\0|unset\0)([^\0]+)/.exec(answers) ?? [];
  if (filter)
    throw new Pause(
      `Changed files use the git filter "${filter}", which Keepsake does not run. Commit them with git.`,
    );
}

/** Commits the versions that were overwritten since the last commit, in order, and then the files as they are. */
export async function commitChanges(
  space: Workspace,
  looked: WorkTree,
  allowDeletions: boolean,
): Promise<Committed> {
  const { vault, repository, kept } = space;
  const waiting = kept.list();
  // A look from before one of those writes would not have its file.
  const tree = waiting.every(({ path }) => looked.unclean.has(path))
    ? looked
    : await readWorkTree(repository);
  const { entries, heldBack } = await gather(space, tree);
  await holdCompanions(repository, tree, entries, heldBack);
  if (!allowDeletions) heldBack.push(...(await holdMassDeletion(repository, tree, entries)));
  const held = new Set(heldBack.map(({ path }) => path));
  const versions = waiting.filter(({ path }) => !held.has(path));
  const { rounds, ends } = await earlierRounds(space, tree, versions, entries);
  const last = new Map([...entries, ...ends]);
  const commits = await describeRounds(vault, tree, [...rounds, last]);
  if (commits.length > 0) {
    await refuseFilters(repository, last);
    const to = await writeCommits(repository, tree.head, commits);
    await advance(repository, tree, { to, entries: last, reason: 'commit' });
    const reconciled = readState(vault.root).reconciled === tree.head ? { reconciled: to } : {};
    await changeState(vault.root, { seen: to, ...reconciled });
    tree.head = to;
    for (const path of last.keys()) tree.unclean.delete(path);
  }
  kept.discard(versions);
  return { tree, files: entries.size, heldBack };
}
