import { createReadStream, createWriteStream, type Stats } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { KeepsakeError } from '../../../base/errors.js';
import { PRIVATE_MODE } from '../../../base/files.js';
import { randomName } from '../../../base/hash.js';

/** A file to read from, on the disk or inside an archive. */
export interface SourceFile {
  /** From the source's root, with `/`. It is a label, and never decides where anything is unpacked. */
  path: string;
  size: number;
  /** Where the person keeps it, unless it is inside an archive. */
  onDisk?: string | undefined;
  bytes(): AsyncIterable<Buffer>;
}

/** What was given to import, as a list of files. */
export interface Source {
  /** The name of the file or folder, without an archive's extension. */
  name: string;
  kind: 'file' | 'folder' | 'archive';
  files: SourceFile[];
  /** Entries that are not offered as files. */
  refused: { where: string; reason: string }[];
  close(): void;
}

export const MAX_FILES = 500_000;
export const MAX_UNPACKED_BYTES = 32 * 2 ** 30;
export const MAX_EXPANSION = 500;
/** Below this size no expansion is suspect. */
const HARMLESS_BYTES = 32 << 20;
export const LINK_REFUSAL = 'Links and special files are not followed.';
export const ESCAPE_REFUSAL = 'Its name points outside the archive.';

export function checkFileCount(count: number): void {
  if (count > MAX_FILES)
    throw new KeepsakeError('too_large', `It holds over ${MAX_FILES} files. Import a part at a time.`);
}

/** Returns a check to call with each size that an archive, or one inside it, is about to unpack. */
export function expansionLimit(packedBytes: number): (bytes: number) => void {
  let left = Math.min(MAX_UNPACKED_BYTES, Math.max(HARMLESS_BYTES, packedBytes * MAX_EXPANSION));
  return (bytes) => {
    left -= bytes;
    if (left >= 0) return;
    throw new KeepsakeError(
      'too_large',
      `The archive expands past the limit of ${MAX_EXPANSION} times its size, or ${MAX_UNPACKED_BYTES / 2 ** 30} GB. If you trust it, unpack it and import the folder.`,
    );
  };
}

/** An archive entry's name as a relative path, or `undefined` if it is absolute or climbs. */
export function entryPath(name: string): string | undefined {
  const parts = name.normalize('NFC').split(/[\\/]/);
  if (/^([\\/]|[a-z]:[\\/])/i.test(name) || parts.includes('..') || name.includes('\0')) return undefined;
  return parts.filter((part) => part !== '' && part !== '.').join('/');
}

/** What systems, editors and package managers leave in a folder. */
export const isLitter = (path: string): boolean =>
  /(^|\/)(\.git|\.keepsake|\.obsidian|\.trash|\.venv|node_modules|__MACOSX|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)(\/|$)/i.test(
    path,
  );

export function diskFile(file: string, path: string, { size }: Pick<Stats, 'size'>): SourceFile {
  return { path, size, onDisk: file, bytes: () => createReadStream(file, { highWaterMark: 256 << 10 }) };
}

/** Saves a stream as a private file in `scratch`, under a name of our own. */
export async function spool(
  bytes: AsyncIterable<Buffer>,
  scratch: string,
  name = randomName(),
): Promise<string> {
  const file = join(scratch, name);
  await pipeline(bytes, createWriteStream(file, { mode: PRIVATE_MODE }));
  return file;
}

/** At least `count` bytes from the start, or all of a shorter file. */
export async function headOf(file: SourceFile, count: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of file.bytes()) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= count) break;
  }
  return Buffer.concat(chunks);
}

export function wholeFile(file: SourceFile, maxBytes: number): Promise<Buffer> {
  if (file.size > maxBytes) throw new RangeError(`The file is over ${maxBytes >> 20} MB.`);
  return headOf(file, maxBytes + 1);
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
/** With its closing slash, or empty at the root. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
export const bareName = (path: string): string => nameOf(path).replace(/(?<=.)(\.tar)?\.\w{1,8}$/i, '');
