import { z } from 'zod';
import { KeepsakeError } from '../base/errors.js';
import { tryParseJson } from '../base/json.js';
import { withoutReasoning } from '../base/reasoning.js';
import type { ChatJob, LocalSettings, Upstream } from '../vault/settings/local.js';
import { fetchRemote } from './http.js';
import { upstreamHeaders, upstreamUrl } from './upstream.js';

export interface Prompt {
  system: string;
  user: string;
  images?: readonly { mediaType: string; base64: string }[];
  maxTokens: number;
  signal?: AbortSignal | undefined;
}

export interface Completion {
  text: string;
  /** In and out together; estimated when the upstream does not say. */
  tokens: number;
}

/** One question and one answer, for background jobs. A failure is thrown as `unavailable`. */
export interface ChatModel {
  readonly name: string;
  complete(prompt: Prompt): Promise<Completion>;
}

const parts = z.array(z.object({ text: z.string().optional() }));
const joined = (given: z.output<typeof parts>): string => given.map(({ text = '' }) => text).join('');
const usage = z.object({
  usage: z
    .object({ total_tokens: z.number() })
    .or(
      z
        .object({ input_tokens: z.number(), output_tokens: z.number() })
        .transform((used) => ({ total_tokens: used.input_tokens + used.output_tokens })),
    ),
});
const dataUrl = ({ mediaType, base64 }: NonNullable<Prompt['images']>[number]): string =>
  `data:${mediaType};base64,${base64}`;

const DIALECTS: Record<
  Upstream['protocol'],
  { body(prompt: Prompt, url: string): object; answer: z.ZodType<string> }
> = {
  openai: {
    body: ({ system, user, images = [], maxTokens }, url) => ({
      // OpenAI's newer models refuse the older name, and many compatible servers ignore the newer.
      [new URL(url).hostname === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens']: maxTokens,
      messages: [
        { role: 'system', content: system },
        {
          role: 'user',
          content:
            images.length === 0
              ? user
              : [
                  ...images.map((image) => ({ type: 'image_url', image_url: { url: dataUrl(image) } })),
                  { type: 'text', text: user },
                ],
        },
      ],
    }),
    answer: z
      .object({ choices: z.array(z.object({ message: z.object({ content: z.string().nullish() }) })).min(1) })
      .transform(({ choices }) => choices[0]?.message.content ?? ''),
  },
  anthropic: {
    body: ({ system, user, images = [], maxTokens }) => ({
      system,
      max_tokens: maxTokens,
      messages: [
        {
          role: 'user',
          content: [
            ...images.map(({ mediaType, base64 }) => ({
              type: 'image',
              source: { type: 'base64', media_type: mediaType, data: base64 },
            })),
            { type: 'text', text: user },
          ],
        },
      ],
    }),
    answer: z.object({ content: parts }).transform(({ content }) => joined(content)),
  },
  responses: {
    body: ({ system, user, images = [], maxTokens }) => ({
      instructions: system,
      max_output_tokens: maxTokens,
      store: false,
      input: [
        {
          role: 'user',
          content: [
            ...images.map((image) => ({ type: 'input_image', image_url: dataUrl(image) })),
            { type: 'input_text', text: user },
          ],
        },
      ],
    }),
    answer: z
      .object({ output: z.array(z.object({ type: z.string(), content: parts.nullish() })) })
      .transform(({ output }) =>
        joined(output.flatMap(({ type, content }) => (type === 'message' && content) || [])),
      ),
  },
};

/** About four characters of English to a token, and one of Chinese. */
export function estimateTokens(text: string): number {
  const wide = text.match(/[\u2e80-\uffff]/g)?.length ?? 0;
  return Math.ceil(wide + (text.length - wide) / 4);
}

async function complete(name: string, settings: LocalSettings, prompt: Prompt): Promise<Completion> {
  const [upstreamName = '', ...rest] = name.split('/');
  const upstream = Object.hasOwn(settings.upstreams, upstreamName)
    ? settings.upstreams[upstreamName]
    : undefined;
  if (!upstream || rest.length === 0)
    throw new KeepsakeError(
      'unavailable',
      `The chat model "${name}" must be UPSTREAM/MODEL, with an upstream from the settings.`,
    );
  const { body, answer } = DIALECTS[upstream.protocol];
  const timeout = AbortSignal.timeout(settings.chat_timeout_seconds * 1000);
  try {
    const response = await fetchRemote(upstreamUrl(upstream), {
      method: 'POST',
      headers: upstreamHeaders(upstream),
      body: JSON.stringify({
        model: upstream.aliases[rest.join('/')] ?? rest.join('/'),
        ...body(prompt, upstream.url),
      }),
      signal: AbortSignal.any([timeout, ...(prompt.signal ? [prompt.signal] : [])]),
    });
    const json = tryParseJson(await response.text());
    const text = response.ok ? answer.safeParse(json).data : undefined;
    // The body is left out: services echo the prompt, and this message is logged.
    if (text === undefined)
      throw new KeepsakeError(
        'unavailable',
        `${name} answered ${response.ok ? 'in an unknown shape' : `with HTTP ${response.status}`}.`,
      );
    const tokens =
      usage.safeParse(json).data?.usage.total_tokens ?? estimateTokens(prompt.system + prompt.user + text);
    return { text: withoutReasoning(text).trim(), tokens };
  } catch (error) {
    if (timeout.aborted)
      throw new KeepsakeError(
        'unavailable',
        `${name} did not answer in ${settings.chat_timeout_seconds} seconds.`,
      );
    throw error;
  }
}

export function chatModelFor(job: ChatJob, settings: LocalSettings): ChatModel | undefined {
  const name = settings.chat_models[job] ?? settings.chat_models.default;
  return name === undefined || name === 'off'
    ? undefined
    : { name, complete: (prompt) => complete(name, settings, prompt) };
}

/** The JSON object in a model's answer, whatever prose or code fence surrounds it. */
export function jsonIn(answer: string): unknown {
  return tryParseJson(answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1));
}
