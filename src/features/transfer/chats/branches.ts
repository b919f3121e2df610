import { type Found, type FoundChat, type FoundMessage, leftOut } from '../found.js';
import { MACHINERY } from './chat-format.js';

export interface TreeNode {
  id: string;
  parent: string | undefined;
  /** Epoch milliseconds, by which the newest branch is found when the export names no current one. */
  at(): number;
  /** `undefined` for a node that nobody spoke, and `null` for one that only holds the tree together. */
  message: FoundMessage | undefined | null;
}

function newestLeaf(nodes: readonly TreeNode[]): TreeNode | undefined {
  const parents = new Set(nodes.map(({ parent }) => parent));
  const leaves = nodes.filter(({ id }) => !parents.has(id));
  return leaves.sort((a, b) => a.at() - b.at()).at(-1) ?? nodes.at(-1);
}

/** The chat that leads from the root to the `current` node, with the rest of the tree as abandoned. */
export function* currentBranch(
  chat: Omit<FoundChat, 'type' | 'messages'>,
  nodes: readonly TreeNode[],
  current: string | undefined,
): Generator<Found> {
  const byId = new Map<string | undefined, TreeNode>(nodes.map((node) => [node.id, node]));
  const branch = new Set<TreeNode>();
  for (let node = byId.get(current) ?? newestLeaf(nodes); node; node = byId.get(node.parent)) {
    if (branch.has(node)) throw new RangeError('Its messages reply to each other in a circle.');
    branch.add(node);
  }
  const spoken = (some: readonly TreeNode[]): FoundMessage[] => some.flatMap(({ message }) => message ?? []);
  yield leftOut(MACHINERY, [...branch].filter(({ message }) => message === undefined).length);
  yield {
    type: 'chat',
    ...chat,
    messages: spoken([...branch].reverse()),
    abandoned: spoken(nodes.filter((node) => !branch.has(node))),
  };
}
