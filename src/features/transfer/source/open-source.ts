import { type Dirent, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { KeepsakeError, messageOf, systemCode } from '../../../base/errors.js';
import { compareText } from '../../../base/text.js';
import {
  bareName,
  checkFileCount,
  diskFile,
  expansionLimit,
  folderOf,
  headOf,
  isLitter,
  LINK_REFUSAL,
  type Source,
  type SourceFile,
  spool,
} from './source.js';

type Spend = (bytes: number) => void;

const TAR_HEADER_BYTES = 512;

export function packingOf(head: Buffer): 'zip' | 'gzip' | 'tar' | undefined {
  const start = head.toString('hex', 0, 4);
  if (start === '504b0304' || start === '504b0506') return 'zip';
  if (start.startsWith('1f8b08')) return 'gzip';
  return /^ustar(\0| {2}\0)/.test(head.toString('latin1', 257, 265)) ? 'tar' : undefined;
}

function listFolder(root: string, folder: string, source: Source): void {
  let entries: Dirent[] = [];
  try {
    entries = readdirSync(join(root, folder), { withFileTypes: true });
  } catch (error) {
    source.refused.push({ where: folder || source.name, reason: messageOf(error) });
  }
  for (const entry of entries) {
    const [path, file] = [folder + entry.name, join(root, folder, entry.name)];
    if (isLitter(path)) continue;
    const stats = entry.isFile() ? statSync(file, { throwIfNoEntry: false }) : undefined;
    if (entry.isDirectory()) listFolder(root, `${path}/`, source);
    else if (stats) checkFileCount(source.files.push(diskFile(file, path.normalize('NFC'), stats)));
    else
      source.refused.push({ where: path, reason: entry.isFile() ? 'The name is not UTF-8.' : LINK_REFUSAL });
  }
}

async function* unzipped(file: SourceFile, spend: Spend): AsyncGenerator<Buffer> {
  // A failure of either stream reaches the loop through the last one.
  for await (const chunk of pipeline(file.bytes(), createGunzip(), () => undefined)) {
    spend(chunk.length);
    yield chunk;
  }
}

async function openFile(file: SourceFile, scratch: string, spend: Spend, gzip = true): Promise<Source> {
  const name = bareName(file.path);
  const packing = packingOf(await headOf(file, TAR_HEADER_BYTES));
  if (packing === 'gzip' && gzip) {
    const plain = await spool(unzipped(file, spend), scratch);
    const inner = diskFile(plain, file.path.replace(/\.gz$/i, ''), statSync(plain));
    return openFile({ ...inner, onDisk: undefined }, scratch, spend, false);
  }
  if (packing !== 'zip' && packing !== 'tar')
    return { name, kind: 'file', files: [file], refused: [], close: () => undefined };
  if (packing === 'tar') return (await import('./tar.js')).openTar(file, name, scratch);
  return (await import('./zip.js')).openZip(file.onDisk ?? (await spool(file.bytes(), scratch)), name, spend);
}

/** OpenAI's privacy portal wraps the export in a second zip. Archives deeper than that stay closed. */
async function withInnerZips(source: Source, scratch: string, spend: Spend): Promise<Source> {
  const inner: Source[] = [];
  const files: SourceFile[][] = [];
  for (const file of source.files) {
    const wrapped = /(^|\/)conversations[^/]*\.zip$/i.test(file.path) && !isLitter(file.path);
    const opened = wrapped ? await openFile(file, scratch, spend) : undefined;
    if (opened) inner.push(opened);
    files.push(opened?.files.map((each) => ({ ...each, path: `${file.path}/${each.path}` })) ?? [file]);
  }
  const all = [source, ...inner];
  return {
    ...source,
    files: files.flat(),
    refused: all.flatMap(({ refused }) => refused),
    close() {
      for (const part of all) part.close();
    },
  };
}

/** An archive of one folder reads as that folder. */
function unwrapped(source: Source): Source {
  const [top = ''] = folderOf(source.files[0]?.path ?? '').split('/');
  if (source.kind !== 'archive' || !top || source.files.some(({ path }) => !path.startsWith(`${top}/`)))
    return source;
  const files = source.files.map((file) => ({ ...file, path: file.path.slice(top.length + 1) }));
  return { ...source, name: top, files };
}

/** Opens a file, folder, zip, tar or gzip. Whatever must be unpacked goes into `scratch`. */
export async function openSource(path: string, scratch: string): Promise<Source> {
  const stats = statSync(path);
  let source: Source = {
    name: basename(path),
    kind: 'folder',
    files: [],
    refused: [],
    close: () => undefined,
  };
  if (stats.isDirectory()) listFolder(path, '', source);
  else {
    const spend = expansionLimit(stats.size);
    try {
      source = await openFile(diskFile(path, basename(path), stats), scratch, spend);
      if (source.kind === 'archive') source = await withInnerZips(source, scratch, spend);
    } catch (error) {
      source.close();
      if (error instanceof KeepsakeError || /^E[A-Z]+$/.test(systemCode(error) ?? '')) throw error;
      throw new KeepsakeError(
        'invalid',
        `The archive is damaged or incomplete (${messageOf(error)}). Download it again.`,
      );
    }
  }
  const files = source.files.filter((file) => source.kind === 'file' || !isLitter(file.path));
  return unwrapped({ ...source, files: files.sort((a, b) => compareText(a.path, b.path)) });
}
