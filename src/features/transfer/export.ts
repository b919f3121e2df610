import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import type { View } from '../../access/view.js';
import type { Progress } from '../../base/activities.js';
import { isMissing, KeepsakeError } from '../../base/errors.js';
import { makeFolder, PRIVATE_MODE, renamePatiently } from '../../base/files.js';
import { randomName } from '../../base/hash.js';
import { canonicalPath } from '../../base/places.js';
import { redactedFile } from '../../sync/secrets.js';
import { decodeText, encodeText } from '../../vault/encoding.js';
import { sealLetter } from '../../vault/envelope.js';
import { isIgnored } from '../../vault/paths.js';
import { MAX_FILE_BYTES, readContent } from '../../vault/read-file.js';
import { envelopeOf, isKind } from '../../vault/record.js';
import { patchRecord } from '../../vault/record-text.js';

/** A diary file that was given a future `unlock_at` by hand leaves the vault sealed. Any other keeps its bytes. */
export function sealedCopy(view: View, path: string, bytes: Buffer): Buffer {
  if (view.at(path)?.unlockAt === undefined) return bytes;
  const record = readContent(path, bytes, view.vault.shared.rules).record?.record;
  if (!record?.unlockAt || !isKind(record, 'diary') || envelopeOf(record) || !view.isSealed(record))
    return bytes;
  const sealed = sealLetter({ unlock_at: record.unlockAt, title: record.title, body: record.body });
  const decoded = decodeText(bytes);
  return encodeText({ ...decoded, text: patchRecord(decoded.text, { title: undefined, sealed }, '') });
}

export const exportReport = z.object({
  path: z.string(),
  bytes: z.number(),
  files: z.number(),
  records: z.number(),
  messages: z.number(),
  redacted: z.array(z.string()).describe('Files from whose copy a secret was filtered'),
  left_out: z.array(z.object({ path: z.string(), reason: z.string() })),
});

export type ExportReport = z.output<typeof exportReport>;
type Contents = Omit<ExportReport, 'path' | 'bytes'>;

const MAX_SEARCHED_BYTES = 8 * MAX_FILE_BYTES;
const PACKED = /\.(png|jpe?g|gif|webp|avif|heic|pdf|zip|gz|mp[34]|m4a|mov|ogg|webm)$/i;

/** Dot-folders stay behind: they hold git's credentials and the keys of editors' plugins. */
export const isExported = (path: string): boolean => !isIgnored(path.replace(/^templates(?=\/|$)/i, 'kept'));

async function* filesBelow(root: string, folder: string, contents: Contents): AsyncGenerator<string> {
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    const path = folder + entry.name;
    if (!isExported(path)) continue;
    if (/[\\\ufffd]|^[a-z]:/i.test(path))
      contents.left_out.push({ path, reason: 'A zip cannot hold this name.' });
    else if (entry.isDirectory()) yield* filesBelow(root, `${path}/`, contents);
    else if (entry.isFile()) yield path;
    else contents.left_out.push({ path, reason: 'Symbolic links are not followed.' });
  }
}

async function contentOf(view: View, path: string, contents: Contents): Promise<Readable> {
  const file = join(view.vault.root, path);
  try {
    if ((await stat(file)).size > MAX_SEARCHED_BYTES) return createReadStream(file);
    const stored = await readFile(file);
    const bytes = redactedFile(view.vault, path, stored);
    if (bytes !== stored) contents.redacted.push(path);
    return Readable.from([sealedCopy(view, path, bytes)]);
  } catch (error) {
    // It was removed since it was listed, and an empty file is no record.
    if (isMissing(error)) return Readable.from([]);
    throw error;
  }
}

/** The whole vault as a zip, one file in memory at a time. `contents` is complete when the stream ends. */
export async function zipVault(
  view: View,
  progress: Progress,
): Promise<{ zip: Readable; contents: Contents }> {
  const { ZipFile } = await import('yazl');
  await view.vault.reader.scan();
  const contents: Contents = {
    files: 0,
    records: view.totals.records,
    messages: view.totals.messages,
    redacted: [],
    left_out: [],
  };
  const paths: string[] = [];
  for await (const path of filesBelow(view.vault.root, '', contents)) paths.push(path);
  const [packer, zip] = [new ZipFile(), new PassThrough()];
  packer.on('error', (error) => zip.destroy(error)).outputStream.pipe(zip);
  for (const path of paths.sort())
    packer.addReadStreamLazy(path, { compress: !PACKED.test(path) }, (give) => {
      progress.update(++contents.files, paths.length);
      contentOf(view, path, contents).then(
        (content) =>
          give(
            null,
            content.on('error', (error) => zip.destroy(error)),
          ),
        (error) => zip.destroy(error),
      );
    });
  packer.end();
  return { zip, contents };
}

export const exportName = (view: View): string => `keepsake-${view.today()}.zip`;

/** Writes the zip to a file, or into a folder. It appears whole or not at all. */
export async function exportVault(
  view: View,
  given: string,
  overwrite: boolean,
  progress: Progress,
): Promise<ExportReport> {
  const isFolder =
    /[\\/]$/.test(given) || statSync(canonicalPath(given), { throwIfNoEntry: false })?.isDirectory();
  const path = canonicalPath(isFolder ? join(given, exportName(view)) : given);
  if (path.startsWith(view.vault.root + sep))
    throw new KeepsakeError(
      'invalid',
      `${path} is inside the vault, where it would be synced. Choose another folder.`,
    );
  if (!overwrite && statSync(path, { throwIfNoEntry: false }))
    throw new KeepsakeError('conflict', `${path} exists already. Choose another name, or add --force.`);
  await makeFolder(dirname(path));
  const temporary = `${path}.${randomName(6)}.part`;
  try {
    const { zip, contents } = await zipVault(view, progress);
    await pipeline(zip, createWriteStream(temporary, { mode: PRIVATE_MODE, flush: true }));
    await renamePatiently(temporary, path);
    return { path, bytes: statSync(path).size, ...contents };
  } finally {
    await rm(temporary, { force: true });
  }
}
