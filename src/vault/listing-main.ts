// The thread that lists a vault's files with their stamps.
import { lstatSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import type { Problem } from './problems.js';
import { stampOf, walk } from './walk.js';

/**
 * Paths and stamps alternate in a few long strings, which are far quicker to hand over than 200,000. Not in one, since
 * a path that is kept holds on to the whole string that it was cut from.
 */
export type Listing = [batches: string[], obstacles: Problem[]];

const BATCH_PARTS = 1000;

const root = String(workerData);
const [batches, parts, obstacles]: [string[], string[], Problem[]] = [[], [], []];
for (const entry of walk(root, '')) {
  if (typeof entry !== 'string') obstacles.push(entry);
  else parts.push(entry, stampOf(lstatSync(`${root}/${entry}`)));
  if (parts.length === BATCH_PARTS) batches.push(parts.splice(0).join('\0'));
}
if (parts.length > 0) batches.push(parts.join('\0'));
parentPort?.postMessage([batches, obstacles] satisfies Listing);
