import { digest } from '../../../base/hash.js';
import { clip } from '../../../base/text.js';
import { jsonIn } from '../../../models/chat.js';
import type { Checkpoint } from '../checkpoints.js';
import type { Step } from './step.js';

const MAX_REPAIRS = 2;
const KEPT_ANSWER_CHARS = 4000;

export interface Question {
  /** The same while the step and its input are, through every repair. */
  id: string;
  instructions: string;
  input: Record<string, unknown>;
}

/** What a chat model or an agent is asked, with its last answer if that is being sent back. */
export function questionFor(job: Checkpoint, step: Step): Question {
  const { guard, repair } = step.prompts;
  const input = step.input();
  const id = digest(JSON.stringify([job.key, step.stage, input]));
  const sentBack = job.repair?.step === id ? job.repair : undefined;
  return {
    id,
    instructions: [step.instructions, guard, ...(sentBack ? [repair] : [])].join('\n\n'),
    input: sentBack ? { ...input, rejected_answer: sentBack.answer, faults: sentBack.faults } : input,
  };
}

export interface Reception {
  outcome: 'accepted' | 'repair' | 'failed';
  faults: string[];
}

/**
 * Judges an answer, and notes the result in the checkpoint. An unusable answer is sent back twice at most. A
 * usable one with faults is sent back once, and then taken.
 */
export function receive(
  job: Checkpoint,
  step: Step,
  answer: { to: string; text: string; by: string },
): Reception {
  const { faults, accept } = step.judge(jsonIn(answer.text), answer.by);
  const { count = 0, usable = false } = job.repair?.step === answer.to ? job.repair : {};
  job.repair = undefined;
  if (accept && (faults.length === 0 || usable || count >= MAX_REPAIRS)) {
    accept();
    return { outcome: 'accepted', faults };
  }
  if (count >= MAX_REPAIRS) return { outcome: 'failed', faults };
  job.repair = {
    step: answer.to,
    count: count + 1,
    usable: usable || accept !== undefined,
    answer: clip(answer.text, KEPT_ANSWER_CHARS),
    faults,
  };
  return { outcome: 'repair', faults };
}
