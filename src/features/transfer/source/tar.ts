import { appendFileSync, createReadStream } from 'node:fs';
import { join } from 'node:path';
import { Parser, type ReadEntry } from 'tar';
import { PRIVATE_MODE } from '../../../base/files.js';
import { randomName } from '../../../base/hash.js';
import {
  checkFileCount,
  ESCAPE_REFUSAL,
  entryPath,
  LINK_REFUSAL,
  type Source,
  type SourceFile,
} from './source.js';

/** Lists a tar. It has no index, so the entries' bytes are copied end to end into one file in `scratch`. */
export async function openTar(file: SourceFile, name: string, scratch: string): Promise<Source> {
  const source: Source = { name, kind: 'archive', files: [], refused: [], close: () => undefined };
  const heap = join(scratch, randomName());
  let length = 0;

  function take(entry: ReadEntry): void {
    const { path: where, type, size } = entry;
    const [path, start] = [entryPath(where), length];
    const plain = type === 'File' || type === 'OldFile' || type === 'ContiguousFile';
    if (!plain || !path) {
      if (type !== 'Directory') source.refused.push({ where, reason: plain ? ESCAPE_REFUSAL : LINK_REFUSAL });
      entry.resume();
      return;
    }
    length += size;
    entry.on('data', (chunk) => appendFileSync(heap, chunk, { mode: PRIVATE_MODE }));
    async function* bytes(): AsyncGenerator<Buffer> {
      if (size > 0) yield* createReadStream(heap, { start, end: start + size - 1 });
    }
    source.files.push({ path, size, bytes });
  }

  const parser = new Parser({ strict: true, onReadEntry: take });
  const failure = new Promise<unknown>((resolve) => parser.on('error', resolve).on('end', resolve));
  for await (const chunk of file.bytes()) {
    parser.write(chunk);
    checkFileCount(source.files.length + source.refused.length);
  }
  parser.end();
  const error = await failure;
  if (error) throw error;
  return source;
}
