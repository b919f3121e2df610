import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { assistant, startGateway, system, user } from '../support/gateway.js';
import { startKeepsake } from '../support/keepsake.js';
import { startStream, wireFormOf } from '../support/upstream.js';

const messages = [user('Tell me a story')];
const cache_control = { type: 'ephemeral' };
const routes = {
  chat: ({ openai }, more) => openai.chat.completions.create({ model: 'm', messages, ...more }),
  translated: ({ openai }, more) => openai.chat.completions.create({ model: 'claude/m', messages, ...more }),
  messages: ({ anthropic }, more) =>
    anthropic.messages.create({ model: 'claude/m', max_tokens: 9, messages, ...more }),
  responses: ({ openai }, more) => openai.responses.create({ model: 'm', input: 'Tell me a story', ...more }),
};
const beginning = (url: string) => wireFormOf(url, { text: 'Once upon a time' }).frames.slice(0, 3);

describe.each(Object.keys(routes))('%s', (route) => {
  it('keeps the status, body and Retry-After of an upstream error', async () => {
    const gateway = await startGateway();
    gateway.upstream.script.push((_request, response) =>
      response.writeHead(429, { 'retry-after': '17' }).end('{"error":{"message":"Slow down"}}'),
    );
    const error = await routes[route](gateway, { stream: true }).catch((thrown) => thrown);
    expect([error.status, error.headers.get('retry-after'), error.message]).toEqual([
      429,
      '17',
      expect.stringContaining('Slow down'),
    ]);
    expect(gateway.archived()).toEqual([]);
  });

  it('passes on chunks as they come, and cancels the upstream when the client hangs up', async () => {
    const gateway = await startGateway();
    let closed: unknown;
    gateway.upstream.script.push(({ url }, response) => {
      closed = once(response, 'close');
      return startStream(response, beginning(url));
    });
    for await (const _chunk of await routes[route](gateway, { stream: true })) break;
    await closed;
    expect(gateway.upstream.requests).toHaveLength(1);
    expect(gateway.archived()).toEqual([]);
  });

  it.each(['destroy', 'end'])(
    'shows an error when the stream stops by %s, and records nothing',
    async (how) => {
      const gateway = await startGateway();
      let upstream: unknown;
      gateway.upstream.script.push(({ url }, response) => {
        upstream = startStream(response, beginning(url));
        return upstream;
      });
      const read = async () => {
        for await (const _chunk of await routes[route](gateway, { stream: true })) upstream[how]();
      };
      await expect(read()).rejects.toThrow(/broke off/);
      expect(gateway.archived()).toEqual([]);
      expect((await gateway.call('delivery_list', {})).items).toEqual([]);
    },
  );
});

it('carries unknown fields, reasoning and secrets unchanged, under the upstream key', async () => {
  const { post, upstream, archived } = await startGateway();
  const tool_calls = [{ id: 'c', type: 'function', function: { name: 'f', arguments: '{}' } }];
  const history = [
    user('My key is sk-proj-4fQ9x7Lm2Zt8Vb1Nc6Hd3Kw5'),
    { ...assistant(null), reasoning_content: 'Hmm', tool_calls },
    { role: 'tool', tool_call_id: 'c', content: 'done' },
  ];
  const body = { model: 'vendor/m', top_k: 4, odd: { nested: [null] }, messages: history };
  expect(await (await post('/v1/chat/completions', body)).json()).toMatchObject({ vendor_field: 7 });
  expect(upstream.last().raw).toBe(JSON.stringify(body));
  expect(upstream.last().headers.authorization).toBe('Bearer upstream-key');
  expect(archived()[0]![0]).toMatch(/^My key is \[Filtered/);
});

it('keeps four cache marks and a signed thinking block, and adds no fifth', async () => {
  const gateway = await startGateway({
    settings: { 'gateway.tools': true, 'gateway.current_time': true },
    files: { 'notes/user/a.md': 'Mei is left-handed.' },
  });
  const marked = (text: string) => [{ type: 'text', text, cache_control }];
  const thought = assistant([
    { type: 'thinking', thinking: 'Hmm', signature: 's' },
    { type: 'tool_use', id: 't', name: 'f', input: {} },
  ]);
  const request = {
    model: 'claude/m',
    max_tokens: 9,
    tools: [{ name: 'f', input_schema: { type: 'object' }, cache_control }],
    system: marked('Be kind'),
    messages: [
      user(marked('Go')),
      thought,
      user([{ type: 'tool_result', tool_use_id: 't', content: 'x', cache_control }]),
    ],
  };
  await gateway.anthropic.messages.create(request, { headers: { 'anthropic-beta': 'b1' } });
  const { body, raw, headers } = gateway.upstream.last();
  expect(raw.match(/cache_control/g)).toHaveLength(4);
  expect([body.tools[0], body.system[0], body.messages[0].content.at(-1), ...body.messages.slice(1)]).toEqual(
    [request.tools[0], request.system[0], marked('Go')[0], ...request.messages.slice(1)],
  );
  expect(body.system[1].text).toContain('left-handed');
  expect(headers).toMatchObject({ 'x-api-key': 'claude-key', 'anthropic-beta': 'b1' });
});

it('translates a request for Anthropic, and restores the thinking that the client dropped', async () => {
  const { openai, upstream } = await startGateway();
  upstream.script.push({ thinking: 'Hmm', calls: [{ id: 'c1', name: 'f', input: { a: 1 } }] });
  const asked = [
    system([{ type: 'text', text: 'Be kind', cache_control }]),
    user([
      { type: 'text', text: 'Look' },
      { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } },
    ]),
  ];
  const request = {
    model: 'claude/m',
    stop: 'END',
    temperature: 1.5,
    seed: 1,
    top_k: 3,
    tool_choice: 'required',
    tools: [{ type: 'function', function: { name: 'f' } }],
  };
  const { choices, usage } = await openai.chat.completions.create({ ...request, messages: asked });
  expect(choices[0]!.message).toMatchObject({
    reasoning_content: 'Hmm',
    reasoning_details: [{ signature: 'sig' }],
  });
  expect(usage).toMatchObject({ prompt_tokens: 7, completion_tokens: 5 });
  const { tool_calls } = choices[0]!.message;
  await openai.chat.completions.create({
    ...request,
    messages: [
      ...asked,
      { ...assistant(null), tool_calls },
      { role: 'tool', tool_call_id: 'c1', content: 'ok' },
    ],
  });
  expect(upstream.last().body).toEqual({
    model: 'm',
    max_tokens: 8192,
    temperature: 1,
    top_k: 3,
    stop_sequences: ['END'],
    tool_choice: { type: 'any' },
    tools: [{ name: 'f', input_schema: { type: 'object' } }],
    system: [{ type: 'text', text: 'Be kind', cache_control }],
    messages: [
      user([
        { type: 'text', text: 'Look' },
        { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } },
      ]),
      assistant([
        { type: 'thinking', thinking: 'Hmm', signature: 'sig' },
        { type: 'tool_use', id: 'c1', name: 'f', input: { a: 1 } },
      ]),
      user([{ type: 'tool_result', tool_use_id: 'c1', content: 'ok' }]),
    ],
  });
});

