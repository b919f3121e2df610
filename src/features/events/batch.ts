import { HOUR_MS } from '../../base/clock.js';
import { digest } from '../../base/hash.js';
import type { Message } from '../../vault/transcript/message.js';
import { isSettled } from './backlog.js';
import type { Batch, Checkpoint } from './checkpoints.js';
import type { Workshop } from './context.js';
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
function stands(shop: Workshop, batch: Batch, messages: readonly Message[]): boolean {
  const uncurated = batch.tracks.filter(({ id }) => batch.uncurated?.includes(id));
  const open = batch.uncurated ? [...uncurated, ...batch.events] : [batch];
  return (
    fingerprintOf(messages) === batch.fingerprint &&
    !open.some((part) => part.messages.some((id) => isSettled(shop, id)))
  );
}

/** A batch has many steps, and its messages are read once for all of them. */
const linesRead = new WeakMap<Batch, Line[]>();

function sittingOf(shop: Workshop, job: Checkpoint, batch: Batch, messages: readonly Message[]): Sitting {
  const { vault } = shop;
  const known = linesRead.get(batch);
  const all = known?.every(({ message }, at) => message === messages[at]) ? known : linesOf(vault, messages);
  linesRead.set(batch, all);
  if (!batch.uncurated) batch.skipped = sieve(vault, all);
  const routed = new Set(batch.tracks.flatMap((track) => track.messages));
  const lines = all.filter(({ message }) =>
    batch.uncurated ? routed.has(message.id) : !batch.skipped.some(({ id }) => id === message.id),
  );
  return {
    shop,
    job,
    batch,
    lines,
    prompts: promptsIn(languageOf(lines.map(({ text }) => text.slice(0, 500)).join('\n'))),
    maxChars: job.limits?.chars ?? vault.settings.events.batch_chars,
    openTracks: () => (lines[0] ? openTracks(shop, lines[0].message.head, lines) : []),
  };
}

async function close(shop: Workshop, job: Checkpoint, batch: Batch): Promise<void> {
  const { vault, ledger, counts } = shop;
  const skipped = batch.skipped.filter(({ id }) => !isSettled(shop, id));
  await ledger.append(
    SKIP_REASONS.flatMap((reason) => {
      const messages = skipped.filter((skip) => skip.reason === reason).map(({ id }) => id);
      return messages.length > 0 ? [{ did: 'skip', reason, messages }] : [];
    }),
  );
  counts.skipped += skipped.length;
  counts.deferred += batch.deferred.length;
  const untilMs = vault.clock.now() + vault.settings.events.tail_hours * HOUR_MS;
  job.deferred = batch.deferred.length > 0 ? { messages: batch.deferred, untilMs } : undefined;
  job.imageFailures = {};
  succeed(job);
}

/** Settles the Events that have their text, and returns the Writer's step for the first that has none. */
async function settleWritten(sitting: Sitting): Promise<Step | undefined> {
  const { shop, job, batch } = sitting;
  for (let planned = batch.events[0]; planned; planned = batch.events[0]) {
    const [target, { draft, messages }] = [targetOf(shop, planned), planned];
    if (messages.length === 0 && !target.bases.some((base) => sourcesOf(shop, base).length > 0)) {
      batch.events.shift();
      continue;
    }
    if (draft?.basis !== target.basis) return writerStep(sitting, planned, target);
    await settle(shop, job, { batch, planned, draft, target });
    const { counts } = shop;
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
export async function nextStep(shop: Workshop, job: Checkpoint): Promise<Step | undefined> {
  await completeSettlement(shop, job);
  const { batch } = job;
  if (!batch) return undefined;
  const frozen = (): Message[] => batch.messages.flatMap((id) => shop.vault.archive.get(id) ?? []);
  if (!batch.uncurated) await transcribeImages(shop, job, frozen());
  if (stands(shop, batch, frozen())) {
    const sitting = sittingOf(shop, job, batch, frozen());
    if (!batch.uncurated && sitting.lines.length > 0) return routerStep(sitting);
    if (batch.uncurated?.length) return curatorStep(sitting);
    const step = await settleWritten(sitting);
    if (step) return step;
    await close(shop, job, batch);
  }
  Object.assign(job, { batch: undefined, repair: undefined, offered: undefined });
  await (job.deferred || job.limits || job.failures
    ? shop.checkpoints.save(job)
    : shop.checkpoints.remove(job));
  return undefined;
}
