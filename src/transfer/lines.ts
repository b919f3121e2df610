import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import iconv from 'iconv-lite';
import { detectEncoding, type Encoding } from '../vault/encoding.js';

const SNIFF_BYTES = 1 << 20;

/** Judges by the first stretch that is not plain ASCII, cut back to a whole character. */
async function encodingOf(file: string): Promise<Encoding> {
  const handle = await open(file);
  try {
    for (;;) {
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(SNIFF_BYTES), 0, SNIFF_BYTES);
      const bytes = buffer.subarray(0, bytesRead);
      if (bytesRead < SNIFF_BYTES || bytes.includes(0)) return detectEncoding(bytes);
      const whole = bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x30) + 1);
      if (bytes.some((byte) => byte > 0x7f)) return detectEncoding(whole);
    }
  } finally {
    await handle.close();
  }
}

/** A text file's lines with their numbers, in whatever encoding and line ends it was saved. */
export async function* numberedLines(file: string): AsyncGenerator<[number, string]> {
  const decoder = iconv.decodeStream(await encodingOf(file));
  const source = createReadStream(file).on('error', (error) => decoder.emit('error', error));
  let number = 0;
  try {
    for await (const line of createInterface({
      input: source.pipe(decoder),
      crlfDelay: Number.POSITIVE_INFINITY,
    }))
      yield [++number, line];
  } finally {
    source.destroy();
  }
}
