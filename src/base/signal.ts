/** One typed event. Listeners run synchronously, in the order in which they were added. */
export class Signal<T = void> {
  readonly #listeners = new Set<(value: T) => void>();

  /** Returns a function that removes the listener. */
  on(listener: (value: T) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  emit(value: T): void {
    for (const listener of this.#listeners) listener(value);
  }
}
