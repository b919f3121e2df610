import { z } from 'zod';
import { KeepsakeError } from '../../base/errors.js';
import { forEachPaced } from '../../base/pacing.js';
import { count, identifier } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import type { Conversation } from '../../vault/transcript/conversation.js';
import type { Message } from '../../vault/transcript/message.js';
import { backlogOf, release } from './backlog.js';
import { estimateView, estimateWork } from './estimate.js';
import { nameOf, performerFor, type Stage } from './performers.js';
import { type ConversationStatus, conversationStatus, STATES, statusOf } from './status.js';

const choice = {
  conversation: identifier.optional().describe('Default: all'),
  conversations: z.array(identifier).optional(),
  source: identifier.optional().describe('Only those from this app or format'),
};

/** Newest first. */
function chosen({ view }: Call, input: z.output<z.ZodObject<typeof choice>>): Conversation[] {
  const names = input.conversation === undefined ? input.conversations : [input.conversation];
  const wanted = new Set(names);
  const found = view
    .conversations()
    .filter(
      ({ head }) =>
        (!names || wanted.has(head.conversation)) && (input.source ?? head.source) === head.source,
    );
  for (const { head } of found) wanted.delete(head.conversation);
  if (wanted.size > 0)
    throw new KeepsakeError(
      'not_found',
      `No conversation is known as "${[...wanted][0]}". "keepsake events status" lists them.`,
    );
  const lastAt = ({ messages }: Conversation): number => messages.at(-1)?.at ?? 0;
  return found.sort((a, b) => lastAt(b) - lastAt(a));
}

const status = defineOperation({
  name: 'events_status',
  description: 'For each conversation, whether it is waiting, paused, protected or done, and why.',
  role: 'owner',
  effect: 'reads',
  uses: ['events', 'models'],
  input: z.object({
    ...choice,
    state: z.enum(STATES).optional(),
    limit: count(1, 10_000).default(50),
    offset: count(0, 1e9).default(0),
  }),
  output: z.object({
    device: z.string(),
    worker: z.string().nullable(),
    stages: z.object({ router: z.string(), curator: z.string(), writer: z.string() }),
    budget: z.object({ used: z.number(), limit: z.number() }),
    counts: z.record(z.enum(STATES), z.number()),
    conversations: z.array(conversationStatus),
  }),
  async run({ state, limit, offset, ...input }, call) {
    const { context } = call.events;
    const { settings, device } = call.view;
    const counts = { waiting: 0, paused: 0, protected: 0, done: 0 };
    const listed: ConversationStatus[] = [];
    await forEachPaced(chosen(call, input), (conversation) => {
      const one = statusOf(context, conversation);
      counts[one.state]++;
      if ((state ?? one.state) === one.state && listed.length < offset + limit) listed.push(one);
    });
    const performer = (stage: Stage): string => nameOf(performerFor(stage, settings, call.models));
    return {
      device,
      worker: settings.worker ?? null,
      stages: { router: performer('router'), curator: performer('curator'), writer: performer('writer') },
      budget: { used: context.budget.used, limit: context.budget.limit },
      counts,
      conversations: listed.slice(offset),
    };
  },
});

const releaseHistory = defineOperation({
  name: 'events_release',
  description:
    'Estimate the calls and tokens that imported history would take to become Events. With confirm, queue it.',
  role: 'owner',
  effect: 'adds',
  uses: ['events', 'models'],
  input: z.object({ ...choice, confirm: z.boolean().default(false) }),
  output: estimateView.extend({ released: z.boolean() }),
  async run({ confirm, ...input }, call) {
    const { context } = call.events;
    const held = new Map<Conversation, Message[]>();
    await forEachPaced(chosen(call, input), (conversation) => {
      const backlog = backlogOf(context, conversation);
      if (backlog.held.length > 0) held.set(conversation, backlog.held);
    });
    if (confirm) await release(context, [...held.keys()]);
    return { ...estimateWork([...held.values()], call.view.settings, call.models), released: confirm };
  },
});

const retry = defineOperation({
  name: 'events_retry',
  description:
    'Resume paused conversations from their last finished step. With take_over, also claim those of another device, such as one that is gone.',
  role: 'owner',
  effect: 'changes',
  uses: ['events'],
  input: z.object({ ...choice, take_over: z.boolean().default(false) }),
  output: z.object({ resumed: z.number(), taken_over: z.number() }),
  async run({ take_over, ...input }, call) {
    const { context } = call.events;
    const { settings, device } = call.view;
    if (take_over && (settings.worker ?? device) !== device)
      throw new KeepsakeError(
        'conflict',
        `The worker, ${settings.worker}, writes all Events. "keepsake events worker" makes this machine the worker.`,
      );
    const conversations = chosen(call, input);
    const keys = new Set(conversations.map(({ key }) => key));
    const everything = Object.values(input).every((value) => value === undefined);
    const stuck = context.checkpoints
      .all()
      .filter((job) => (keys.has(job.key) || (everything && job.rewrite)) && (job.failures || job.deferred));
    for (const job of stuck) {
      Object.assign(job, { failures: 0, retryAtMs: 0, error: undefined, imageFailures: {} });
      if (job.deferred) job.deferred.untilMs = 0;
      await context.checkpoints.save(job);
    }
    const foreign = take_over ? conversations.filter((one) => backlogOf(context, one).others.size > 0) : [];
    await release(context, foreign);
    return { resumed: stuck.length, taken_over: foreign.length };
  },
});

export const eventOperations = [status, releaseHistory, retry];
