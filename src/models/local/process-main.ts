// The entry point of a model's process. See model-process.ts.
import { setImmediate } from 'node:timers/promises';
import { messageOf } from '../../base/errors.js';
import type { Reply, Request, Task } from './protocol.js';
import type { Session } from './session.js';

interface Work {
  id: number;
  task: Task;
  rows: Float32Array[];
}

let queue: Work[] = [];
let session: Session | undefined;
let working = false;

const isUrgent = ({ task }: Work): boolean => task.type !== 'embed' || task.urgent;

function finish(reply: Reply): void {
  queue = queue.filter(({ id }) => id !== reply.id);
  if (process.connected) process.send?.(reply);
}

/** Does the next text of a task. Returns whether the task is complete. */
async function step({ task, rows }: Work): Promise<boolean> {
  if (task.type === 'build')
    await (await import('./encoder-graph.js')).buildOnnx(task.job, task.folder, task.onnx);
  else if (task.type === 'load')
    session = await (await import('./session.js')).openSession(task.folder, task.onnx);
  else {
    const text = task.texts[rows.length];
    if (!session) throw new Error('No model is loaded.');
    if (text !== undefined)
      rows.push(
        await (task.type === 'embed' ? session.embed(text, task.pooling) : session.score(task.query, text)),
      );
    return rows.length === task.texts.length;
  }
  return true;
}

/** Looks at the queue again after every text, so that a person's query waits for one text at most. */
async function work(): Promise<void> {
  working = true;
  for (let next = queue[0]; next; next = queue.find(isUrgent) ?? queue[0]) {
    try {
      if (await step(next)) finish({ id: next.id, rows: next.rows });
    } catch (error) {
      finish({ id: next.id, error: messageOf(error) });
    }
    await setImmediate();
  }
  working = false;
}

process.on('message', (request: Request) => {
  if ('cancel' in request) finish({ id: request.cancel, error: 'Called off.' });
  else queue.push({ ...request, rows: [] });
  if (!working) void work();
});
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group; the daemon closes this process in its own time.
process.on('SIGINT', () => undefined);
