import type { WordStore, Words } from '../vault/transcript/message.js';
import type { FrameWriter } from './frame-file.js';
import type { HeldFile } from './held-file.js';

// A message's words are two 32-bit numbers and a string, which is its source id and then its text. The first number
// is the string's bytes, doubled, plus one if it is UTF-16; the second is the id's length plus one, or 0.

const HEAD_BYTES = 8;

/** Returns their offset. UTF-8 would not do: it loses a lone surrogate, and is slow to decode. */
export function storeWords(writer: FrameWriter, { text, sourceId }: Words): number {
  const joined = (sourceId ?? '') + text;
  const wide = /[^\0-\xff]/.test(joined);
  const bytes = Buffer.allocUnsafe(HEAD_BYTES + joined.length * (wide ? 2 : 1));
  bytes.writeUInt32LE(2 * bytes.write(joined, HEAD_BYTES, wide ? 'utf16le' : 'latin1') + Number(wide));
  bytes.writeUInt32LE(sourceId === undefined ? 0 : sourceId.length + 1, 4);
  return writer.store(bytes);
}

export class SavedWords implements WordStore {
  readonly #file: HeldFile;
  #last: [offset: number, Words] | undefined;

  constructor(file: HeldFile) {
    this.#file = file;
  }

  get isReadable(): boolean {
    return this.#file.isReadable;
  }

  wordsAt(offset: number): Words {
    if (this.#last?.[0] === offset) return this.#last[1];
    const head = this.#file.bytesAt(offset, HEAD_BYTES);
    const [size, idChars] = [head.readUInt32LE(), head.readUInt32LE(4) - 1];
    const joined = this.#file
      .bytesAt(offset + HEAD_BYTES, size >>> 1)
      .toString(size & 1 ? 'utf16le' : 'latin1');
    const words =
      idChars === -1
        ? { text: joined, sourceId: undefined }
        : { text: joined.slice(idChars), sourceId: joined.slice(0, idChars) };
    this.#last = [offset, words];
    return words;
  }
}
