type Numbers = Int8Array | Uint8Array | Uint16Array | Uint32Array | Float32Array;

/** The array itself if it has room for `needed` values, and else a larger copy. */
export function grown<T extends Numbers>(array: T, needed: number, make: new (length: number) => T): T {
  if (needed <= array.length) return array;
  const larger = new make(Math.max(needed, Math.ceil(array.length * 1.5), 64));
  larger.set(array);
  return larger;
}
