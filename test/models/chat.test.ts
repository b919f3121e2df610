import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { answerSchemaOf } from '../../src/models/answer-schema.js';
import { chatModelFor, Overflow } from '../../src/models/chat.js';
import { remoteEmbedder } from '../../src/models/remote.js';
import { localSchema } from '../../src/vault/settings/local.js';
import { refuse } from '../support/claude.js';
import { scriptedServer } from '../support/scripted-server.js';

const ANSWERS = {
  openai: (content, cut?, prompt_tokens = 10) => ({
    choices: [{ message: { content }, finish_reason: cut ? 'length' : 'stop' }],
    usage: { prompt_tokens, total_tokens: prompt_tokens + 90 },
  }),
  anthropic: (text, cut?) => ({
    content: [{ type: 'thinking' }, { type: 'text', text }],
    stop_reason: cut ? 'max_tokens' : 'end_turn',
    usage: { input_tokens: 10, output_tokens: 90 },
  }),
  responses: (text, cut?) => ({
    output: [{ type: 'message', content: [{ text }] }],
    incomplete_details: cut ? { reason: 'max_output_tokens' } : null,
    usage: { input_tokens: 10, output_tokens: 90, total_tokens: 100 },
  }),
};

async function modelOf(answer, protocol = 'openai') {
  const { url, requests } = await scriptedServer(answer);
  const settings = { upstreams: { u: { url, protocol } }, chat_models: { default: `u/${randomUUID()}` } };
  const model = chatModelFor('writer', localSchema.parse(settings))!;
  return {
    requests,
    ask: (more = {}) => model.complete({ system: 'Do', user: 'This', maxTokens: 1000, ...more }),
  };
}

const schema = answerSchemaOf(
  z.object({ picks: z.array(z.int().min(1).max(3)), why: z.string().regex(/\p{L}/u) }),
);
const shape = (items) => ({
  type: 'object',
  properties: { picks: { type: 'array', items }, why: { type: 'string' } },
  required: ['picks', 'why'],
  additionalProperties: false,
});
const named = { name: 'answer', strict: true, schema: shape({ type: 'integer', minimum: 1, maximum: 3 }) };

describe.each([
  ['openai', 'response_format', { type: 'json_schema', json_schema: named }],
  ['anthropic', 'output_config', { format: { type: 'json_schema', schema: shape({ type: 'integer' }) } }],
  ['responses', 'text', { format: { type: 'json_schema', ...named } }],
])('%s', (protocol, key, format) => {
  it('sends the schema, and leaves it out once it is refused', async () => {
    const { ask, requests } = await modelOf(
      ({ body }, response) =>
        body[key]
          ? refuse(response, 'This response_format type is unavailable now')
          : ANSWERS[protocol]('{}'),
      protocol,
    );
    expect([(await ask({ schema })).text, (await ask({ schema })).text]).toEqual(['{}', '{}']);
    expect(requests.map(({ body }) => body[key])).toEqual([format, undefined, undefined]);
  });

  it('gives a model that thinks more room, counts what that cost, and remembers', async () => {
    const { ask, requests } = await modelOf(({ body }) => {
      const cut = (body.max_tokens ?? body.max_output_tokens) < 9000;
      return ANSWERS[protocol](cut ? '' : '{}', cut);
    }, protocol);
    expect([await ask(), await ask()]).toEqual([
      { text: '{}', tokens: 200 },
      { text: '{}', tokens: 100 },
    ]);
    expect(requests).toHaveLength(3);
  });
});

it('still sends other schemas when one is called invalid, and claims strictness only without optional keys', async () => {
  const { ask, requests } = await modelOf(({ body }, response) =>
    body.response_format?.json_schema.strict === false
      ? refuse(response, 'Invalid schema for response_format')
      : ANSWERS.openai('{}'),
  );
  await ask({
    schema: answerSchemaOf(z.object({ list: z.array(z.object({ until: z.string().optional() })) })),
  });
  await ask({ schema });
  expect(requests.map(({ body }) => body.response_format?.json_schema.strict)).toEqual([
    false,
    undefined,
    true,
  ]);
});

it('names the limit when a model never stops thinking, or its JSON is cut off', async () => {
  const thinker = await modelOf(() => ANSWERS.openai(`<think>${'Hmm. '.repeat(900)}`, true));
  await expect(thinker.ask()).rejects.toMatchObject({
    message: expect.stringContaining('65536 tokens while thinking'),
    tokens: 300,
  });
  const talker = await modelOf(() => ANSWERS.openai('On and on. '.repeat(400), true));
  await expect(talker.ask({ schema })).rejects.toThrow('1000 tokens before its answer ended');
  expect((await talker.ask()).text).toMatch(/^On and on/);
  expect(talker.requests).toHaveLength(2);
});

it.each([4096, 2050])(
  'notices a prompt that was cut to %i tokens, and not one that has that many',
  async (context) => {
    const counted =
      (limit: number) =>
      ({ body }) =>
        ANSWERS.openai('{}', false, Math.min(limit, body.messages[1].content.split(' ').length));
    const words = (count: number) => ({ user: Array(count).fill('cat').join(' ') });
    const [small, large] = [await modelOf(counted(context)), await modelOf(counted(32_768))];
    const error = await small.ask(words(context + 200)).catch((thrown) => thrown);
    expect([error instanceof Overflow, error.message]).toEqual([
      true,
      expect.stringContaining('OLLAMA_CONTEXT_LENGTH'),
    ]);
    expect((await large.ask(words(context))).text).toBe('{}');
    await small.ask(words(1500));
    expect(small.requests).toHaveLength(3);
  },
);

it('sits out a short Retry-After, and sends nothing during a long one', async () => {
  const [waits, times] = [['0.2', undefined, new Date(Date.now() + 3_600_000).toUTCString()], []];
  const { ask, requests } = await modelOf((_request, response) => {
    const wait = waits[times.push(Date.now()) - 1];
    return wait ? response.writeHead(429, { 'retry-after': wait }).end() : ANSWERS.openai('Fine');
  });
  expect((await ask()).text).toBe('Fine');
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(190);
  for (const _again of [1, 2]) await expect(ask()).rejects.toThrow(/wait of 3\d{3} seconds/);
  expect(requests).toHaveLength(3);
});

it('loads an embedder that takes ten texts at a time, and keeps their order', async () => {
  const { url, requests } = await scriptedServer(({ body: { input } }, response) =>
    input.length > 10 || input.includes('too long')
      ? refuse(response, 'batch size is invalid, it should not be larger than 10.')
      : { data: input.map((text, index) => ({ index, embedding: [text.length, 1] })) },
  );
  const { embed } = await remoteEmbedder({ url, model: 'text-embedding-v4' });
  await expect(embed(['a', 'too long'], 'passage')).rejects.toThrow('HTTP 400');
  requests.length = 0;
  const lengths = Array.from({ length: 20 }, (_, at) => at + 1);
  const vectors = await embed(
    lengths.map((length) => 'x'.repeat(length)),
    'passage',
  );
  expect(vectors.map(([length, one]) => Math.round(length / one))).toEqual(lengths);
  expect(requests.map(({ body }) => body.input.length)).toEqual([8, 8, 4]);
});
