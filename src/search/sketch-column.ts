import { affinityVector, CHANCE_AFFINITY } from './classifiers/affinity.js';
import { TopK } from './top-k.js';
import { grown } from './typed-arrays.js';

/** One bit for each dimension of an affinity vector. */
const ROW_BYTES = 24;
const READ_CHARS = 2000;
/** From a product with signs to a cosine, less a little, so that an estimate seldom beats a full comparison. */
const SCALE = 0.85 * Math.sqrt(Math.PI / 2 / (8 * ROW_BYTES));

/** For each byte of a row and each value of it, what it adds to the product with the vector. */
function productsWith(vector: Float32Array): Float32Array {
  const products = new Float32Array(256 * ROW_BYTES);
  for (let byte = 0; byte < ROW_BYTES; byte++) {
    const [own, start] = [vector.subarray(8 * byte, 8 * byte + 8), 256 * byte];
    products[start] = -SCALE * own.reduce((sum, value) => sum + value, 0);
    for (let bits = 1; bits < 256; bits++)
      products[start + bits] =
        (products[start + (bits & (bits - 1))] ?? 0) + 2 * SCALE * (own[31 - Math.clz32(bits & -bits)] ?? 0);
  }
  return products;
}

/** The signs of numbered texts' affinity vectors, side by side. A large vault is searched by them with no model. */
export class SketchColumn {
  #rows = new Uint8Array(0);

  load(saved: Uint8Array): void {
    this.#rows = saved.slice();
  }

  clear(number: number): void {
    this.#rows.fill(0, ROW_BYTES * number, ROW_BYTES * (number + 1));
  }

  set(number: number, text: string): void {
    this.#rows = grown(this.#rows, ROW_BYTES * (number + 1), Uint8Array);
    const row = this.#rows.subarray(ROW_BYTES * number, ROW_BYTES * (number + 1));
    for (const [at, value] of affinityVector(text.slice(0, READ_CHARS)).entries())
      if (value > 0) row[at >> 3] = (row[at >> 3] ?? 0) | (1 << (at & 7));
  }

  /** A copy, for `load`. */
  save(last: number): Uint8Array {
    return this.#rows.slice(0, ROW_BYTES * (last + 1));
  }

  /** The numbers with the most affinity, if it is more than chance, and an estimate of it, highest first. */
  nearest(vector: Float32Array, limit: number, accept: (number: number) => boolean): [number, number][] {
    const [products, rows, best] = [productsWith(vector), this.#rows, new TopK(limit)];
    for (let start = 0; start + ROW_BYTES <= rows.length; start += ROW_BYTES) {
      let [sum, signs] = [0, 0];
      for (let byte = 0; byte < ROW_BYTES; byte++) {
        const bits = rows[start + byte] ?? 0;
        sum += products[256 * byte + bits] ?? 0;
        signs |= bits;
      }
      if (signs > 0 && sum > Math.max(CHANCE_AFFINITY, best.floor) && accept(start / ROW_BYTES))
        best.offer(start / ROW_BYTES, sum);
    }
    return best.sorted();
  }
}
