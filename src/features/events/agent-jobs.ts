import { z } from 'zod';
import { KeepsakeError } from '../../base/errors.js';
import { nextStep } from './batch.js';
import { type Checkpoint, isPaused } from './checkpoints.js';
import type { EventContext } from './context.js';
import { AGENT, STAGES } from './performers.js';
import type { EventPipeline } from './pipeline.js';
import type { Urgency } from './schedule.js';
import { questionFor, type Reception } from './stages/asking.js';
import { answer, work } from './work.js';

export const agentJob = z.object({
  job_id: z.string(),
  stage: z.enum(STAGES),
  instructions: z.string(),
  input: z.record(z.string(), z.unknown()),
});

type InSpace = (space: string) => boolean;

function requireAgentMode({ view }: EventContext): void {
  if (view.settings.features.event_agent) return;
  throw new KeepsakeError(
    'conflict',
    'Events are not written by an agent here. To have them be, run: keepsake config features.event_agent true',
  );
}

function spaceOf({ view }: EventContext, { rewrite, batch }: Checkpoint): string | undefined {
  return rewrite ? view.get(rewrite)?.space : view.message(batch?.messages[0] ?? '')?.head.space;
}

/** The next decision that waits for an agent. Until it is answered, it is given again. */
export function nextJob(pipeline: EventPipeline, urgency: Urgency, inSpace: InSpace) {
  const { context, agenda } = pipeline;
  requireAgentMode(context);
  return pipeline.inTurn(async (): Promise<z.output<typeof agentJob> | null> => {
    for await (const job of agenda.jobs(urgency, inSpace)) {
      const step = await work(context, job);
      if (typeof step === 'string') continue;
      const { id, instructions, input } = questionFor(job, step);
      job.offered = id;
      await context.checkpoints.save(job);
      return { job_id: id, stage: step.stage, instructions, input };
    }
    return null;
  });
}

/** An agent's answer passes the same checks as a chat model's. What it completes is settled at once. */
export function submitJob(
  pipeline: EventPipeline,
  id: string,
  text: string,
  inSpace: InSpace,
): Promise<Reception> {
  const { context } = pipeline;
  requireAgentMode(context);
  return pipeline.inTurn(async () => {
    const job = context.checkpoints.all().find(({ offered }) => offered === id);
    const open = job && !isPaused(job) && inSpace(spaceOf(context, job) ?? '');
    const step = open ? await nextStep(context, job) : undefined;
    if (!job || !step || questionFor(job, step).id !== id)
      throw new KeepsakeError(
        'conflict',
        'This job was answered already, or its material has changed. Call pipeline_next.',
      );
    const reception = await answer(context, job, step, { to: id, text, by: AGENT });
    if (reception.outcome === 'accepted') await work(context, job);
    return reception;
  });
}
