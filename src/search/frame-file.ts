import { readvSync } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { pacer } from '../base/pacing.js';

// A file of frames, each after its length and a checksum. A checksum covers a key and every frame so far, so a
// frame that is damaged, out of place or written under another key is never handed out.

const HEAD_BYTES = 8;

/** Node's `crc32` starts again from 0 when it is given an empty array. */
const continued = (sum: number, bytes: Uint8Array): number => (bytes.length > 0 ? crc32(bytes, sum) : sum);

export function frameWriter(file: FileHandle, key: string): (frame: ArrayBufferView) => Promise<void> {
  let sum = crc32(key);
  return async ({ buffer, byteOffset, byteLength }) => {
    const [head, bytes] = [Buffer.alloc(HEAD_BYTES), new Uint8Array(buffer, byteOffset, byteLength)];
    sum = continued(sum, bytes);
    head.writeUInt32LE(byteLength);
    head.writeUInt32LE(sum, 4);
    const { bytesWritten } = await file.writev([head, bytes]);
    if (bytesWritten < HEAD_BYTES + byteLength) throw new Error('The disk is full.');
  };
}

/** Returns a function that gives the next frame, and throws when there is no sound one. */
export async function frameReader(file: FileHandle, key: string): Promise<() => Promise<ArrayBuffer>> {
  const head = Buffer.alloc(HEAD_BYTES);
  let [sum, left] = [crc32(key), (await file.stat()).size];
  await file.read(head);
  const pace = pacer();
  return async () => {
    await pace();
    const [length, expected] = [head.readUInt32LE(), head.readUInt32LE(4)];
    left -= HEAD_BYTES + length;
    if (left < 0) throw new Error('The file is cut short.');
    const bytes = new Uint8Array(length);
    // Most frames are small, and handing each to a thread would take longer than reading it.
    readvSync(file.fd, [bytes, head]);
    sum = continued(sum, bytes);
    if (sum !== expected) throw new Error('A checksum does not match.');
    return bytes.buffer;
  };
}
