import { titleHash } from '../../vault/automatic-title.js';
import { timeAt } from '../../vault/dates.js';
import { derivedId } from '../../vault/ids.js';
import { messageLink, recordLink } from '../../vault/links.js';
import { cleanBody } from '../../vault/record-text.js';
import type { Message } from '../../vault/transcript/message.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';
import type { Batch, Checkpoint, Draft, PlannedEvent } from './checkpoints.js';
import type { EventContext } from './context.js';
import { type EventRecord, eventNamed, protectionOf, textHash } from './protection.js';
import type { Target } from './target.js';

/** The old sources and the new, each once. A rejected reply is let go; one that has not synced yet is not. */
function evidenceFor({ view }: EventContext, { bases }: Target, added: readonly Message[]) {
  const old = bases.flatMap(({ evidence }) => evidence).map(({ id = '', path = '' }) => ({ id, path }));
  const standing = old.filter(({ id }) => view.message(id) || !view.storedMessage(id));
  return [...new Map([...standing, ...added].map(({ id, path }) => [id, { id, path }])).values()];
}

/** The same on every attempt. Messages that a displaced Event let go must not get that Event's id again. */
function newEventId({ view, ledger }: EventContext, messages: readonly string[]): string {
  let id = derivedId('event', view.device, ...messages);
  while (ledger.hashesOf(id).size > 0) id = derivedId('event', id);
  return id;
}

/** A Track's file is written once, with its first Event, and is the person's from then on. */
async function trackLink(context: EventContext, batch: Batch, id: string, first: Message, date?: string) {
  const { subject = '', throughline = '' } = batch.tracks.find((track) => track.id === id) ?? {};
  const { space, project } = first.head;
  const draft = { kind: 'track', id, title: subject, body: throughline, space, project } as const;
  return recordLink(await createRecord(context.view.vault, { ...draft, fields: { date } }));
}

/**
 * Writes the batch's first Event with its evidence, in one file, and then its ledger entry. The intent is saved
 * first, so whenever the process dies, `completeSettlement` finds either nothing written or all that it needs.
 */
export async function settle(
  context: EventContext,
  job: Checkpoint,
  { batch, planned, draft, target }: { batch: Batch; planned: PlannedEvent; draft: Draft; target: Target },
): Promise<EventRecord> {
  const { view, ledger } = context;
  const added = planned.messages.flatMap((id) => view.message(id) ?? []);
  const [kept, ...merged] = target.bases;
  const evidence = evidenceFor(context, target, added);
  const title = view.redactor.redact(draft.title).trim();
  const body = cleanBody(view.redactor.redact(draft.body));
  const date = draft.date ?? kept?.date;
  const id = kept?.id ?? newEventId(context, planned.messages);
  const untilMs = Math.max(
    ...added.map(({ at }) => at),
    ...target.bases.map((base) => ledger.untilOf(base.id)),
  );
  planned.intent = {
    event: id,
    textHash: textHash({ title, body, date, cues: [], evidence }),
    until: timeAt(untilMs, view.settings.time_zone),
    merged: merged.map((event) => event.id),
  };
  await context.checkpoints.save(job);
  const fields = {
    date,
    title_hash: titleHash(title, body),
    written_by: draft.writtenBy,
    unverified: draft.unverified.length > 0 ? draft.unverified : undefined,
    ...(target.continues && { continues: recordLink(target.continues) }),
    ...(merged.length > 0 && { supersedes: supersededLinks(context, target) }),
    evidence: evidence.map(messageLink),
  };
  const [first] = added;
  let event: EventRecord;
  if (kept) event = await updateRecord(view.vault, kept, { fields: { title, ...fields }, body }, kept.rev);
  else if (first) {
    const track = await trackLink(context, batch, planned.track, first, date);
    const { space, project } = first.head;
    const front = { status: 'active', track, ...fields };
    event = await createRecord(view.vault, { kind: 'event', id, title, body, space, project, fields: front });
  } else throw new Error('An Event needs a base or a message.');
  await completeSettlement(context, job);
  return event;
}

function supersededLinks({ view }: EventContext, { bases }: Target): string[] {
  const earlier = bases[0]?.fields.supersedes.flatMap((link) => view.resolve(link) ?? []) ?? [];
  return [...earlier, ...bases.slice(1)].map(recordLink);
}

/** Finishes a settlement whose Event is in the vault, and forgets the intent of one whose Event is not. */
export async function completeSettlement(context: EventContext, job: Checkpoint): Promise<void> {
  const { view, ledger } = context;
  const planned = job.batch?.events[0];
  if (!planned?.intent) return;
  const { intent, messages } = planned;
  const event = eventNamed(view, intent.event);
  const isInLedger =
    ledger.hashesOf(intent.event).has(intent.textHash) &&
    messages.every((id) => ledger.eventsOf(id).includes(intent.event));
  // A person may have edited it since, so its evidence speaks for it too.
  const cited = event?.evidence.some(({ id = '' }) => messages.includes(id));
  if (isInLedger || cited || (event && textHash(event) === intent.textHash)) {
    for (const old of intent.merged.flatMap((id) => eventNamed(view, id) ?? []))
      if (old.status === 'active' && !protectionOf(context, old))
        await updateRecord(view.vault, old, { fields: { status: 'superseded' } });
    if (!isInLedger)
      await ledger.append([
        { did: 'write', event: intent.event, text_hash: intent.textHash, until: intent.until, messages },
      ]);
    job.batch?.events.shift();
  } else planned.intent = undefined;
  await context.checkpoints.save(job);
}
