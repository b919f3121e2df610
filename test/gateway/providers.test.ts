import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { HOUR_MS } from '../../src/base/clock.js';
import { refuse, strictClaude } from '../support/claude.js';
import { assistant, startGateway, system, user } from '../support/gateway.js';
import { testClock } from '../support/keepsake.js';
import { scriptedServer } from '../support/scripted-server.js';

/** What is learnt of a model lasts as long as the process, which other tests share. */
const newModel = () => `claude/${randomUUID()}`;

async function startClaude(options = {}) {
  const upstream = await strictClaude();
  return { ...(await startGateway({ upstream, ...options })), claude: upstream, model: newModel() };
}

describe('refused parameters', () => {
  const messages = [system('Be kind'), user('Tell me a story')];

  it("takes SillyTavern's samplers to a current Claude, and is refused only the first time", async () => {
    const { openai, claude, model, archived } = await startClaude();
    const request = { model, messages, temperature: 0.8, top_p: 1, min_p: 0, repetition_penalty: 1 };
    const answer = await openai.chat.completions.stream(request).finalContent();
    expect([claude.refusals.length, archived()]).toEqual([3, [['Tell me a story', answer]]]);
    const { top_p, min_p, repetition_penalty, ...rest } = claude.requests[0]!.body;
    expect(claude.last().body).toEqual(rest);
    await openai.chat.completions.create({ ...request, temperature: 0.5 });
    expect([claude.refusals.length, claude.last().body.temperature]).toEqual([3, 0.5]);
    await openai.chat.completions.create({ model, messages, top_p: 0.9 });
    expect(claude.last().body.top_p).toBe(0.9);
  });

  it('turns a thinking budget into an effort, and keeps the temperature of requests that do not think', async () => {
    const { openai, anthropic, claude, model } = await startClaude();
    for (const effort of ['low', 'medium', 'high']) {
      await openai.chat.completions.create({ model, messages, reasoning_effort: effort });
      expect(claude.last().body).toMatchObject({ thinking: { type: 'adaptive' }, output_config: { effort } });
    }
    expect(claude.refusals).toHaveLength(1);
    const native = { model, max_tokens: 4000, temperature: 0.3, messages: [user('Go')] };
    await anthropic.messages.create({ ...native, thinking: { type: 'enabled', budget_tokens: 2000 } });
    expect([claude.last().body.thinking, claude.last().body.temperature]).toEqual([
      { type: 'adaptive' },
      undefined,
    ]);
    await anthropic.messages.create(native);
    expect(claude.last().body.temperature).toBe(0.3);
  });

  it.each([
    [
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
      { max_tokens: undefined, max_completion_tokens: 32_000 },
    ],
    [
      'max_tokens: 32000 > 8192, which is the maximum allowed number of output tokens for claude-3-5-haiku-20241022',
      { max_tokens: 8192 },
    ],
    ['Invalid max_tokens value, the valid range of max_tokens is [1, 8192]', { max_tokens: 8192 }],
    ["Unsupported value: 'temperature' does not support 0.7 with this model.", { temperature: undefined }],
    ['Model grok does not support parameter presencePenalty.', { presence_penalty: undefined }],
    ['temperature is deprecated for this model.', { temperature: undefined }],
    ['Invalid temperature value, the valid range of temperature is [0, 0.5]', undefined],
    ['This response_format type is unavailable now', undefined],
    ["This model's maximum context length is 16000 tokens. Reduce max_tokens.", undefined],
    ['tools is not supported with this temperature', undefined],
  ])('reads "%s"', async (complaint, change) => {
    const { post, upstream } = await startGateway();
    upstream.script.push((_request, response) => refuse(response, complaint));
    const tools = [{ type: 'function', function: { name: 'f' } }];
    const request = {
      model: randomUUID(),
      messages,
      tools,
      max_tokens: 32_000,
      temperature: 0.7,
      presence_penalty: 0,
      response_format: { type: 'json_object' },
    };
    const answer = await post('/v1/chat/completions', request);
    expect([answer.status, (await answer.json()).error?.message]).toEqual(
      change ? [200, undefined] : [400, complaint],
    );
    expect(upstream.requests.map(({ body }) => body)).toEqual([
      request,
      ...(change ? [{ ...request, ...change }] : []),
    ]);
  });

  it('learns nothing from a change that did not help', async () => {
    const { post, upstream } = await startGateway();
    const refusal = (_request, response) => refuse(response, 'Unknown seed of doubt');
    upstream.script.push(refusal, refusal);
    const request = { model: randomUUID(), messages, seed: 1 };
    expect((await post('/v1/chat/completions', request)).status).toBe(400);
    await post('/v1/chat/completions', request);
    expect(upstream.last().body.seed).toBe(1);
  });
});

