// The thread that lists a vault's files with their stamps.
import { lstatSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import type { Problem } from './problems.js';
import { stampOf, walk } from './walk.js';

/** Paths and stamps alternate in one string, which is far quicker to hand over than 200,000. */
export type Listing = [files: string, obstacles: Problem[]];

const root = String(workerData);
const [files, obstacles]: [string[], Problem[]] = [[], []];
for (const entry of walk(root, '')) {
  if (typeof entry !== 'string') obstacles.push(entry);
  else files.push(entry, stampOf(lstatSync(`${root}/${entry}`)));
}
parentPort?.postMessage([files.join('\0'), obstacles] satisfies Listing);
