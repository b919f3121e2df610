import { updateRecord } from '../../vault/write-record.js';
import type { LedgerContext } from './backlog.js';
import { newBatch } from './batch.js';
import type { EventContext } from './context.js';
import { EXTRACTIVE } from './performers.js';
import { type EventRecord, protectionOf } from './protection.js';
import { sourcesOf } from './tracks.js';

/** Whether the pipeline may write the Event's text anew. */
export const isRewritable = (context: LedgerContext, event: EventRecord): boolean =>
  event.status === 'active' && protectionOf(context, event) === undefined;

export const isExtractive = ({ fields }: EventRecord): boolean => fields.written_by === EXTRACTIVE;

/** Has the Writer write the Event again from its sources, in the next pass. */
export async function queueRewrite({ checkpoints }: EventContext, { id }: EventRecord): Promise<void> {
  const job = checkpoints.open(`rewrite ${id}`);
  if (job.batch) return;
  const events = [{ track: '', bases: [id], messages: [] }];
  await checkpoints.save({ ...job, rewrite: id, batch: { ...newBatch([]), uncurated: [], events } });
}

/** An Event that drew on a reply that was rejected afterwards is written again without it, or put away. */
export async function mendIfStale(context: EventContext, event: EventRecord): Promise<void> {
  const { view, ledger } = context;
  const rejected = event.evidence.filter(({ id = '' }) => !view.message(id) && view.storedMessage(id));
  const mine = (view.settings.worker ?? ledger.authorOf(event.id)) === view.device;
  if (rejected.length === 0 || !mine || !isRewritable(context, event)) return;
  if (sourcesOf(context, event).length > 0) await queueRewrite(context, event);
  else if (rejected.length === event.evidence.length)
    await updateRecord(view.vault, event, { fields: { status: 'superseded' } });
}
