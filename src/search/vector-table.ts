import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { open, truncate } from 'node:fs/promises';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { PRIVATE_MODE, renamePatiently } from '../base/files.js';
import { digest } from '../base/hash.js';
import { forEachPaced } from '../base/pacing.js';
import { Dictionary } from './dictionary.js';
import { grown } from './typed-arrays.js';
import { packed, packedBytes, VectorRows } from './vector-rows.js';

const KEY_CHARS = 16;
/** The file starts with the vectors' width. */
const HEADER_BYTES = 4;
/** A checksum, a scale and a key precede each vector. */
const ROW_HEAD_BYTES = KEY_CHARS + 8;
const BYTES_A_STEP = 1 << 20;

export const textKey = (text: string): string => digest(text, KEY_CHARS);

/**
 * One model's vectors, by the hash of their text, with a file that caches them. `load`, `add` and `keepOnly`
 * must not overlap.
 */
export class VectorTable {
  /** `undefined` until the first vector has told the width. */
  rows: VectorRows | undefined;
  readonly #file: string;
  /** A key's number is its row. */
  readonly #keys = new Dictionary();
  #held = new Uint8Array(0);

  constructor(file: string) {
    this.#file = file;
  }

  /** Rows that are damaged or cut short are passed over, and embedded again when needed. */
  async load(): Promise<void> {
    if (!existsSync(this.#file)) return;
    const file = await open(this.#file);
    let end = 0;
    try {
      const { size: fileBytes } = await file.stat();
      const width = (await file.read(Buffer.alloc(HEADER_BYTES))).buffer.readUInt32LE();
      const size = ROW_HEAD_BYTES + packedBytes(width);
      const bytes = Buffer.alloc(width === 0 || size > fileBytes ? 0 : size * Math.ceil(BYTES_A_STEP / size));
      for (let from = HEADER_BYTES; bytes.length > 0 && from < fileBytes; from += bytes.length) {
        const { bytesRead } = await file.read(bytes, 0, bytes.length, from);
        for (let at = 0; at + size <= bytesRead; at += size) {
          if (bytes.readUInt32LE(at) !== crc32(bytes.subarray(at + 4, at + size))) continue;
          const values = new Int8Array(
            bytes.buffer,
            bytes.byteOffset + at + ROW_HEAD_BYTES,
            packedBytes(width),
          );
          this.#hold(
            width,
            bytes.toString('latin1', at + 8, at + ROW_HEAD_BYTES),
            bytes.readFloatLE(at + 4),
            values,
          );
          end = from + at + size;
        }
      }
      if (end < fileBytes) await truncate(this.#file, end);
    } finally {
      await file.close();
    }
  }

  rowOf(key: string): number | undefined {
    const row = this.#keys.numberOf(key);
    return row !== -1 && this.#held[row] ? row : undefined;
  }

  add(entries: readonly (readonly [key: string, vector: Float32Array])[]): void {
    const fresh = !this.rows || !existsSync(this.#file);
    const encoded = entries.map(([key, vector]) => {
      const { scale, bytes } = packed(vector);
      return this.#encode(this.#hold(vector.length, key, scale, bytes));
    });
    if (fresh) {
      mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
      writeFileSync(this.#file, this.#header(), { mode: PRIVATE_MODE });
    }
    appendFileSync(this.#file, Buffer.concat(encoded));
  }

  /** Erases every other row, also from the file. */
  async keepOnly(lists: readonly Uint32Array[]): Promise<void> {
    const held = new Uint8Array(this.#held.length);
    for (const rows of lists) for (const row of rows) held[row] = 1;
    this.#held = held;
    if (!existsSync(this.#file)) return;
    const temporary = `${this.#file}.new`;
    writeFileSync(temporary, this.#header(), { mode: PRIVATE_MODE });
    const waiting: Buffer[] = [];
    await forEachPaced(held.keys(), (row) => {
      if (held[row]) waiting.push(this.#encode(row));
      if (waiting.length === 1000 || row === held.length - 1)
        appendFileSync(temporary, Buffer.concat(waiting.splice(0)));
    });
    await renamePatiently(temporary, this.#file);
  }

  #hold(width: number, key: string, scale: number, values: Int8Array): number {
    this.rows ??= new VectorRows(width);
    if (width !== this.rows.width)
      throw new Error(`The model returned ${width} dimensions after ${this.rows.width}.`);
    const row = this.#keys.add(key);
    this.rows.set(row, scale, values);
    this.#held = grown(this.#held, row + 1, Uint8Array);
    this.#held[row] = 1;
    return row;
  }

  #header(): Buffer {
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32LE(this.rows?.width ?? 0);
    return header;
  }

  #encode(row: number): Buffer {
    const values = this.rows?.bytes(row) ?? [];
    const bytes = Buffer.allocUnsafe(ROW_HEAD_BYTES + values.length);
    bytes.writeFloatLE(this.rows?.scale(row) ?? 0, 4);
    bytes.write(this.#keys.textOf(row), 8, 'latin1');
    bytes.set(values, ROW_HEAD_BYTES);
    bytes.writeUInt32LE(crc32(bytes.subarray(4)));
    return bytes;
  }
}
