import { z } from 'zod';
import { findRecord } from '../../access/find.js';
import { KeepsakeError } from '../../base/errors.js';
import { identifier, MAX_CONTENT_CHARS, several } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { agentJob, nextJob, submitJob } from './agent-jobs.js';
import { countsView } from './counts.js';
import { estimateCalls } from './estimate.js';
import { asEvent } from './mailbox-operations.js';
import { EXTRACTIVE, performerFor } from './performers.js';
import { isExtractive, isRewritable, queueRewrite } from './rewrites.js';

const include_recent = z.boolean().default(false).describe('Also take what was said in the last minutes');
const confirm = z.boolean().default(false).describe('Without it, only estimate');
const forAgents = { role: 'agent', feature: 'event_agent', tool: 'event_agent' } as const;

const sees =
  ({ view }: Call) =>
  (space: string): boolean =>
    view.covers({ space });

function requireWorker({ view: { settings, device } }: Call): void {
  if ((settings.worker ?? device) !== device)
    throw new KeepsakeError('conflict', `Chat models run on the worker, ${settings.worker}. Ask there.`);
}

const run = defineOperation({
  name: 'events_run',
  description:
    'Settle and tag now, without waiting for five exchanges or for the night. Returns once nothing more can be done.',
  role: 'owner',
  effect: 'changes',
  uses: ['events'],
  input: z.object({ include_recent }),
  output: countsView,
  run: (input, { events }) => events.run(input.include_recent ? 'all' : 'quiet'),
});

const rewrite = defineOperation({
  name: 'events_rewrite',
  description:
    'Have a chat model or an agent rewrite Events from their sources: those given, or all extractive ones.',
  role: 'owner',
  effect: 'changes',
  uses: ['events', 'models'],
  input: z.object({ ids: several(identifier).optional(), confirm }),
  output: z.object({
    events: z.number(),
    protected: z.number().describe('Left as they are'),
    calls: z.number(),
    tokens: z.number(),
    queued: z.boolean(),
  }),
  async run(input, call) {
    const { view, models } = call;
    const { context } = call.events;
    requireWorker(call);
    if (performerFor('writer', view.settings, models) === EXTRACTIVE)
      throw new KeepsakeError(
        'conflict',
        'No chat model can write here. Set chat_models.writer or chat_models.default.',
      );
    const asked =
      input.ids?.map((id) => asEvent(findRecord(view, id))) ??
      view.ofKind('event').filter((one) => one.status === 'active' && isExtractive(one));
    const events = asked.filter((event) => isRewritable(context, event));
    if (input.confirm) for (const event of events) await queueRewrite(context, event);
    const counts = { events: events.length, protected: asked.length - events.length };
    return { ...counts, ...estimateCalls(view, events), queued: input.confirm };
  },
});

const tag = defineOperation({
  name: 'events_tag',
  description: 'Have the chat model tag every Scene and Event that it has not, old and imported ones too.',
  role: 'owner',
  effect: 'changes',
  uses: ['events'],
  input: z.object({ confirm }),
  output: z.object({ records: z.number(), calls: z.number(), tokens: z.number(), tagged: z.number() }),
  async run(input, call) {
    const { events, view } = call;
    requireWorker(call);
    if (!events.tagger.model || !view.settings.events.tagging)
      throw new KeepsakeError(
        'conflict',
        'This needs events.tagging, and chat_models.tagging or chat_models.default.',
      );
    const records = events.tagger.untagged();
    if (input.confirm) await events.inTurn(() => events.tagger.run('all'));
    const tagged = Math.max(0, records.length - events.tagger.untagged().length);
    return { records: records.length, ...estimateCalls(view, records), tagged };
  },
});

const next = defineOperation({
  name: 'pipeline_next',
  description:
    'Get the next job in turning conversations into Events. Follow its instructions, answer with pipeline_submit, and repeat until job is null.',
  ...forAgents,
  effect: 'adds',
  uses: ['events'],
  input: z.object({ include_recent }),
  output: z.object({ job: agentJob.nullable() }),
  run: async (input, call) => ({
    job: await nextJob(call.events, input.include_recent ? 'all' : 'quiet', sees(call)),
  }),
});

const submit = defineOperation({
  name: 'pipeline_submit',
  description:
    'Answer a job from pipeline_next. On repair, mend the faults and submit again under the same job_id.',
  ...forAgents,
  effect: 'changes',
  uses: ['events'],
  input: z.object({
    job_id: identifier,
    output: z.union([z.record(z.string(), z.unknown()), z.string().max(MAX_CONTENT_CHARS)]),
  }),
  output: z.object({ outcome: z.enum(['accepted', 'repair', 'failed']), faults: z.array(z.string()) }),
  run: ({ job_id, output }, call) =>
    submitJob(call.events, job_id, typeof output === 'string' ? output : JSON.stringify(output), sees(call)),
});

export const pipelineOperations = [run, rewrite, tag, next, submit];
