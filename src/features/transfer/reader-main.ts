// The entry of the thread that reads a source. It answers each message with the next batch.
import { parentPort, workerData } from 'node:worker_threads';
import { asKeepsakeError } from '../../base/errors.js';
import { readBatches } from './prepare.js';
import type { Reply } from './reader-thread.js';

const batches = readBatches(workerData);

parentPort?.on('message', async () => {
  const reply: Reply = await batches.next().then(
    ({ value }) => ({ batch: value }),
    (error) => {
      const { code, message } = asKeepsakeError(error);
      return { failure: { code, message } };
    },
  );
  parentPort?.postMessage(reply);
});
