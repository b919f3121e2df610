import type { Conversation } from '../../vault/transcript/conversation.js';
import type { Message } from '../../vault/transcript/message.js';
import { type Backlog, backlogOf } from './backlog.js';
import { isPaused } from './checkpoints.js';
import type { EventContext } from './context.js';
import { batchesOf, exchangesIn } from './exchanges.js';
import { readiness, type Urgency } from './schedule.js';

export const WAITS = [
  'imported',
  'other_device',
  'silence',
  'few_exchanges',
  'tail',
  'deferred',
  'retry',
  'failures',
  'ledger',
  'budget',
  'agent',
  'manual',
  'queued',
] as const;
export type Wait = (typeof WAITS)[number];

export interface Outlook {
  backlog: Backlog;
  /** The messages of the batch that is under way or can begin. */
  next?: Message[];
  /** Why there is none, though something is unsettled. */
  wait?: { reason: Wait; untilMs?: number };
}

/** What this machine can do for a conversation at this moment. Changes nothing. */
export function outlookOf(
  context: EventContext,
  conversation: Conversation,
  urgency: Urgency,
  among = conversation.messages,
): Outlook {
  const { settings, clock } = context.view;
  const [backlog, job, nowMs] = [
    backlogOf(context, conversation, among),
    context.checkpoints.get(conversation.key),
    clock.now(),
  ];
  if (backlog.count === 0) return { backlog };
  if (backlog.mine.length === 0)
    return { backlog, wait: { reason: backlog.others.size > 0 ? 'other_device' : 'imported' } };
  if (context.ledger.damaged.size > 0) return { backlog, wait: { reason: 'ledger' } };
  if (isPaused(job)) return { backlog, wait: { reason: 'failures' } };
  if (job && urgency === 'due' && job.retryAtMs > nowMs)
    return { backlog, wait: { reason: 'retry', untilMs: job.retryAtMs } };
  const begun = new Set(job?.batch?.messages);
  if (backlog.mine.some(({ id }) => begun.has(id)))
    return { backlog, next: backlog.mine.filter(({ id }) => begun.has(id)) };

  const deferred = new Set(job?.deferred?.messages);
  const carried = backlog.mine.filter(({ id }) => deferred.has(id));
  const fresh = backlog.mine.filter(({ id }) => !deferred.has(id));
  const { ready, wait } = readiness(exchangesIn(fresh), settings, {
    nowMs,
    urgency: urgency === 'due' && backlog.released ? 'quiet' : urgency,
    open: fresh.at(-1) === conversation.messages.at(-1),
  });
  const { batch_exchanges, batch_chars } = settings.events;
  const [batch] = batchesOf(ready, job?.limits ?? { exchanges: batch_exchanges, chars: batch_chars });
  if (batch) return { backlog, next: [...carried, ...batch.flatMap(({ messages }) => messages)] };
  const untilMs = job?.deferred?.untilMs ?? 0;
  if (carried.length === 0) return { backlog, ...(wait && { wait }) };
  return untilMs <= nowMs ? { backlog, next: carried } : { backlog, wait: { reason: 'deferred', untilMs } };
}
