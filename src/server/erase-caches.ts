import type { Services } from '../operations/services.js';

/** Erases what this machine keeps of forgotten things outside the vault. Every cache that can hold a text belongs here. */
export async function eraseCaches(
  { index, indexSnapshot, recall, receipts, events, windows }: Services,
  ids: ReadonlySet<string>,
): Promise<void> {
  // A trace holds the words of a message without its id, so none can be told to be harmless.
  recall.traces.erase(() => true);
  recall.marks.erase(({ id }) => ids.has(id));
  receipts.journal.erase(({ output }) =>
    [...JSON.stringify(output ?? '').matchAll(/"([^"]+)"/g)].some(([, text = '']) => ids.has(text)),
  );
  await events.shop.checkpoints.erase(ids);
  await windows.sweep();
  await indexSnapshot.discard();
  await index.pruneVectors();
}
