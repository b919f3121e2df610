import { KeepsakeError } from '../../base/errors.js';
import { answerSchemaOf } from '../../models/answer-schema.js';
import type { ChatModel } from '../../models/chat.js';
import { nextStep } from './batch.js';
import { OverBudget } from './budget.js';
import type { Checkpoint } from './checkpoints.js';
import type { EventContext } from './context.js';
import { fail, halve, succeed } from './failures.js';
import { AGENT, EXTRACTIVE, performerFor } from './performers.js';
import { questionFor, type Reception, receive } from './stages/asking.js';
import type { Step } from './stages/step.js';

/** `over`: the job can take another batch. A step is one that waits for an agent. */
export type Outcome = 'over' | 'failed' | 'over_budget' | Step;

const ANSWER_TOKENS = 4000;

/** Takes an answer to the job's present step, and saves what came of it. */
export async function answer(
  context: EventContext,
  job: Checkpoint,
  step: Step,
  given: { to: string; text: string; by: string },
): Promise<Reception> {
  const reception = receive(job, step, given);
  if (job.repair) job.repair.answer = context.view.redactor.redact(job.repair.answer);
  if (reception.outcome === 'accepted') succeed(job);
  const cause = `The ${step.stage} (${given.by}) gave no usable answer. ${reception.faults[0]}`;
  if (reception.outcome === 'failed') await fail(context, job, new KeepsakeError('invalid', cause));
  else await context.checkpoints.save(job);
  return reception;
}

async function ask(context: EventContext, job: Checkpoint, step: Step, model: ChatModel): Promise<Reception> {
  const { id, instructions, input } = questionFor(job, step);
  const { text } = await context.budget.metered(model).complete({
    system: instructions,
    user: JSON.stringify(input),
    maxTokens: ANSWER_TOKENS,
    schema: answerSchemaOf(step.shape()),
    signal: context.signal,
  });
  return answer(context, job, step, { to: id, text, by: model.name });
}

/** Carries the job's batch as far as it will go. It throws only when the daemon is stopping. */
export async function work(context: EventContext, job: Checkpoint): Promise<Outcome> {
  try {
    for (let step = await nextStep(context, job); step; step = await nextStep(context, job)) {
      context.signal.throwIfAborted();
      const performer = performerFor(step.stage, context.view.settings, context.models);
      if (performer === AGENT) return step;
      // The rules cost nothing to apply again, so their steps are not saved.
      if (performer === EXTRACTIVE) await step.extract();
      else if ((await ask(context, job, step, performer)).outcome === 'failed') return 'failed';
    }
    return 'over';
  } catch (error) {
    context.signal.throwIfAborted();
    if (error instanceof OverBudget) {
      context.budget.refused = error.tokens;
      return 'over_budget';
    }
    if (halve(context, job, error)) return context.checkpoints.save(job).then(() => 'over');
    context.log.warn('A step of the Event pipeline failed', error);
    await fail(context, job, error);
    return 'failed';
  }
}
