import { MINUTE_MS } from '../../base/clock.js';
import { asKeepsakeError } from '../../base/errors.js';
import { clip } from '../../base/text.js';
import { Overflow } from '../../models/chat.js';
import { ServiceBusy } from '../../models/retry-after.js';
import type { Checkpoint } from './checkpoints.js';
import type { EventContext } from './context.js';
import { exchangesIn } from './exchanges.js';
import { ImageFailure } from './images.js';

const RETRY_MS = [5 * MINUTE_MS, 60 * MINUTE_MS] as const;
const MIN_BATCH_CHARS = 1000;
/** How services say that a prompt is more than they can take. */
const TOO_LARGE = /HTTP (400|413|422)\b|did not answer in/;

/** Gives the batch up for one of half its size, if a model could not take it and it can be any smaller. */
export function halve({ view }: EventContext, job: Checkpoint, error: unknown): boolean {
  const messages = job.batch?.messages.flatMap((id) => view.message(id) ?? []) ?? [];
  const exchanges = exchangesIn(messages).length;
  const chars = messages.reduce((sum, { text }) => sum + text.length, 0);
  const now = job.limits ?? { exchanges, chars: view.settings.events.batch_chars };
  const limits = {
    exchanges: Math.ceil(Math.min(exchanges, now.exchanges) / 2),
    chars: Math.max(MIN_BATCH_CHARS, Math.min(chars, now.chars) >> 1),
  };
  const smaller =
    limits.exchanges < Math.min(exchanges, now.exchanges) || limits.chars < Math.min(chars, now.chars);
  const tooLarge = error instanceof Overflow || TOO_LARGE.test(asKeepsakeError(error).message);
  if (!smaller || error instanceof ImageFailure || !tooLarge) return false;
  Object.assign(job, { limits, batch: undefined, repair: undefined });
  return true;
}

/** Notes a failure of the job's present step. Its finished steps stay. */
export function fail(context: EventContext, job: Checkpoint, error: unknown): Promise<void> {
  const { view, counts } = context;
  const askedMs = error instanceof ServiceBusy ? error.waitMs : undefined;
  if (!(error instanceof ImageFailure) && askedMs === undefined) job.failures++;
  counts.failed++;
  job.error = clip(view.redactor.redact(asKeepsakeError(error).message), 400);
  job.retryAtMs = view.clock.now() + Math.max(askedMs ?? 0, RETRY_MS[job.failures > 1 ? 1 : 0]);
  return context.checkpoints.save(job);
}

export function succeed(job: Checkpoint): void {
  Object.assign(job, { failures: 0, error: undefined, retryAtMs: 0 });
}
