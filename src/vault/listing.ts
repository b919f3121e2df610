import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { PACKAGE_ROOT } from '../base/places.js';
import type { Listing } from './listing-main.js';
import type { Problem } from './problems.js';

const ENTRY = join(PACKAGE_ROOT, 'dist', 'vault', 'listing-main.js');

/** A file, with the stamp that it had when it was listed. */
export type Stamped = [path: string, stamp: string];

function* entriesOf([batches, obstacles]: Listing): Generator<Stamped | Problem> {
  yield* obstacles;
  for (const batch of batches) {
    const parts = batch.split('\0');
    for (let at = 0; at < parts.length; at += 2) yield [parts[at] ?? '', parts[at + 1] ?? ''];
  }
}

/** Lists the whole vault on another core. `undefined` if that fails, as it does when a file goes meanwhile. */
export async function listInThread(root: string): Promise<Iterable<Stamped | Problem> | undefined> {
  const resourceLimits = { maxYoungGenerationSizeMb: 4 };
  try {
    const worker = new Worker(ENTRY, { execArgv: [], workerData: root, resourceLimits });
    const [listing]: Listing[] = await once(worker, 'message');
    return listing && entriesOf(listing);
  } catch {
    // The scan then walks the vault itself.
    return undefined;
  }
}
