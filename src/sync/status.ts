import { z } from 'zod';
import { fetchedBranches, type Remote } from './git/remote.js';
import type { Repository } from './git/repository.js';
import { heldBackView } from './held-back.js';

export const syncStatusView = z.object({
  state: z.enum(['no_git', 'local', 'synced', 'pending', 'paused', 'failing']),
  summary: z.string().describe('The state in plain words'),
  remote: z.string().nullable(),
  encrypted: z.boolean(),
  warning: z.string().nullable(),
  branch: z.string().nullable(),
  ahead: z.number().describe('Commits that the remote lacks'),
  behind: z.number().describe('Commits that were fetched and are not merged yet'),
  last_success: z.string().nullable(),
  last_error: z.object({ time: z.string(), message: z.string() }).nullable(),
  last_repair: z.object({ time: z.string(), message: z.string() }).nullable(),
  paused: z.string().nullable(),
  held_back: z.array(heldBackView),
});

export type SyncStatus = z.output<typeof syncStatusView>;

const NO_REMOTE =
  'No remote is set, so history stays on this machine. Set one with "keepsake sync --remote URL".';

export const plainBranchWarning = (branches: readonly string[] = []): string | null =>
  branches.length === 0
    ? null
    : `These branches were pushed to the encrypted remote in plain text: ${branches.join(', ')}. Keepsake empties them there if force pushes are allowed, but the host may keep a copy. Upgrade the machine that pushed them, and then delete their copies under pushed-plain/ here.`;

/** How far the branch and the remote are apart, as of the last fetch. */
export async function distance(
  repository: Repository,
  remote: Remote,
  own: string,
): Promise<{ ahead: number; behind: number }> {
  const tip = (await fetchedBranches(repository, remote)).get(remote.branch ?? own);
  const counts = await repository.git.ask([
    'rev-list',
    '--count',
    ...(tip ? ['--left-right', `HEAD...${tip}`] : ['HEAD']),
    '--',
  ]);
  const [ahead = 0, behind = 0] = (counts ?? '0').split('\t').map(Number);
  return { ahead, behind };
}

export function summarize(facts: Omit<SyncStatus, 'state' | 'summary'>, uncommitted: boolean): SyncStatus {
  const { remote, ahead, behind, paused, last_error, last_success } = facts;
  const commits = (count: number): string => `${count} commit${count === 1 ? '' : 's'}`;
  const apart = `${commits(ahead)} ahead and ${behind} behind`;
  if (paused) return { ...facts, state: 'paused', summary: `Paused. ${paused}` };
  if (last_error)
    return {
      ...facts,
      state: 'failing',
      summary: remote ? `Not in sync: ${apart}.` : 'Changes could not be committed.',
    };
  if (!remote) return { ...facts, state: 'local', summary: NO_REMOTE };
  if (ahead + behind > 0 || !last_success)
    return { ...facts, state: 'pending', summary: `Waiting to sync: ${apart}.` };
  if (uncommitted)
    return { ...facts, state: 'pending', summary: 'Recent changes are about to be committed.' };
  return { ...facts, state: 'synced', summary: 'Up to date: 0 commits ahead and 0 behind.' };
}
