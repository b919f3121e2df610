import { join } from 'node:path';
import { z } from 'zod';
import { readIfPresent, writeAtomically } from '../base/files.js';
import { tryParseJson } from '../base/json.js';
import { gitFolderOf } from './git/repository.js';

const stateSchema = z.object({
  /** The commit on which the files were last known to rest. */
  seen: z.string().optional(),
  /** What they rested on before the last pull. */
  before: z.string().optional(),
  /** The commit that is being checked out over `seen`. */
  pending: z.string().optional(),
  /** The commit up to which merges by plain git have been looked over. */
  reconciled: z.string().optional(),
  /** A hash of the address of the remote with which this history is shared. */
  joined: z.string().optional(),
  /** Commits that a repair took off the branch, newest first, until the remote has been asked for them. */
  lost: z.array(z.string()).optional(),
  repaired: z.object({ time: z.string(), message: z.string() }).optional(),
  /** The same hash, of a remote that the person chose although it is no vault. */
  allowed: z.string().optional(),
  /** The person agreed to replace the plain history on this remote with encrypted. */
  replacing: z.object({ remote: z.string(), branch: z.string().optional() }).optional(),
  /** The encrypted remote as it was last checked or pushed. */
  carrier: z
    .object({
      branch: z.string(),
      commit: z.string(),
      sequence: z.number(),
      head: z.string(),
      parts: z.record(z.string(), z.string()),
    })
    .optional(),
  /** The branches that somebody pushed there in plain text, for as long as their copies are kept here. */
  plainBranches: z.array(z.string()).optional(),
  purged: z
    .object({
      /** A hash of the purge lists under which the history of `clean` was found clean. */
      scope: z.string(),
      clean: z.string(),
      replaced: z.array(z.string()),
      /** Git may still have objects of the old history. */
      litter: z.boolean(),
    })
    .optional(),
  lastSuccess: z.string().optional(),
  lastError: z.object({ time: z.string(), message: z.string() }).optional(),
});

export type SyncState = z.output<typeof stateSchema>;

/** It lives in `.git`, because it is true of that repository alone. */
const stateFile = (root: string): string => join(gitFolderOf(root), 'keepsake', 'state.json');

export function readState(root: string): SyncState {
  return stateSchema.safeParse(tryParseJson(readIfPresent(stateFile(root))?.toString() ?? '')).data ?? {};
}

export async function changeState(root: string, change: SyncState): Promise<void> {
  const state = readState(root);
  const next = JSON.stringify({ ...state, ...change });
  if (next !== JSON.stringify(state)) await writeAtomically(stateFile(root), next);
}
