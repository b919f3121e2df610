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
/** A thread that has read little waits a moment, since a preview is followed by its import. */
const SPARE_MS = 5000;
const FEW_BATCHES = 20;

const spares = new Map<Worker, NodeJS.Timeout>();

function takeThread(): Worker {
  for (const [worker, timer] of spares) {
    spares.delete(worker);
    clearTimeout(timer);
    worker.ref();
    return worker;
  }
  const resourceLimits = { maxOldGenerationSizeMb: HEAP_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB };
  const worker = new Worker(ENTRY, { execArgv: [], resourceLimits });
  return worker.on('error', () => spares.delete(worker));
}

function keepSpare(worker: Worker): void {
  worker.unref();
  spares.set(worker, setTimeout(() => spares.delete(worker) && worker.terminate(), SPARE_MS).unref());
}

async function* inThread(order: ReadingOrder, signal: AbortSignal): AsyncGenerator<Batch> {
  const worker = takeThread();
  let [count, finished] = [0, false];
  try {
    worker.postMessage(order);
    for await (const [message] of on(worker, 'message', { signal })) {
      const { batch, failure }: Reply = message;
      finished = !batch;
      if (failure) throw new KeepsakeError(failure.code, failure.message);
      if (!batch) return;
      count++;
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
    if (finished && count <= FEW_BATCHES) keepSpare(worker);
    else await worker.terminate();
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
