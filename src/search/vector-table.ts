import { appendFileSync, mkdirSync, renameSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { PRIVATE_MODE, readIfPresent } from '../base/files.js';
import { digest } from '../base/hash.js';

const KEY_CHARS = 16;
const HEADER_BYTES = 4;
/** A key, a scale and a checksum precede each vector. */
const ROW_HEAD_BYTES = KEY_CHARS + 8;

export const textKey = (text: string): string => digest(text, KEY_CHARS);

function checksum(bytes: Uint8Array): number {
  let sum = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) sum = Math.imul(sum ^ (bytes[i] ?? 0), 0x01000193);
  return sum >>> 0;
}

/** One model's vectors as 8-bit integers, by the hash of their text, with a file that caches them. */
export class VectorTable {
  readonly #file: string;
  readonly #rows = new Map<string, number>();
  readonly #scales: number[] = [];
  #values = new Int8Array(0);
  #width = 0;

  /** Rows that are damaged or cut short are passed over, and embedded again when needed. */
  constructor(file: string) {
    this.#file = file;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const bytes = readIfPresent(file) ?? Buffer.alloc(0);
    const width = bytes.length < HEADER_BYTES ? 0 : bytes.readUInt32LE();
    let end = 0;
    for (
      let at = HEADER_BYTES, size = ROW_HEAD_BYTES + width;
      width > 0 && at + size <= bytes.length;
      at += size
    ) {
      if (bytes.readUInt32LE(at) !== checksum(bytes.subarray(at + 4, at + size))) continue;
      const values = new Int8Array(bytes.buffer, bytes.byteOffset + at + ROW_HEAD_BYTES, width);
      this.#hold(bytes.toString('latin1', at + 8, at + ROW_HEAD_BYTES), bytes.readFloatLE(at + 4), values);
      end = at + size;
    }
    if (end < bytes.length) truncateSync(file, end);
  }

  rowOf(key: string): number | undefined {
    return this.#rows.get(key);
  }

  add(entries: readonly (readonly [key: string, vector: Float32Array])[]): void {
    const fresh = this.#scales.length === 0;
    const rows = entries.map(([key, vector]) => {
      const scale = Math.fround(
        vector.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) / 127,
      );
      return this.#encode(
        key,
        this.#hold(
          key,
          scale,
          Int8Array.from(vector, (value) => Math.round(value / scale)),
        ),
      );
    });
    if (fresh) this.#rewrite(rows);
    else appendFileSync(this.#file, Buffer.concat(rows));
  }

  /** The cosine between a row and a vector of unit length. */
  similarity(row: number, query: Float32Array): number {
    const [values, width] = [this.#values, this.#width];
    let sum = 0;
    for (let i = 0, at = row * width; i < width; i++, at++) sum += (values[at] ?? 0) * (query[i] ?? 0);
    return sum * (this.#scales[row] ?? 0);
  }

  vector(row: number): Float32Array {
    const scale = this.#scales[row] ?? 0;
    return Float32Array.from(this.#slice(row), (value) => value * scale);
  }

  /** Erases every other row from the file. */
  keepOnly(rows: ReadonlySet<number>): void {
    for (const [key, row] of this.#rows) if (!rows.has(row)) this.#rows.delete(key);
    this.#rewrite([...this.#rows].map(([key, row]) => this.#encode(key, row)));
  }

  #slice(row: number): Int8Array {
    return this.#values.subarray(row * this.#width, (row + 1) * this.#width);
  }

  #hold(key: string, scale: number, values: Int8Array): number {
    this.#width ||= values.length;
    if (values.length !== this.#width)
      throw new Error(`The model returned ${values.length} dimensions after ${this.#width}.`);
    const row = this.#scales.push(scale) - 1;
    if ((row + 1) * this.#width > this.#values.length) {
      const larger = new Int8Array(Math.ceil(1.5 * row + 256) * this.#width);
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values.set(values, row * this.#width);
    this.#rows.set(key, row);
    return row;
  }

  #encode(key: string, row: number): Buffer {
    const bytes = Buffer.alloc(ROW_HEAD_BYTES + this.#width);
    bytes.writeFloatLE(this.#scales[row] ?? 0, 4);
    bytes.write(key, 8, 'latin1');
    bytes.set(this.#slice(row), ROW_HEAD_BYTES);
    bytes.writeUInt32LE(checksum(bytes.subarray(4)));
    return bytes;
  }

  #rewrite(rows: Buffer[]): void {
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32LE(this.#width);
    writeFileSync(`${this.#file}.new`, Buffer.concat([header, ...rows]), { mode: PRIVATE_MODE });
    renameSync(`${this.#file}.new`, this.#file);
  }
}
