import { on } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { type ErrorCode, KeepsakeError, systemCode } from '../../base/errors.js';
import { PACKAGE_ROOT } from '../../base/places.js';
import type { Batch, ReadingOrder } from './prepared.js';
import { packingOf } from './source/open-source.js';
import { diskFile, headOf } from './source/source.js';
import { isSqlite } from './source/sqlite.js';

/** With neither, the source is finished. */
export interface Reply {
  batch?: Batch | undefined;
  failure?: { code: ErrorCode; message: string };
}

const ENTRY = join(PACKAGE_ROOT, 'dist', 'features', 'transfer', 'reader-main.js');
/** Text of this size is read sooner than a thread starts. */
const SMALL_BYTES = 64 << 10;
/**
 * A source that needs more ends its own import, and not the daemon. From 2,048 on, V8 would let the heap grow
 * fourfold between collections instead of twofold.
 */
const HEAP_MB = 2000;
const YOUNG_HEAP_MB = 12;

async function* inThread(order: ReadingOrder, signal: AbortSignal): AsyncGenerator<Batch> {
  const resourceLimits = { maxOldGenerationSizeMb: HEAP_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB };
  const worker = new Worker(ENTRY, { workerData: order, execArgv: [], resourceLimits });
  try {
    worker.postMessage('next');
    for await (const [message] of on(worker, 'message', { signal })) {
      const { batch, failure }: Reply = message;
      if (failure) throw new KeepsakeError(failure.code, failure.message);
      if (!batch) return;
      // The next batch is read while this one is written.
      worker.postMessage('next');
      yield batch;
    }
  } catch (error) {
    if (systemCode(error) !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    throw new KeepsakeError(
      'too_large',
      `One item needs over ${HEAP_MB} MB of memory to read. Export a part at a time.`,
    );
  } finally {
    await worker.terminate();
  }
}

/** Reads a source in a thread of its own, so that no file, however large or odd, keeps the daemon from answering. */
export async function* batchesOf(order: ReadingOrder, signal: AbortSignal): AsyncGenerator<Batch> {
  const stats = statSync(order.path);
  const head =
    stats.isFile() && stats.size < SMALL_BYTES && (await headOf(diskFile(order.path, '', stats), 512));
  if (head && !packingOf(head) && !isSqlite(head)) yield* (await import('./prepare.js')).readBatches(order);
  else yield* inThread(order, signal);
}
