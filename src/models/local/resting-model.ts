import { ModelProcess } from './model-process.js';
import type { Task } from './protocol.js';

export interface Lifetime {
  /** Ends the model for good. */
  signal: AbortSignal;
  idleMs: () => number;
  /** Called when its process dies, or it cannot be loaded again. */
  onLost: () => void;
}

/** A model that holds memory only while it is in use. Its process ends when idle, and the next task starts another. */
export class RestingModel {
  readonly #load: Task;
  readonly #lifetime: Lifetime;
  #awake: { runner: ModelProcess; loaded: Promise<unknown> } | undefined;
  #tasks = 0;
  #timer: NodeJS.Timeout | undefined;

  private constructor(load: Task, lifetime: Lifetime) {
    this.#load = load;
    this.#lifetime = lifetime;
  }

  /** Fails if the model cannot be loaded. */
  static async open(files: { folder: string; onnx: string }, lifetime: Lifetime): Promise<RestingModel> {
    const model = new RestingModel({ type: 'load', ...files }, lifetime);
    await model.#wake().loaded;
    model.#restLater();
    return model;
  }

  async ask(task: Task, signal?: AbortSignal): Promise<Float32Array[]> {
    this.#tasks++;
    clearTimeout(this.#timer);
    try {
      const { runner, loaded } = this.#wake();
      await loaded.catch((error) => {
        this.#lifetime.onLost();
        throw error;
      });
      signal?.throwIfAborted();
      return await runner.ask(task, signal);
    } finally {
      if (--this.#tasks === 0) this.#restLater();
    }
  }

  #wake(): { runner: ModelProcess; loaded: Promise<unknown> } {
    this.#lifetime.signal.throwIfAborted();
    if (this.#awake) return this.#awake;
    const runner = new ModelProcess(this.#lifetime.signal, this.#lifetime.onLost);
    this.#awake = { runner, loaded: runner.ask(this.#load) };
    return this.#awake;
  }

  /** Only while no task is under way. */
  rest(): void {
    clearTimeout(this.#timer);
    this.#awake?.runner.close();
    this.#awake = undefined;
  }

  #restLater(): void {
    this.#timer = setTimeout(() => this.rest(), this.#lifetime.idleMs()).unref();
  }
}
