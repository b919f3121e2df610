import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { KeepsakeError } from '../../base/errors.js';
import { PACKAGE_ROOT } from '../../base/places.js';
import type { Reply, Request, Task } from './protocol.js';

const ENTRY = join(PACKAGE_ROOT, 'dist', 'models', 'local', 'process-main.js');

/** A child process that runs one model, so that neither its work nor its crash reaches the daemon. */
export class ModelProcess {
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #nextId = 0;
  #failure: string | undefined;

  /** `onLost` is called if the process ends without having been closed. */
  constructor(signal: AbortSignal, onLost?: () => void) {
    this.#child = fork(ENTRY, {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      execArgv: [],
      env: { ...process.env, ORT_DISABLE_TELEMETRY: '1' },
      signal,
    });
    this.#child.on('message', (reply: Reply) => this.#waiting.get(reply.id)?.(reply));
    const end = (cause: unknown): void => {
      const unexpected = this.#failure === undefined && !signal.aborted;
      this.#fail(`The model's process ended (${cause}).`);
      if (unexpected) onLost?.();
    };
    this.#child.on('exit', (code, name) => end(name ?? code));
    this.#child.on('error', end);
  }

  ask(task: Task, signal?: AbortSignal): Promise<Float32Array[]> {
    const id = this.#nextId++;
    const cancel = (): void => this.#send({ cancel: id });
    return new Promise((resolve, reject) => {
      if (this.#failure) throw new KeepsakeError('unavailable', this.#failure);
      this.#waiting.set(id, (reply) => {
        this.#waiting.delete(id);
        signal?.removeEventListener('abort', cancel);
        if ('rows' in reply) resolve(reply.rows);
        else reject(new KeepsakeError('unavailable', reply.error));
      });
      signal?.addEventListener('abort', cancel);
      this.#send({ id, task });
    });
  }

  close(): void {
    this.#fail('The model was closed.');
    this.#child.kill();
  }

  #send(request: Request): void {
    if (this.#child.connected) this.#child.send(request);
  }

  #fail(error: string): void {
    this.#failure ??= error;
    for (const [id, settle] of this.#waiting) settle({ id, error });
  }
}
