import { HOUR_MS } from '../../base/clock.js';
import { digest } from '../../base/hash.js';
import type { Message } from '../../vault/transcript/message.js';
import { isSettled } from './backlog.js';
import type { Batch, Checkpoint } from './checkpoints.js';
import type { EventContext } from './context.js';
import { succeed } from './failures.js';
import { transcribeImages } from './images.js';
import { SKIP_REASONS } from './ledger-entry.js';
import { type Line, linesOf } from './lines.js';
import { completeSettlement, settle } from './settlement.js';
import { sieve } from './sieve.js';
import { curatorStep } from './stages/curator.js';
import { promptsIn } from './stages/prompts.js';
import { routerStep } from './stages/router.js';
import type { Sitting } from './stages/sitting.js';
import type { Step } from './stages/step.js';
import { writerStep } from './stages/writer.js';
import { targetOf } from './target.js';
import { languageOf } from './text/wording.js';
import { openTracks, sourcesOf } from './tracks.js';

const fingerprintOf = (messages: readonly Message[]): string =>
  digest(JSON.stringify(messages.map(({ id, text }) => [id, text])));

/** Freezes the messages: from here on the batch stands or falls with exactly these words. */
export function newBatch(messages: readonly Message[]): Batch {
  const ids = messages.map(({ id }) => id);
  return {
    messages: ids,
    fingerprint: fingerprintOf(messages),
    tracks: [],
    events: [],
    skipped: [],
    deferred: [],
  };
}

/** False once a message was edited, rejected or removed, or another device has settled one that is still to do. */
function stands(context: EventContext, batch: Batch, messages: readonly Message[]): boolean {
  const uncurated = batch.tracks.filter(({ id }) => batch.uncurated?.includes(id));
  const open = batch.uncurated ? [...uncurated, ...batch.events] : [batch];
  return (
    fingerprintOf(messages) === batch.fingerprint &&
    !open.some((part) => part.messages.some((id) => isSettled(context, id)))
  );
}

/** A batch has many steps, and its messages are read once for all of them. */
const linesRead = new WeakMap<Batch, Line[]>();

function sittingOf(
  context: EventContext,
  job: Checkpoint,
  batch: Batch,
  messages: readonly Message[],
): Sitting {
  const { view } = context;
  const known = linesRead.get(batch);
  const all = known?.every(({ message }, at) => message === messages[at]) ? known : linesOf(view, messages);
  linesRead.set(batch, all);
  if (!batch.uncurated) batch.skipped = sieve(view, all);
  const routed = new Set(batch.tracks.flatMap((track) => track.messages));
  const lines = all.filter(({ message }) =>
    batch.uncurated ? routed.has(message.id) : !batch.skipped.some(({ id }) => id === message.id),
  );
  return {
    context,
    job,
    batch,
    lines,
    prompts: promptsIn(languageOf(lines.map(({ text }) => text.slice(0, 500)).join('\n'))),
    maxChars: job.limits?.chars ?? view.settings.events.batch_chars,
    openTracks: () => (lines[0] ? openTracks(context, lines[0].message.head, lines) : []),
  };
}

async function close(context: EventContext, job: Checkpoint, batch: Batch): Promise<void> {
  const { view, ledger, counts } = context;
  const skipped = batch.skipped.filter(({ id }) => !isSettled(context, id));
  await ledger.append(
    SKIP_REASONS.flatMap((reason) => {
      const messages = skipped.filter((skip) => skip.reason === reason).map(({ id }) => id);
      return messages.length > 0 ? [{ did: 'skip', reason, messages }] : [];
    }),
  );
  counts.skipped += skipped.length;
  counts.deferred += batch.deferred.length;
  const untilMs = view.clock.now() + view.settings.events.tail_hours * HOUR_MS;
  job.deferred = batch.deferred.length > 0 ? { messages: batch.deferred, untilMs } : undefined;
  job.imageFailures = {};
  succeed(job);
}

/** Settles the Events that have their text, and returns the Writer's step for the first that has none. */
async function settleWritten(sitting: Sitting): Promise<Step | undefined> {
  const { context, job, batch } = sitting;
  for (let planned = batch.events[0]; planned; planned = batch.events[0]) {
    const [target, { draft, messages }] = [targetOf(context, planned), planned];
    if (messages.length === 0 && !target.bases.some((base) => sourcesOf(context, base).length > 0)) {
      batch.events.shift();
      continue;
    }
    if (draft?.basis !== target.basis) return writerStep(sitting, planned, target);
    await settle(context, job, { batch, planned, draft, target });
    const { counts } = context;
    counts[messages.length === 0 ? 'rewritten' : target.bases.length > 0 ? 'extended' : 'created']++;
    counts.merged += Math.max(0, target.bases.length - 1);
    counts.bound += messages.length;
    counts.flagged += Number(draft.unverified.length > 0);
  }
  return undefined;
}

/**
 * Does the host's part of the job's batch up to the next decision, and returns that. Without one the batch is
 * over: finished, or given up so that a new one can take its unsettled messages.
 */
export async function nextStep(context: EventContext, job: Checkpoint): Promise<Step | undefined> {
  await completeSettlement(context, job);
  const { batch } = job;
  if (!batch) return undefined;
  const frozen = (): Message[] => batch.messages.flatMap((id) => context.view.message(id) ?? []);
  if (!batch.uncurated) await transcribeImages(context, job, frozen());
  if (stands(context, batch, frozen())) {
    const sitting = sittingOf(context, job, batch, frozen());
    if (!batch.uncurated && sitting.lines.length > 0) return routerStep(sitting);
    if (batch.uncurated?.length) return curatorStep(sitting);
    const step = await settleWritten(sitting);
    if (step) return step;
    await close(context, job, batch);
  }
  Object.assign(job, { batch: undefined, repair: undefined, offered: undefined });
  await (job.deferred || job.limits || job.failures
    ? context.checkpoints.save(job)
    : context.checkpoints.remove(job));
  return undefined;
}
