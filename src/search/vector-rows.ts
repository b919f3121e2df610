import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../base/places.js';
import { grown } from './typed-arrays.js';

const PAGE_BYTES = 1 << 16;
const ROWS_A_CALL = 4096;

/** Numbered vectors of one width, as 8-bit integers with a scale each, in memory that SIMD code can scan. */
export class VectorRows {
  readonly width: number;
  /** The memory holds the query, then a list of rows, then the rows, each padded with zeros to this length. */
  readonly #stride: number;
  readonly #listAt: number;
  readonly #rowsAt: number;
  readonly #memory: WebAssembly.Memory;
  /** Absent on a processor without SIMD. */
  readonly #dots: ((...addresses: number[]) => void) | undefined;
  #bytes: Int8Array;
  #scales = new Float32Array(0);

  constructor(width: number) {
    this.width = width;
    this.#stride = 16 * Math.ceil(width / 16);
    this.#listAt = 64 * Math.ceil(this.#stride / 32);
    this.#rowsAt = this.#listAt + 4 * ROWS_A_CALL;
    this.#memory = new WebAssembly.Memory({ initial: Math.ceil(this.#rowsAt / PAGE_BYTES) });
    this.#bytes = new Int8Array(this.#memory.buffer);
    const code = readFileSync(join(PACKAGE_ROOT, 'dist/wasm/dot-products.wasm'));
    if (WebAssembly.validate(code)) {
      const table = { memory: this.#memory };
      const { dots } = new WebAssembly.Instance(new WebAssembly.Module(code), { table }).exports;
      if (typeof dots === 'function') this.#dots = (...addresses) => dots(...addresses);
    }
  }

  set(row: number, scale: number, values: Int8Array): void {
    if (values.length !== this.width)
      throw new Error(`The model returned ${values.length} dimensions after ${this.width}.`);
    const missing = this.#rowsAt + (row + 1) * this.#stride - this.#bytes.length;
    if (missing > 0) {
      this.#memory.grow(Math.ceil((missing + this.#bytes.length / 8) / PAGE_BYTES));
      this.#bytes = new Int8Array(this.#memory.buffer);
    }
    this.#bytes.set(values, this.#rowsAt + row * this.#stride);
    this.#scales = grown(this.#scales, row + 1, Float32Array);
    this.#scales[row] = scale;
  }

  scale(row: number): number {
    return this.#scales[row] ?? 0;
  }

  /** Valid until the next `set`. */
  values(row: number): Int8Array {
    const start = this.#rowsAt + row * this.#stride;
    return this.#bytes.subarray(start, start + this.width);
  }

  /** The cosine between a row and a vector of unit length. */
  similarity(row: number, query: Float32Array): number {
    const [bytes, width] = [this.#bytes, this.width];
    let sum = 0;
    for (let i = 0, at = this.#rowsAt + row * this.#stride; i < width; i++, at++)
      sum += (bytes[at] ?? 0) * (query[i] ?? 0);
    return sum * this.scale(row);
  }

  /** Puts the `similarity` of each of the rows into `scores`, right to about four decimals. */
  scan(rows: Uint32Array, query: Float32Array, scores: Float32Array): void {
    if (!this.#dots) {
      for (const [i, row] of rows.entries()) scores[i] = this.similarity(row, query);
      return;
    }
    const { buffer } = this.#memory;
    const sizes = query.map(Math.abs);
    // As fine as 16 bits allow, but so that no sum can overflow 32.
    const factor = Math.min(32767 / Math.max(...sizes), 2 ** 23 / sizes.reduce((sum, size) => sum + size, 0));
    new Int16Array(buffer, 0, this.#stride).set(
      query.subarray(0, this.width).map((value) => Math.round(value * factor)),
    );
    const [list, scales] = [new Int32Array(buffer, this.#listAt, ROWS_A_CALL), this.#scales];
    for (let from = 0; from < rows.length; from += ROWS_A_CALL) {
      const some = rows.subarray(from, from + ROWS_A_CALL);
      list.set(some);
      this.#dots(this.#listAt, this.#listAt + 4 * some.length, this.#rowsAt, this.#stride);
      for (let i = 0; i < some.length; i++)
        scores[from + i] = ((list[i] ?? 0) * (scales[some[i] ?? 0] ?? 0)) / factor;
    }
  }
}
