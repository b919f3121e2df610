// The entry of the thread that reads a source. An order starts one, and every message is answered with the next batch.
import { parentPort } from 'node:worker_threads';
import { asKeepsakeError } from '../../base/errors.js';
import { readBatches } from './prepare.js';
import type { Batch, ReadingOrder } from './prepared.js';
import type { Reply } from './reader-thread.js';

let batches: AsyncGenerator<Batch>;

parentPort?.on('message', async (order: ReadingOrder | 'next') => {
  if (order !== 'next') batches = readBatches(order);
  const reply: Reply = await batches.next().then(
    ({ value }) => ({ batch: value }),
    (error) => {
      const { code, message } = asKeepsakeError(error);
      return { failure: { code, message } };
    },
  );
  parentPort?.postMessage(reply);
});
