// Providers differ in the parameters that they take, and change their minds with each model. Their refusals say
// what is wrong, so those are read in place of a table of model names. Only a request's form ever changes.

import { z } from 'zod';
import { isObject, tryParseJson } from '../base/json.js';
import type { Response } from './http.js';

type Body = Record<string, unknown>;

export interface Remedy {
  change(body: Body): Body;
  /** Whether later requests to the model need it too. */
  lasting: boolean;
}

/** Reads a provider's complaint about a body. `undefined` when it is of another kind. */
export type Diagnosis = (complaint: string, body: Body) => Remedy | undefined;

/** Anthropic's older models take a budget of tokens for thinking, and its newer ones an effort. */
export const THINKING_BUDGETS: Record<string, number> = {
  minimal: 1024,
  low: 2048,
  medium: 8192,
  high: 16_384,
  xhigh: 24_576,
};

/** Enough for an app that sends every sampler it knows to a provider that names one at a time. */
const MAX_REFUSALS = 12;
const MIN_CEILING_TOKENS = 256;
const LIMITS = ['max_tokens', 'max_completion_tokens', 'max_output_tokens'];
/** Without one of these, the model would be asked something else, or the caller get what it cannot read. */
const ESSENTIAL = new Set([
  ...`model messages input system instructions prompt tools functions tool_choice stream n previous_response_id
  conversation response_format text output_config dimensions encoding_format`.split(/\s+/),
  ...LIMITS,
]);
/** As opposed to a value out of range, which is for the person to correct. */
const NOT_TAKEN =
  /unsupported|(not|n't) (be )?(support|allow|permit|accept)|deprecated|unknown|unrecogni[sz]ed|unexpected|unavailable|may only be|must be unset|不支持/i;

const lasting = (change: Remedy['change']): Remedy => ({ change, lasting: true });
const thinkingOf = ({ thinking }: Body): Body => (isObject(thinking) ? thinking : {});
export const without = (body: Body, ...keys: string[]): Body =>
  Object.fromEntries(Object.entries(body).filter(([key]) => !keys.includes(key)));

const bothSamplers: Diagnosis = (complaint) =>
  /temperature/.test(complaint) && /top_p/.test(complaint) && /\bboth\b|only one/i.test(complaint)
    ? lasting((body) => (body.temperature === undefined ? body : without(body, 'top_p')))
    : undefined;

const thinkingBudget: Diagnosis = (complaint, refused) => {
  if (thinkingOf(refused).type !== 'enabled' || !/thinking\.type\.(enabled|adaptive)/.test(complaint))
    return undefined;
  return lasting((body) => {
    const { budget_tokens, ...thinking } = thinkingOf(body);
    const effort = ['low', 'medium'].find((name) => Number(budget_tokens) <= (THINKING_BUDGETS[name] ?? 0));
    return {
      ...body,
      thinking: { ...thinking, type: 'adaptive' },
      output_config: { effort: effort ?? 'high', ...(isObject(body.output_config) && body.output_config) },
    };
  });
};

const limitName: Diagnosis = (complaint, refused) => {
  const [from, to] =
    'max_tokens' in refused
      ? ['max_tokens', 'max_completion_tokens']
      : ['max_completion_tokens', 'max_tokens'];
  const named = complaint.includes('max_completion_tokens') && NOT_TAKEN.test(complaint);
  if (!named || !(from in refused)) return undefined;
  return lasting((body) => (from in body ? { ...without(body, from), [to]: body[from] } : body));
};

const limitCeiling: Diagnosis = (complaint, refused) => {
  const key = LIMITS.find((name) => name in refused);
  // What is left of a context depends on the prompt, and is no ceiling of the model's.
  if (!key || !/max_?\w*tokens/i.test(complaint) || /context (length|limit|size)|budget/i.test(complaint))
    return undefined;
  const stated = (complaint.match(/(?<![\w-])\d+(?![\w-])/g) ?? []).map(Number);
  const ceiling = Math.max(...stated.filter((number) => number < Number(refused[key])));
  if (ceiling < MIN_CEILING_TOKENS) return undefined;
  return lasting((body) => (Number(body[key]) > ceiling ? { ...body, [key]: ceiling } : body));
};

/** The first one named is the one refused: "temperature is not supported when thinking is enabled". */
const namedParameter: Diagnosis = (complaint, refused) => {
  const keys = new Map(Object.keys(refused).map((key) => [key.replaceAll('_', '').toLowerCase(), key]));
  const key = (complaint.match(/\w+/g) ?? [])
    .flatMap((word) => keys.get(word.replaceAll('_', '').toLowerCase()) ?? [])
    .find((name) => name !== 'model' && name !== 'input');
  if (!key || ESSENTIAL.has(key) || !NOT_TAKEN.test(complaint)) return undefined;
  return lasting((body) => without(body, key));
};

const failure = z.object({
  error: z.object({
    message: z.string(),
    metadata: z.object({ raw: z.string() }).optional().catch(undefined),
  }),
});

/** OpenRouter puts the provider's own words into `raw`. */
function complaintIn(text: string): string {
  const error = failure.safeParse([tryParseJson(text)].flat()[0]).data?.error;
  return error?.metadata ? complaintIn(error.metadata.raw) : (error?.message ?? text);
}

const learnt = new Map<string, Remedy[]>();

/**
 * Sends the body, and again in another form while the provider refuses a part that can be mended. What led to an
 * answer is kept for that address and model until the process ends. A refusal with no remedy is returned as it came.
 */
export async function sendAdapted(
  url: string,
  given: Body,
  send: (body: Body) => Promise<Response>,
  own: Diagnosis,
): Promise<Response> {
  // A model refuses other things while it thinks.
  const key = JSON.stringify([
    url,
    given.model,
    thinkingOf(given).type,
    given.reasoning_effort,
    given.reasoning,
  ]);
  const remedies = [...(learnt.get(key) ?? [])];
  let body = remedies.reduce((changed, { change }) => change(changed), given);
  for (let refusals = 0; ; refusals++) {
    const response = await send(body);
    if (response.ok && refusals > 0)
      learnt.set(
        key,
        remedies.filter((remedy) => remedy.lasting),
      );
    if (![400, 422].includes(response.status) || refusals === MAX_REFUSALS) return response;
    const complaint = complaintIn(await response.clone().text());
    const remedy = [own, bothSamplers, thinkingBudget, limitName, limitCeiling, namedParameter]
      .flatMap((diagnose) => diagnose(complaint, body) ?? [])
      .find(({ change }) => JSON.stringify(change(body)) !== JSON.stringify(body));
    if (!remedy) return response;
    remedies.push(remedy);
    body = remedy.change(body);
  }
}