describe.each(['messages', 'translated'])('bound thinking, %s', (route) => {
  /** An app that sends every answer back whole. */
  function chatThrough(gateway, history = []) {
    return async (text: string, { anthropic, openai, model } = gateway) => {
      history.push(user(text));
      if (route === 'messages') {
        const stream = anthropic.messages.stream({ model, max_tokens: 99, messages: history });
        history.push(assistant((await stream.finalMessage()).content));
      } else
        history.push((await openai.chat.completions.create({ model, messages: history })).choices[0].message);
    };
  }
  const thoughtsSent = ({ claude }) => claude.last().raw.match(/"signature"/g)?.length ?? 0;
  const files = { 'scenes/a.md': '---\nid: key\n---\nThe spare key is with the baker.' };

  /** After the change, one refusal at most, and the thinking since then is kept. */
  async function expectRecovery(gateway, say, kept: number) {
    await say('And then?');
    expect([gateway.claude.refusals.length, thoughtsSent(gateway)]).toEqual([1, kept]);
    await say('Go on');
    expect([gateway.claude.refusals.length, thoughtsSent(gateway)]).toEqual([1, kept + 1]);
  }

  it('keeps all thinking while nothing changes, and what came before a forgotten card', async () => {
    const gateway = await startClaude({ files });
    const say = chatThrough(gateway);
    for (const text of ['Good morning', 'Who has my spare key?', 'Thanks']) await say(text);
    expect(gateway.claude.last().raw).toContain('baker');
    expect([gateway.claude.refusals, thoughtsSent(gateway)]).toEqual([[], 2]);
    await gateway.call('forget', { identifiers: ['key'], write: true });
    await expectRecovery(gateway, say, 1);
    expect(gateway.claude.last().raw).not.toContain('baker');
  });

  it('goes on when a fact line leaves an earlier turn', async () => {
    const gateway = await startClaude({ settings: { 'gateway.profile_chars': 0 } });
    const { id } = await gateway.call('fact_write', { text: 'Allergic to peanuts.', topic: 'health' });
    const say = chatThrough(gateway);
    for (const text of ['What is 17 times 3?', 'Can I eat peanuts?']) await say(text);
    expect(JSON.stringify(gateway.claude.last().body.messages.at(-1))).toContain('Allergic');
    await gateway.call('forget', { identifiers: [id], write: true });
    await expectRecovery(gateway, say, 1);
  });

  it('goes on after a hidden tool round', async () => {
    const gateway = await startClaude({ files, settings: { 'gateway.tools': true } });
    const say = chatThrough(gateway);
    await say('Good morning');
    const { name } = gateway.claude.last().body.tools.find(({ name }) => name.includes('search'));
    gateway.claude.script.push({ calls: [{ id: 'c1', name, input: { query: 'key' } }] });
    await say('Look it up');
    await expectRecovery(gateway, say, 1);
  });

  it('goes on when old blocks are dropped, the profile is made anew, and Keepsake starts again', async () => {
    const clock = testClock('2026-03-01T10:00:00Z');
    const gateway = await startClaude({
      clock,
      files,
      settings: { 'gateway.current_time': true, 'gateway.replay_chars': 200 },
    });
    const say = chatThrough(gateway);
    for (let turn = 0; turn < 8; turn++) await say(`Count ${turn}`);
    const dropped = gateway.claude.refusals.length;
    expect(dropped).toBeGreaterThan(0);
    await gateway.set('gateway.replay_chars', 32_000);
    await gateway.call('fact_write', { text: 'Allergic to peanuts.', topic: 'health' });
    clock.advance(7 * HOUR_MS);
    await say('I am back');
    expect(JSON.stringify(gateway.claude.last().body.system)).toContain('peanuts');
    await say('Still here');
    expect([gateway.claude.refusals.length, thoughtsSent(gateway)]).toEqual([dropped + 1, 1]);
    await gateway.stop();
    const again = await startGateway({ upstream: gateway.claude, root: gateway.root, clock });
    await say('After the restart', { ...again, model: gateway.model });
    expect(again.archived()[0]).toHaveLength(22);
  });
});

it('passes embeddings, compaction and one model through, and archives none of it', async () => {
  const upstream = await scriptedServer(({ url }, response) => {
    if (url === '/v1/embeddings') return { data: [{ index: 0, embedding: [1, 0] }] };
    if (url === '/v1/responses/compact')
      return { object: 'response.compaction', output: [{ type: 'compaction' }] };
    if (url === '/v1/models') return { data: [{ id: 'vendor/listed' }] };
    return url === '/v1/models/m' ? { id: 'm', max_input_tokens: 7 } : response.writeHead(404).end();
  });
  const { openai, anthropic, url, archived } = await startGateway({ upstream });
  const input = { model: 'e', input: ['My cat is Mochi'], encoding_format: 'float' };
  expect((await openai.embeddings.create(input)).data[0].embedding).toEqual([1, 0]);
  expect(upstream.requests[0]).toMatchObject({
    body: input,
    headers: { authorization: 'Bearer upstream-key' },
  });
  expect((await openai.responses.compact({ model: 'm', input: 'My cat is Mochi' })).output).toEqual([
    { type: 'compaction' },
  ]);
  expect(await anthropic.models.retrieve('claude/m')).toMatchObject({ id: 'claude/m', max_input_tokens: 7 });
  expect(await openai.models.retrieve('vendor/listed')).toMatchObject({ id: 'vendor/listed' });
  await expect(openai.models.retrieve('absent')).rejects.toMatchObject({ status: 404 });
  expect((await fetch(`${url}/v1/models/m`)).status).toBe(401);
  expect(archived()).toEqual([]);
});