it('lists models to both clients, routes an alias, and tests a connection', async () => {
  const { openai, anthropic, upstream, call } = await startGateway({
    settings: { 'upstreams.claude.aliases': { dear: 'claude-x' } },
  });
  for (const client of [openai, anthropic])
    expect((await client.models.list()).data.map(({ id }) => id)).toEqual(['m', 'dear', 'claude/m']);
  await openai.chat.completions.create({ model: 'dear', messages });
  expect([upstream.last().url, upstream.last().body.model]).toEqual(['/v1/messages', 'claude-x']);
  expect(await call('upstream_test', { name: 'env' })).toMatchObject({ ok: true, models: ['m'] });
  upstream.script.push((_request, response) => response.writeHead(401).end());
  expect(await call('upstream_test', { name: 'claude', model: 'm' })).toMatchObject({
    ok: false,
    message: expect.stringContaining('401'),
  });
});

it("refuses bad and oversized requests in each protocol's own shape", async () => {
  const { post, upstream } = await startGateway();
  const cases = [
    ['{oops', 400, {}],
    [[], 400, {}],
    [{ model: 'm', messages: [1], input: 1 }, 400, {}],
    [{ messages, input: 'x' }, 400, {}],
    [{ model: 'm', messages }, 401, { headers: { authorization: 'Bearer wrong' } }],
    [{ model: 'm', messages, pad: 'x'.repeat(33 << 20) }, 413, {}],
  ];
  for (const route of ['/v1/chat/completions', '/v1/responses', '/v1/messages'])
    for (const [body, status, init] of cases) {
      const answer = await post(route, body, init);
      const error = { type: expect.stringMatching(/_error$|too_large/), message: expect.any(String) };
      expect([answer.status, await answer.json()]).toMatchObject([
        status,
        route === '/v1/messages' ? { type: 'error', error } : { error: { ...error, param: null } },
      ]);
    }
  expect(upstream.requests).toEqual([]);
});

it('says how to add an upstream when there is none', async () => {
  const { url, token } = await startKeepsake();
  const answer = await fetch(`${url}/v1/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ model: 'm', messages }),
  });
  expect([answer.status, await answer.text()]).toEqual([
    502,
    expect.stringContaining('keepsake config upstreams'),
  ]);
});

it('opens only the gateway, and only to listed origins', async () => {
  const { post, set } = await startGateway();
  const origin = 'https://chat.example';
  const allowed = async (route: string, init = {}) => {
    const answer = await post(
      route,
      { model: 'm', messages, stream: true },
      { headers: { origin }, ...init },
    );
    await answer.text();
    return [answer.status, answer.headers.get('access-control-allow-origin')];
  };
  expect(await allowed('/v1/chat/completions')).toEqual([403, null]);
  await set('cors_origins', [origin]);
  expect(await allowed('/v1/chat/completions')).toEqual([200, origin]);
  expect(await allowed('/v1/messages', { method: 'OPTIONS', body: null })).toEqual([204, origin]);
  expect(await allowed('/v1/messages', { headers: { origin: 'https://other.example' } })).toEqual([
    403,
    null,
  ]);
  expect(await allowed('/api/ops/vault_status')).toEqual([403, null]);
});
