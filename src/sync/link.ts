import { digest } from '../base/hash.js';
import { Pause } from './git/pause.js';
import { chooseBranch, fetch, push, type Remote, trackingRef } from './git/remote.js';
import type { Repository } from './git/repository.js';
import { contentOf, keyNeeded, NO_VAULT } from './remote-content.js';
import { readState } from './state.js';

export interface Fetched {
  /** The vault's newest commit there. */
  tip: string | undefined;
  /** The ref whose log tells what the tip was before. */
  ref: string;
  /** A push is due even if the tip is the head. */
  stale?: boolean;
}

/** One round's way to the remote, plain or encrypted. */
export interface Link {
  fetch(head: string | undefined): Promise<Fetched>;
  /** `false` when the remote has moved since the fetch. With `replace`, the commit need not descend from the tip. */
  push(commit: string, replace: boolean): Promise<boolean>;
}

/** `follow` is told the remote's branch when that is first chosen. */
export function plainLink(
  repository: Repository,
  remote: Remote,
  signal: AbortSignal,
  follow: (branch: string) => Promise<void>,
): Link {
  let [branch, tip]: [string, string | undefined] = ['', undefined];
  return {
    async fetch(head) {
      const branches = await fetch(repository, remote, signal);
      branch = remote.branch ?? (await chooseBranch(repository, remote, branches, signal));
      tip = branches.get(branch);
      if (tip !== head) {
        const content = await contentOf(repository.git, branches, branch);
        if (content === 'encrypted') throw new Pause(keyNeeded().message);
        const { joined, allowed } = readState(repository.git.root);
        if (content === 'other' && ![joined, allowed].includes(digest(remote.url))) throw new Pause(NO_VAULT);
      }
      if (!remote.branch) await follow(branch);
      remote.branch = branch;
      return { tip, ref: trackingRef(remote, branch) };
    },
    push: (commit, replace) =>
      push(
        repository,
        remote.name,
        [{ ref: `refs/heads/${branch}`, to: commit, replaces: replace ? tip : undefined }],
        signal,
      ),
  };
}
