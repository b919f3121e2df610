import { z } from 'zod';
import { KeepsakeError } from '../../../base/errors.js';
import { jsonIn } from '../../../models/chat.js';
import { type Call, defineOperation } from '../../../operations/operation.js';
import { answerSchema, applyAnswer, batchOf, factsPrompt } from './batch.js';

const history = z.boolean().default(false).describe('Imports and chats of more than three days ago too');

const factsRun = defineOperation({
  name: 'facts_run',
  description:
    'Have the model in chat_models.facts read the messages that it has not, within the daily budget. With estimate, only count what that would cost.',
  role: 'owner',
  effect: 'changes',
  uses: ['factJob', 'local'],
  input: z.object({ history, estimate: z.boolean().default(false) }),
  output: z.object({
    messages: z.number(),
    calls: z.number(),
    tokens: z.number(),
    batches: z.number().describe('How many of the calls were answered'),
    refused: z.array(z.string()).describe('Why changes or whole answers could not be used'),
  }),
  async run(input, { view, factJob, local }) {
    const reach = input.history ? 'history' : 'recent';
    const estimate = factJob.estimate(view, reach);
    if (input.estimate) return { ...estimate, batches: 0, refused: [] };
    local.reload();
    if ((local.current.chat_models.facts ?? 'off') === 'off')
      throw new KeepsakeError(
        'conflict',
        'No model learns facts. Choose one with: keepsake model UPSTREAM/MODEL',
      );
    return { ...estimate, ...(await factJob.run(reach, view)) };
  },
});

async function nextBatch({ view, factJob, knowledge, learner }: Call<'factJob' | 'knowledge' | 'learner'>) {
  await learner.settled();
  const [messages] = factJob.waiting(view, 'history');
  const place = view.for('learn').beside(messages?.[0]?.head ?? view);
  return { place, batch: messages && batchOf(place, knowledge, messages) };
}

const agentJob = {
  role: 'agent',
  feature: 'fact_agent',
  tool: 'fact_agent',
  uses: ['factJob', 'knowledge', 'learner'],
} as const;

const factJobNext = defineOperation({
  ...agentJob,
  name: 'fact_job_next',
  description: 'The next messages to learn facts from, with instructions. Answer with fact_job_submit.',
  effect: 'reads',
  input: z.object({}),
  output: z.object({
    job: z
      .object({ job_id: z.string(), instructions: z.string(), input: z.record(z.string(), z.unknown()) })
      .nullable(),
  }),
  async run(_input, call) {
    const { batch } = await nextBatch(call);
    const instructions = factsPrompt()[call.view.settings.language];
    return { job: batch ? { job_id: batch.id, instructions, input: batch.input } : null };
  },
});

const factJobSubmit = defineOperation({
  ...agentJob,
  name: 'fact_job_submit',
  description: 'Answer the job from fact_job_next.',
  effect: 'changes',
  input: z.object({
    job_id: z.string(),
    answer: z.preprocess(
      (value: unknown) => (typeof value === 'string' ? jsonIn(value) : value),
      answerSchema,
    ),
  }),
  output: z.object({ refused: z.array(z.string()) }),
  async run({ job_id, answer }, call) {
    const { place, batch } = await nextBatch(call);
    if (batch?.id !== job_id)
      throw new KeepsakeError(
        'conflict',
        'This job was answered already, or its material has changed. Call fact_job_next.',
      );
    return { refused: await applyAnswer(place, call, batch, answer, 'agent') };
  },
});

export const factLearningOperations = [factsRun, factJobNext, factJobSubmit];
