import { messageOf } from '../../base/errors.js';
import { redactFields } from '../../vault/redaction/fields.js';
import { createRedactor } from '../../vault/redaction/redactor.js';
import { type Found, leftOut, type Reading, skipped } from './found.js';
import { type Preparing, prepareChat, secretsIn } from './prepare-chat.js';
import type { Batch, Prepared, ReadingOrder } from './prepared.js';
import { planReading, readPart } from './read-source.js';
import { openSource } from './source/open-source.js';
import { type SourceFile, wholeFile } from './source/source.js';

const BATCH_ITEMS = 32;
const MAX_RESTORED_BYTES = 256 << 20;

async function* prepare(found: Found, preparing: Preparing): AsyncGenerator<Prepared> {
  const { redactor, order } = preparing;
  if (found.type === 'chat') yield* prepareChat(found, preparing);
  else if (found.type === 'record') {
    const fields = JSON.stringify(redactFields({ title: found.title, ...found.fields }, redactor));
    const inFields = [...fields.matchAll(/\[Filtered:([^\]]+)\]/g)].map(([, label = '']) => label);
    const secrets = secretsIn(found.body, redactor);
    yield { ...found, secrets: secrets.length > 0 ? secrets : inFields };
  } else if (found.type !== 'file') yield found;
  else if (!found.restored && !order.attachments) yield leftOut('attachments');
  else {
    const { path, restored, content } = found;
    yield { type: 'file', path, restored, bytes: await wholeFile(content, MAX_RESTORED_BYTES) };
  }
}

/** Counts how far a file has been read. */
function metered(file: SourceFile, positions: Map<SourceFile, number>): SourceFile {
  const counted: SourceFile = {
    ...file,
    async *bytes() {
      let position = 0;
      for await (const chunk of file.bytes()) {
        position += chunk.length;
        positions.set(counted, position);
        yield chunk;
      }
    },
  };
  return counted;
}

const carriesBytes = (item: Prepared): boolean =>
  item.type === 'file' ||
  (item.type === 'record' && item.content !== undefined) ||
  (item.type === 'chat' && item.messages.some(({ attachments }) => attachments?.some(({ bytes }) => bytes)));

/** Reads a source from end to end. It holds one conversation at a time, and reads on only when asked to. */
export async function* readBatches(order: ReadingOrder): AsyncGenerator<Batch> {
  const opened = await openSource(order.path, order.scratch);
  try {
    const positions = new Map<SourceFile, number>();
    const source = { ...opened, files: opened.files.map((file) => metered(file, positions)) };
    const reading: Reading = { ...order, source };
    const { parts, remarks } = await planReading(reading);
    const sum = (files: SourceFile[], count: (file: SourceFile) => number): number =>
      files.reduce((total, file) => total + count(file), 0);
    const totalBytes = sum(
      parts.flatMap(({ files }) => files),
      ({ size }) => size,
    );
    const redactor = createRedactor(order.redaction);
    let items: Prepared[] = [
      { type: 'formats', names: [...new Set(parts.map(({ format }) => format))] },
      ...remarks,
    ];
    let finishedBytes = 0;
    for (const part of parts) {
      const preparing = { order, redactor, occurrences: new Map<string, number>() };
      const own = new Set(part.files);
      positions.clear();
      for await (const found of readPart(part, reading)) {
        try {
          for await (const item of prepare(found, preparing)) {
            if (item.type === 'left_out' && item.count === 0) continue;
            if (items.push(item) < BATCH_ITEMS && !carriesBytes(item)) continue;
            const read = [...positions.keys()].filter((file) => own.has(file));
            yield {
              items,
              doneBytes: finishedBytes + sum(read, (file) => positions.get(file) ?? 0),
              totalBytes,
            };
            items = [];
            for (const file of read.filter((each) => positions.get(each) === each.size)) {
              finishedBytes += file.size;
              own.delete(file);
              positions.delete(file);
            }
          }
        } catch (error) {
          const where =
            found.type === 'chat' ? found.conversation : found.type === 'file' ? found.path : part.path;
          items.push(skipped(where, messageOf(error)));
        }
      }
      finishedBytes += sum([...own], ({ size }) => size);
    }
    yield { items, doneBytes: totalBytes, totalBytes };
  } finally {
    opened.close();
  }
}
