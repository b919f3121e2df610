import { deserialize, serialize } from 'node:v8';
import type { SeenFile } from '../vault/reader.js';
import type { VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';

export type Item = VaultRecord | Message;

/** What was read from some files, and the number that each of their items has in the saved keywords. */
export interface SavedFiles {
  files: SeenFile[];
  numbers: Map<Item, number>;
}

export function encodeFiles(files: readonly SeenFile[], numberOf: (item: Item) => number): Buffer {
  const numbers = new Map<Item, number>();
  const plain = files.map(({ path, stamp, rev, size, content }): SeenFile => {
    for (const item of content.record ? [content.record.record] : (content.transcript?.messages ?? []))
      numbers.set(item, numberOf(item));
    return { path, stamp, rev, size, content };
  });
  return serialize({ files: plain, numbers } satisfies SavedFiles);
}

/** The bytes are trusted: this very build wrote them, as their checksum has shown. */
export function decodeFiles(bytes: ArrayBuffer): SavedFiles {
  return deserialize(Buffer.from(bytes));
}
