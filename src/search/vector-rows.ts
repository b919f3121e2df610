import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../base/places.js';
import { grown } from './typed-arrays.js';

const PAGE_BYTES = 1 << 16;
const ROWS_A_CALL = 4096;
/** The low bits count from here, so that the high ones alone are the nearest 8-bit value. */
const LOW_CENTRE = 1.5;

/** How many bytes hold a vector: one for each value's high 8 bits, then one for the low 2 bits of every four. */
export const packedBytes = (width: number): number => width + Math.ceil(width / 4);

/** A vector as `set` takes it. A value is `scale` times its high bits, plus a quarter of that for each low one. */
export function packed(vector: Float32Array): { scale: number; bytes: Int8Array } {
  const scale = Math.fround(vector.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) / 127);
  const bytes = new Int8Array(packedBytes(vector.length));
  for (let i = 0; i < vector.length; i++) {
    const quarters = Math.round((4 * (vector[i] ?? 0)) / scale + LOW_CENTRE);
    const low = vector.length + (i >> 2);
    bytes[i] = quarters >> 2;
    bytes[low] = (bytes[low] ?? 0) | ((quarters & 3) << (2 * (i & 3)));
  }
  return { scale, bytes };
}

/** Numbered vectors of one width, as 10-bit integers with a scale each. SIMD code scans their high 8 bits. */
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
  readonly #lowBytes: number;
  #low = new Int8Array(0);

  constructor(width: number) {
    this.width = width;
    this.#lowBytes = packedBytes(width) - width;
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

  set(row: number, scale: number, bytes: Int8Array): void {
    const missing = this.#rowsAt + (row + 1) * this.#stride - this.#bytes.length;
    if (missing > 0) {
      this.#memory.grow(Math.ceil((missing + this.#bytes.length / 8) / PAGE_BYTES));
      this.#bytes = new Int8Array(this.#memory.buffer);
    }
    this.#bytes.set(bytes.subarray(0, this.width), this.#rowsAt + row * this.#stride);
    this.#low = grown(this.#low, (row + 1) * this.#lowBytes, Int8Array);
    this.#low.set(bytes.subarray(this.width), row * this.#lowBytes);
    this.#scales = grown(this.#scales, row + 1, Float32Array);
    this.#scales[row] = scale;
  }

  scale(row: number): number {
    return this.#scales[row] ?? 0;
  }

  /** The bytes that `set` was given. */
  bytes(row: number): Int8Array {
    const [start, bytes] = [this.#rowsAt + row * this.#stride, new Int8Array(packedBytes(this.width))];
    bytes.set(this.#bytes.subarray(start, start + this.width));
    bytes.set(this.#low.subarray(row * this.#lowBytes, (row + 1) * this.#lowBytes), this.width);
    return bytes;
  }

  vector(row: number): Float32Array {
    return Float32Array.from(
      { length: this.width },
      (_, i) => (this.#quarters(row, i) * this.scale(row)) / 4,
    );
  }

  /** The cosine between a row and a vector of unit length. */
  similarity(row: number, query: Float32Array): number {
    const [high, low, { width }] = [this.#bytes, this.#low, this];
    const [highAt, lowAt] = [this.#rowsAt + row * this.#stride, row * this.#lowBytes];
    let sum = 0;
    // `#quarters`, written out: every candidate of every query comes through here.
    for (let i = 0, bits = 0; i < width; i++, bits >>= 2) {
      if ((i & 3) === 0) bits = low[lowAt + (i >> 2)] ?? 0;
      sum += (4 * (high[highAt + i] ?? 0) + (bits & 3) - LOW_CENTRE) * (query[i] ?? 0);
    }
    return (sum * this.scale(row)) / 4;
  }

  /** Puts the `similarity` of each of the rows into `scores`, right to about three decimals. */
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

  #quarters(row: number, i: number): number {
    const low = ((this.#low[row * this.#lowBytes + (i >> 2)] ?? 0) >> (2 * (i & 3))) & 3;
    return 4 * (this.#bytes[this.#rowsAt + row * this.#stride + i] ?? 0) + low - LOW_CENTRE;
  }
}
