import { applyIncoming, checkOut } from './checkout.js';
import { advance, clearOwnLocks } from './git/advance.js';
import { type Difference, differences, entryFor, mergeBase } from './git/objects.js';
import { lastMove } from './git/reflog.js';
import { readWorkFile, readWorkTree, type WorkTree } from './git/work-tree.js';
import { changeState, readState } from './state.js';
import type { Workspace } from './workspace.js';

/** The changes that another program put on the branch but never brought into the files. */
async function leftBehind(
  space: Workspace,
  tree: WorkTree,
  seen: string | undefined,
  head: string,
): Promise<Difference[]> {
  const { repository, vault } = space;
  const move = lastMove(repository);
  const { from = seen, reason = '' } = move?.to === head ? move : {};
  if (!from || tree.unclean.size === 0 || /^(commit|keepsake|checkout)/.test(reason)) return [];
  if ((await mergeBase(repository.git, from, head)) !== from) return [];
  return (await differences(repository, from, head)).filter(({ path, before }) => {
    const unclean = tree.unclean.get(path);
    if (!unclean || unclean.indexOid === before?.oid) return unclean !== undefined;
    // After a finished pull, a file that is as it was before is the person's own undoing.
    const bytes = readWorkFile(vault.root, path);
    return reason.startsWith('reset') && (bytes && entryFor(repository, bytes).oid) === before?.oid;
  });
}

/** Looks at the files, after finishing a pull that was interrupted: ours, or one of another git program. */
export async function recoveredTree(space: Workspace): Promise<WorkTree> {
  const { vault, repository } = space;
  clearOwnLocks(repository);
  const tree = await readWorkTree(repository);
  const { seen, pending } = readState(vault.root);
  if (pending && tree.head === seen && (await repository.git.ask(['cat-file', '-t', pending]))) {
    await checkOut(space, tree, pending);
    return readWorkTree(repository);
  }
  const behind = tree.head && tree.head !== seen ? await leftBehind(space, tree, seen, tree.head) : [];
  if (tree.head && behind.length > 0)
    await advance(repository, tree, {
      to: tree.head,
      entries: new Map(behind.map(({ path, after }) => [path, after])),
      reason: 'finish a pull',
      checkOut: () => applyIncoming(space, tree.unclean, behind),
    });
  await changeState(vault.root, { seen: tree.head, pending: undefined });
  return behind.length > 0 ? readWorkTree(repository) : tree;
}
