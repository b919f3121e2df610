import { readSync } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { pacer } from '../base/pacing.js';

// A file of frames, each after its length and a checksum. A checksum covers a key and every frame so far, so a
// frame that is damaged, out of place or written under another key is never handed out. Between the frames that
// are loaded lie bulk frames: these are only checked, and what they hold is read by its offset when it is wanted.

const HEAD_BYTES = 8;
const BULK_FLAG = 2 ** 31;
const BULK_BYTES = 1 << 19;

/** Node's `crc32` starts again from 0 when it is given an empty array. */
const continued = (sum: number, bytes: Uint8Array): number => (bytes.length > 0 ? crc32(bytes, sum) : sum);

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** Each call must have ended before the next is made. */
export class FrameWriter {
  readonly #file: FileHandle;
  readonly #signal: AbortSignal | undefined;
  readonly #pace = pacer();
  #sum: number;
  #written = 0;
  #bulk = Buffer.alloc(2 * BULK_BYTES);
  #bulkBytes = 0;

  constructor(file: FileHandle, key: string, signal?: AbortSignal) {
    this.#file = file;
    this.#sum = crc32(key);
    this.#signal = signal;
  }

  /** Copies the bytes into a bulk frame. Returns the offset that they will have in the file. */
  store(part: ArrayBufferView): number {
    const [at, end] = [this.#bulkBytes, this.#bulkBytes + part.byteLength];
    if (end > this.#bulk.length) this.#bulk = Buffer.concat([this.#bulk], end + BULK_BYTES);
    this.#bulk.set(bytesOf(part), at);
    this.#bulkBytes = end;
    return this.#written + HEAD_BYTES + at;
  }

  /** To be awaited between stores: it writes what has gathered, and lets requests through. */
  drain(): Promise<void> {
    return this.#bulkBytes >= BULK_BYTES ? this.#writeBulk() : this.#pace();
  }

  /** It follows all that has been stored, so it may name any of that. */
  async frame(part: ArrayBufferView): Promise<void> {
    if (this.#bulkBytes > 0) await this.#writeBulk();
    await this.#write(bytesOf(part), 0);
  }

  async #writeBulk(): Promise<void> {
    await this.#write(this.#bulk.subarray(0, this.#bulkBytes), BULK_FLAG);
    this.#bulkBytes = 0;
  }

  async #write(bytes: Uint8Array, flag: number): Promise<void> {
    this.#signal?.throwIfAborted();
    const head = Buffer.alloc(HEAD_BYTES);
    this.#sum = continued(this.#sum, bytes);
    head.writeUInt32LE(flag + bytes.length);
    head.writeUInt32LE(this.#sum, 4);
    const { bytesWritten } = await this.#file.writev([head, bytes]);
    if (bytesWritten < HEAD_BYTES + bytes.length) throw new Error('The disk is full.');
    this.#written += bytesWritten;
  }
}

/** Gives the next frame that is not bulk, and throws when there is no sound one. The next call overwrites it. */
export type NextFrame = () => Promise<Uint8Array>;

export function frameReader({ fd, size }: { fd: number; size: number }, key: string): NextFrame {
  const [head, scratch, pace] = [Buffer.alloc(HEAD_BYTES), new Uint8Array(BULK_BYTES / 2), pacer()];
  let [sum, at, room] = [crc32(key), 0, new Uint8Array(0)];
  // Most frames are small, and handing each to a thread would take longer than reading it.
  function read<T extends Uint8Array>(bytes: T): T {
    if (readSync(fd, bytes, 0, bytes.length, at) < bytes.length) throw new Error('The file is cut short.');
    at += bytes.length;
    return bytes;
  }
  return async () => {
    for (;;) {
      await pace();
      const flagged = read(head).readUInt32LE();
      const end = at + (flagged % BULK_FLAG);
      if (end > size) throw new Error('The file is cut short.');
      if (flagged < BULK_FLAG && flagged > room.length) room = new Uint8Array(2 * flagged);
      const frame = flagged < BULK_FLAG ? room.subarray(0, flagged) : undefined;
      while (at < end) sum = continued(sum, read(frame ?? scratch.subarray(0, end - at)));
      if (sum !== head.readUInt32LE(4)) throw new Error('A checksum does not match.');
      if (frame) return frame;
    }
  };
}
