import { titleHash } from '../../vault/automatic-title.js';
import { timeAt } from '../../vault/dates.js';
import { messageLink } from '../../vault/links.js';
import { cleanBody } from '../../vault/record-text.js';
import { updateRecord } from '../../vault/write-record.js';
import type { LedgerContext } from './backlog.js';
import { newBatch } from './batch.js';
import type { EventContext } from './context.js';
import { writeFromSentences } from './extractive/write.js';
import { linesOf } from './lines.js';
import { EXTRACTIVE } from './performers.js';
import { type EventRecord, protectionOf, textHash } from './protection.js';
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

/** Writes the Event again at once, from the sentences of those of its sources that are not forgotten. */
export async function rewriteWithout(context: LedgerContext, event: EventRecord): Promise<EventRecord> {
  const { view, ledger } = context;
  const evidence = event.evidence
    .map(({ id = '', path = '' }) => ({ id, path }))
    .filter(({ id }) => !view.vault.forgotten.has(id));
  const written = writeFromSentences(linesOf(view, sourcesOf(context, event)));
  const [title, body] = [
    view.redactor.redact(written.title).trim(),
    cleanBody(view.redactor.redact(written.body)),
  ];
  const date = written.date ?? event.date;
  const text_hash = textHash({ title, body, date, cues: [], evidence });
  const until = timeAt(ledger.untilOf(event.id), view.settings.time_zone);
  await ledger.append([{ did: 'write', event: event.id, text_hash, until, messages: [] }]);
  const stale = {
    unverified: undefined,
    scene_draft: undefined,
    entities: undefined,
    entities_from: undefined,
  };
  const fields = {
    ...stale,
    title,
    title_hash: titleHash(title, body),
    date,
    written_by: EXTRACTIVE,
    evidence: evidence.map(messageLink),
  };
  return updateRecord(view.vault, event, { fields, body }, event.rev);
}
