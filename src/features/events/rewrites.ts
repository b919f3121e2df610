import { updateRecord } from '../../vault/write-record.js';
import type { Books } from './backlog.js';
import { newBatch } from './batch.js';
import type { Workshop } from './context.js';
import { EXTRACTIVE } from './performers.js';
import { type EventRecord, protectionOf } from './protection.js';
import { sourcesOf } from './tracks.js';

/** Whether the pipeline may write the Event's text anew. */
export const isRewritable = (books: Books, event: EventRecord): boolean =>
  event.status === 'active' && protectionOf(books, event) === undefined;

export const isExtractive = ({ fields }: EventRecord): boolean => fields.written_by === EXTRACTIVE;

/** Has the Writer write the Event again from its sources, in the next pass. */
export async function queueRewrite({ checkpoints }: Workshop, { id }: EventRecord): Promise<void> {
  const job = checkpoints.open(`rewrite ${id}`);
  if (job.batch) return;
  const events = [{ track: '', bases: [id], messages: [] }];
  await checkpoints.save({ ...job, rewrite: id, batch: { ...newBatch([]), uncurated: [], events } });
}

/** An Event that drew on a reply that was rejected afterwards is written again without it, or put away. */
export async function mendIfStale(shop: Workshop, event: EventRecord): Promise<void> {
  const { vault, ledger } = shop;
  const rejected = event.evidence.filter(({ id = '' }) => !vault.archive.get(id) && vault.archive.stored(id));
  const mine = (vault.settings.worker ?? ledger.authorOf(event.id)) === vault.device;
  if (rejected.length === 0 || !mine || !isRewritable(shop, event)) return;
  if (sourcesOf(shop, event).length > 0) await queueRewrite(shop, event);
  else if (rejected.length === event.evidence.length)
    await updateRecord(vault, event, { fields: { status: 'superseded' } });
}
