import { z } from 'zod';
import type { View } from '../access/view.js';
import { KeepsakeError } from '../base/errors.js';
import { answerSchemaOf } from '../models/answer-schema.js';
import { type ChatModel, jsonIn } from '../models/chat.js';
import { dataFile } from '../vault/data-file.js';
import { phrases } from './phrases.js';

/** A chat model at work on a vault. */
export interface Asking {
  view: View;
  model: ChatModel;
  signal?: AbortSignal | undefined;
}

export interface Task<T> {
  prompt: () => Record<'en' | 'zh', string>;
  /** Sent as JSON, so that no stored text can pass for part of the prompt. */
  input: object;
  answer: z.ZodType<T>;
  /** What a constrained model may write, if that is less than `answer` takes. */
  shape?: z.ZodType;
  maxTokens: number;
}

const CORRECTIONS = 2;

export const promptFile = (name: string): Task<unknown>['prompt'] =>
  dataFile(`prompts/${name}.yaml`, z.object({ en: z.string(), zh: z.string() }));

/** The model's answer once it fits the schema. A model that is told its fault twice in vain is `unavailable`. */
export async function askModel<T>({ view, model, signal }: Asking, task: Task<T>): Promise<T> {
  const { language } = view.settings;
  const user = JSON.stringify(task.input);
  const asked = {
    user,
    maxTokens: task.maxTokens,
    schema: answerSchemaOf(task.shape ?? task.answer),
    signal,
  };
  let fault = '';
  for (let round = 0; round <= CORRECTIONS; round++) {
    const system = task.prompt()[language] + (fault && `\n${phrases()[language].correction}: ${fault}`);
    const json = jsonIn((await model.complete({ ...asked, system })).text);
    const result = task.answer.safeParse(json);
    if (result.success) return result.data;
    const issues = result.error.issues
      .slice(0, 3)
      .map(({ path, message }) => `${path.join('.')}: ${message}`);
    fault = json === undefined ? 'It was not a whole JSON object.' : issues.join('; ');
  }
  throw new KeepsakeError('unavailable', `${model.name} gave no usable answer in three tries. ${fault}`);
}

/** A model's reference to one of the items that it was shown, which are numbered from 1. */
export function numberOf<T>(items: readonly T[]): z.ZodType<T> {
  return z.coerce.number().transform((number, context) => {
    const item = items[number - 1];
    if (item === undefined)
      context.addIssue({ code: 'custom', message: `Use a number from 1 to ${items.length}.` });
    return item ?? z.NEVER;
  });
}
