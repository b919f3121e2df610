// One question and its answer, as each of the three protocols writes them.

import { z } from 'zod';
import type { Upstream } from '../vault/settings/local.js';
import { isStrict, type JsonSchema, withoutBounds } from './answer-schema.js';

export interface Prompt {
  system: string;
  user: string;
  images?: readonly { mediaType: string; base64: string }[];
  /** For the answer. A model that spends it on thinking is given more. */
  maxTokens: number;
  /** Holds the answer to this shape where the provider can. The caller must still check it. */
  schema?: JsonSchema | undefined;
  signal?: AbortSignal | undefined;
}

interface Protocol {
  body(prompt: Prompt): Record<string, unknown>;
  /** The parameter that constrains the answer, and its value. */
  format: { key: string; of(schema: JsonSchema): object };
  /** `cutOff`: the model ran into a limit of tokens. */
  answer: z.ZodType<{ text: string; cutOff: boolean }>;
}

const parts = z.array(z.object({ text: z.string().optional() }));
const joined = (given: z.output<typeof parts>): string => given.map(({ text = '' }) => text).join('');
const reason = z.string().nullish();
const dataUrl = ({ mediaType, base64 }: NonNullable<Prompt['images']>[number]): string =>
  `data:${mediaType};base64,${base64}`;
const named = (schema: JsonSchema) => ({ name: 'answer', strict: isStrict(schema), schema });

export const PROTOCOLS: Record<Upstream['protocol'], Protocol> = {
  openai: {
    body: ({ system, user, images = [], maxTokens }) => ({
      max_tokens: maxTokens,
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
    format: { key: 'response_format', of: (schema) => ({ type: 'json_schema', json_schema: named(schema) }) },
    answer: z
      .object({
        choices: z
          .array(z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: reason }))
          .min(1),
      })
      .transform(({ choices: [choice] }) => ({
        text: choice?.message.content ?? '',
        cutOff: choice?.finish_reason === 'length',
      })),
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
    format: {
      key: 'output_config',
      of: (schema) => ({ format: { type: 'json_schema', schema: withoutBounds(schema) } }),
    },
    answer: z.object({ content: parts, stop_reason: reason }).transform(({ content, stop_reason }) => ({
      text: joined(content),
      cutOff: stop_reason === 'max_tokens' || stop_reason === 'model_context_window_exceeded',
    })),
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
    format: { key: 'text', of: (schema) => ({ format: { type: 'json_schema', ...named(schema) } }) },
    answer: z
      .object({
        output: z.array(z.object({ type: z.string(), content: parts.nullish() })),
        incomplete_details: z.object({ reason }).nullish(),
      })
      .transform(({ output, incomplete_details }) => ({
        text: joined(output.flatMap(({ type, content }) => (type === 'message' && content) || [])),
        cutOff: incomplete_details?.reason === 'max_output_tokens',
      })),
  },
};

const count = z.number().optional().catch(undefined);

/** The tokens of the prompt, and of prompt and answer together, as far as the upstream says. */
export const usage = z
  .object({
    usage: z.object({ total_tokens: count, prompt_tokens: count, input_tokens: count, output_tokens: count }),
  })
  .transform(({ usage: { total_tokens, prompt_tokens, input_tokens, output_tokens = 0 } }) => ({
    read: prompt_tokens ?? input_tokens,
    total: total_tokens ?? (input_tokens && input_tokens + output_tokens),
  }));
