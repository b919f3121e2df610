const NONE: ReadonlySet<never> = new Set();

class Several<V> extends Set<V> {}

/** A map from a key to a set of values. A key with no values takes no room, and one with a single value no set. */
export class MultiMap<K, V extends NonNullable<unknown>> {
  readonly #values = new Map<K, V | Several<V>>();

  /** How many keys it has. */
  get size(): number {
    return this.#values.size;
  }

  /** It need not show later changes. */
  get(key: K): ReadonlySet<V> {
    const held = this.#values.get(key);
    return held === undefined ? NONE : held instanceof Several ? held : new Set<V>().add(held);
  }

  has(key: K): boolean {
    return this.#values.has(key);
  }

  keys(): Iterable<K> {
    return this.#values.keys();
  }

  add(key: K, value: V): void {
    const held = this.#values.get(key);
    if (held instanceof Several) held.add(value);
    else this.#values.set(key, held === undefined ? value : new Several([held, value]));
  }

  delete(key: K, value: V): void {
    const held = this.#values.get(key);
    if (held instanceof Several ? held.delete(value) && held.size === 0 : held === value)
      this.#values.delete(key);
  }
}
