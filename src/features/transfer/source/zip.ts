import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import iconv from 'iconv-lite';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { checkFileCount, ESCAPE_REFUSAL, entryPath, LINK_REFUSAL, type Source } from './source.js';

const UNICODE_PATH_FIELD = 0x7075;
const [TYPE_BITS, SYMBOLIC_LINK] = [0o170000, 0o120000];

/** macOS writes UTF-8 names without saying so, and Chinese Windows writes GBK. */
function nameOfEntry({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  if (extraFields.some(({ id }) => id === UNICODE_PATH_FIELD))
    return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  return isUtf8(fileNameRaw) ? fileNameRaw.toString() : iconv.decode(fileNameRaw, 'gb18030');
}

/** yauzl holds an entry to its stated size, but leaves its checksum to us. */
async function* checkedBytes(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  let sum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    sum = crc32(chunk, sum);
    yield chunk;
  }
  if (sum !== entry.crc32) throw new RangeError('The zip is damaged here: the checksum does not match.');
}

/** Lists a zip. Its entries are read in place, and none is unpacked. */
export async function openZip(file: string, name: string, spend: (bytes: number) => void): Promise<Source> {
  const zip = await yauzl.openPromise(file, { autoClose: false, decodeStrings: false });
  const source: Source = { name, kind: 'archive', files: [], refused: [], close: () => zip.close() };
  try {
    checkFileCount(zip.entryCount);
    for await (const entry of zip.eachEntry()) {
      const where = nameOfEntry(entry);
      const path = entryPath(where);
      if (/[\\/]$/.test(where)) continue;
      spend(entry.uncompressedSize);
      if (!path) source.refused.push({ where, reason: ESCAPE_REFUSAL });
      else if (((entry.externalFileAttributes >>> 16) & TYPE_BITS) === SYMBOLIC_LINK)
        source.refused.push({ where, reason: LINK_REFUSAL });
      else if (!entry.canDecodeFileData())
        source.refused.push({ where, reason: 'It is encrypted, or packed in a rare way. Unpack it first.' });
      else source.files.push({ path, size: entry.uncompressedSize, bytes: () => checkedBytes(zip, entry) });
    }
    return source;
  } catch (error) {
    zip.close();
    throw error;
  }
}
