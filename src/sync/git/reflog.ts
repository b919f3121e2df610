import { join } from 'node:path';
import { readIfPresent } from '../../base/files.js';
import type { Repository } from './repository.js';

export interface Move {
  from: string;
  to: string;
  /** Such as `commit: …`, `pull: …` or `keepsake: pull`. */
  reason: string;
}

/** The last move of `HEAD` whose reason matches. */
export function lastMove({ folder }: Repository, reason = /^/): Move | undefined {
  const lines = readIfPresent(join(folder, 'logs', 'HEAD'))
    ?.toString()
    .trimEnd()
    .split('\n');
  const line = lines?.findLast((candidate) => reason.test(candidate.split('\t')[1] ?? ''));
  const [from = '', to = ''] = line?.split(' ') ?? [];
  return line ? { from, to, reason: line.split('\t')[1] ?? '' } : undefined;
}
