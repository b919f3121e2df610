import { setImmediate } from 'node:timers/promises';
import type { Progress } from '../../base/activities.js';
import { KeepsakeError } from '../../base/errors.js';
import { MAIN_SPACE } from '../../vault/record.js';
import type { ConversationHead } from '../../vault/transcript/message.js';
import { skipped } from './found.js';
import type { Prepared, ReadingOrder } from './prepared.js';
import { batchesOf } from './reader-thread.js';
import { ChatWriter } from './write/chat-writer.js';
import type { Destination } from './write/destination.js';
import { FileWriter } from './write/file-writer.js';
import { RecordWriter } from './write/record-writer.js';
import { relationWriter } from './write/relation-writer.js';

/** Enough to hide the wait for the disk. More would finish together, and hold up requests. */
const WRITES_AT_ONCE = 3;
/** Failures that concern one item. Any other, such as a full disk, ends the import. */
const ITEM_FAULTS = new Set(['invalid', 'too_large', 'conflict', 'forbidden']);

function labelOf(item: Prepared): string {
  if (item.type === 'chat') return item.head.title ?? item.head.conversation;
  if (item.type === 'record') return item.path ?? `${item.kind} ${item.sourceId}`;
  if (item.type === 'relation') return `relation ${item.from.sourceId} → ${item.to.sourceId}`;
  return item.type === 'file' ? item.path : '';
}

/**
 * Reads a source into the vault, and returns its conversations. Ids derive from the source, so whatever is
 * there already is passed over: running it again after a kill or with a newer export adds only the rest.
 */
export async function runImport(
  order: ReadingOrder,
  to: Destination,
  progress: Progress,
  signal: AbortSignal,
): Promise<ConversationHead[]> {
  const { tally } = to;
  const [chats, records] = [new ChatWriter(to), new RecordWriter(to)];
  const files = new FileWriter(to, order.notesAs);
  const relations = relationWriter(to, records);
  const writes = new Set<Promise<void>>();
  const failures: unknown[] = [];

  function failed(item: Prepared, error: unknown): void {
    const tooLong = error instanceof Error && error.message.startsWith('ENAMETOOLONG');
    if (tooLong) tally.remark(skipped(labelOf(item), 'Its name is too long for this disk.'));
    else if (error instanceof KeepsakeError && ITEM_FAULTS.has(error.code))
      tally.remark(skipped(labelOf(item), error.message));
    else failures.push(error);
  }

  function inBackground(item: Prepared, work: Promise<unknown> | undefined): void {
    if (!work) return;
    const done: Promise<void> = work
      .catch((error) => {
        if (item.type === 'record' || item.type === 'relation') tally.report.records_added--;
        failed(item, error);
      })
      .then(() => void writes.delete(done));
    writes.add(done);
  }

  async function take(item: Prepared): Promise<void> {
    if (item.type === 'formats') tally.report.format = item.names.join(', ');
    else if (item.type === 'chat') inBackground(item, chats.take(item));
    else if (item.type === 'record' || item.type === 'relation' || item.type === 'file') {
      // What it links to must be there first, as must the facts that may have replaced a fact.
      if (item.type === 'relation' || (item.type === 'record' && (item.links || item.kind === 'fact')))
        await Promise.all(writes);
      const write = await (item.type === 'relation'
        ? relations(item)
        : item.type === 'file'
          ? files.take(item)
          : records.take(item));
      if (to.write) inBackground(item, write?.());
    } else tally.remark(item);
  }

  try {
    for await (const { items, doneBytes, totalBytes } of batchesOf(order, signal)) {
      if (to.space !== MAIN_SPACE && items.some((item) => item.type === 'file' && item.restored))
        throw new KeepsakeError(
          'invalid',
          "A vault's records keep their own spaces. Import it without a space.",
        );
      for (const item of items) {
        await take(item).catch((error) => failed(item, error));
        while (writes.size >= WRITES_AT_ONCE) await Promise.race(writes);
        await setImmediate();
        signal.throwIfAborted();
        if (failures.length > 0) throw failures[0];
      }
      progress.update(doneBytes, totalBytes);
    }
  } finally {
    await Promise.all(writes);
  }
  if (failures.length > 0) throw failures[0];
  return [...chats.conversations.values(), ...files.conversations.values()];
}
