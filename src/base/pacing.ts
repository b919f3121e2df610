import { setTimeout as delay, setImmediate } from 'node:timers/promises';

const SLICE_MS = 5;
let quietUntil = 0;

/** Has paced work stand back for a moment. Otherwise each of a request's many small waits costs it a slice. */
export function quietFor(ms: number): void {
  quietUntil = performance.now() + ms;
}

function giveWay(): Promise<void> {
  const left = quietUntil - performance.now();
  return left > 0 ? delay(left) : setImmediate();
}

/** Visits every item, letting requests through whenever the loop has run for a few milliseconds. */
export async function forEachPaced<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < sliceEnd) continue;
    await giveWay();
    sliceEnd = performance.now() + SLICE_MS;
  }
}

/** For a loop whose steps await, but may have nothing to wait for: a function to await in each step. */
export function pacer(): () => Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() < sliceEnd) return;
    await giveWay();
    sliceEnd = performance.now() + SLICE_MS;
  };
}

/** Runs tasks one after another. A task that fails does not stop the next. */
export class SerialQueue {
  #tail: Promise<unknown> = Promise.resolve();

  run<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.#tail.then(task);
    this.#tail = result.catch(() => undefined);
    return result;
  }

  async drained(): Promise<void> {
    await this.#tail;
  }
}

/** The work's result, or `undefined` once the time is up. The work itself goes on. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), Math.max(0, ms));
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
