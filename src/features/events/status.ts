import { z } from 'zod';
import { timeAt } from '../../vault/dates.js';
import type { Conversation } from '../../vault/transcript/conversation.js';
import type { EventContext } from './context.js';
import { COVERED } from './ledger-entry.js';
import { type Outlook, outlookOf, WAITS, type Wait } from './outlook.js';
import { AGENT, performerFor } from './performers.js';
import { eventNamed, PROTECTIONS, type Protection, protectionOf } from './protection.js';

export const STATES = ['waiting', 'paused', 'protected', 'done'] as const;

export const conversationStatus = z.object({
  conversation: z.string(),
  source: z.string(),
  space: z.string(),
  title: z.string().nullable(),
  last_time: z.string().nullable(),
  state: z.enum(STATES),
  reason: z.enum([...WAITS, ...PROTECTIONS, 'settled']),
  why: z.string(),
  until: z.string().nullable().describe('When the wait ends, if nothing more is said'),
  messages: z.number(),
  unsettled: z.number(),
  bound: z.number(),
  skipped: z.number(),
  failures: z.number(),
  events: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      status: z.string(),
      protected: z.enum(PROTECTIONS).nullable(),
      unverified: z.array(z.string()),
    }),
  ),
});

export type ConversationStatus = z.output<typeof conversationStatus>;

const PROTECTED_BECAUSE: Record<Protection, string> = {
  edited: 'was edited',
  favorite: 'is a favourite',
  promoted: 'became a Scene',
  volume: 'is used in a volume',
  not_ours: 'was written elsewhere',
};

function waitOf(context: EventContext, { wait }: Outlook): Wait {
  const { settings } = context.view;
  if (wait) return wait.reason;
  if (performerFor('router', settings, context.models) === AGENT) return 'agent';
  if (context.budget.shortOf !== undefined) return 'budget';
  return settings.events.automatic ? 'queued' : 'manual';
}

function explain(
  context: EventContext,
  conversation: Conversation,
  { backlog }: Outlook,
  wait: Wait,
): string {
  const { quiet_minutes, exchanges, nightly_at } = context.view.settings.events;
  const job = context.checkpoints.get(conversation.key);
  const sentences: Record<Wait, string> = {
    imported: 'It is imported history. "keepsake events release" estimates the cost of taking it in.',
    other_device: `Device ${[...backlog.others].join(' and ')} writes its Events.`,
    silence: `It has not been silent for ${quiet_minutes} minutes.`,
    few_exchanges: `It has fewer than ${exchanges} new exchanges, so it waits for the pass at ${nightly_at}.`,
    tail: 'Its last message has no answer yet.',
    deferred: 'The Curator is waiting to hear how it goes on.',
    retry: `A step failed, and will be tried again. ${job?.error}`,
    failures: `It failed ${job?.failures} times. ${job?.error} "keepsake events retry" resumes it.`,
    ledger: `${[...context.ledger.damaged][0]} cannot be read, so Keepsake cannot tell which messages are in Events. Mend it.`,
    budget: `The next step needs about ${context.budget.shortOf} tokens, and ${context.budget.used} of today's ${context.budget.limit} are spent (events.daily_tokens).`,
    agent: 'It is ready for an agent to call pipeline_next.',
    manual: 'It is ready, but events.automatic is off. "keepsake events run" writes its Events.',
    queued: 'It is ready, and next in line.',
  };
  return sentences[wait];
}

export function statusOf(context: EventContext, conversation: Conversation): ConversationStatus {
  const { view, ledger } = context;
  const { head, messages } = conversation;
  const outlook = outlookOf(context, conversation, 'due');
  const citing = new Set(messages.flatMap(({ id }) => view.citing(id)));
  const events = [...citing]
    .flatMap(({ id }) => eventNamed(view, id) ?? [])
    .map((event) => ({
      id: event.id,
      title: event.title,
      status: event.status,
      protected: protectionOf(context, event) ?? null,
      unverified: [...event.fields.unverified],
    }));
  const [unsettled, untilMs] = [outlook.backlog.count, outlook.wait?.untilMs];
  const skipped = messages.filter(({ id }) => (ledger.skipReason(id) ?? COVERED) !== COVERED).length;
  const facts = {
    conversation: head.conversation,
    source: head.source,
    space: head.space,
    title: head.title ?? null,
    last_time: messages.at(-1)?.time ?? null,
    until: untilMs === undefined ? null : timeAt(Math.round(untilMs), view.settings.time_zone),
    messages: messages.length,
    unsettled,
    bound: messages.length - unsettled - skipped,
    skipped,
    failures: context.checkpoints.get(conversation.key)?.failures ?? 0,
    events,
  };
  if (unsettled > 0) {
    const reason = waitOf(context, outlook);
    const state = reason === 'failures' ? 'paused' : 'waiting';
    return { ...facts, state, reason, why: explain(context, conversation, outlook, reason) };
  }
  const kept = events.find((event) => event.protected && event.status === 'active');
  if (!kept?.protected)
    return {
      ...facts,
      state: 'done',
      reason: 'settled',
      why: 'Every message is in an Event, or was skipped.',
    };
  const why = `"${kept.title}" ${PROTECTED_BECAUSE[kept.protected]}, so more on its subject goes to a successor.`;
  return { ...facts, state: 'protected', reason: kept.protected, why };
}
