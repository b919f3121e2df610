import { expect, it } from 'vitest';
import { assistant, startGateway, user } from '../support/gateway.js';

const settings = { 'gateway.tools': true };
const scene = { calls: [{ id: 'k', name: 'write_scene', input: { content: 'She moved to Porto.' } }] };

it('offers tools only by their switches, and writes a diary entry and a memo', async () => {
  const { send, upstream, set, call } = await startGateway();
  await send([user('One')]);
  expect(upstream.last().body.tools).toBeUndefined();
  for (const key of ['gateway.tools', 'features.diary', 'features.memos']) await set(key, true);
  upstream.script.push({
    calls: ['write_diary', 'memo_create'].map((name) => ({ id: name, name, input: { content: 'Rain.' } })),
  });
  await send([user('Two')]);
  expect(upstream.last().raw).not.toContain('window_shadow_write');
  for (const kind of ['diary', 'memo']) expect((await call('memory_list', { kind })).items).toHaveLength(1);
});

it('writes a Scene once for a regenerated turn, and binds it to the reply that stays', async () => {
  const { send, upstream, call, searchIds } = await startGateway({ settings });
  upstream.script.push(scene, 'First', scene, 'Second');
  for (const _try of [1, 2]) await send([user('I moved')]);
  const ids = await searchIds('Porto');
  expect(ids).toHaveLength(1);
  const { evidence } = await call('read_memory', { identifier: ids[0]!, with_evidence: true });
  expect(evidence.map(({ text }) => text)).toEqual(['I moved', 'Second']);
});

it("binds a Scene that the app's own MCP client wrote", async () => {
  const { send, call } = await startGateway();
  const { id } = await call('write_scene', { content: 'She moved to Porto.' });
  const tool_calls = [
    { id: 'c', type: 'function', function: { name: 'mcp__keepsake__write_scene', arguments: '{}' } },
  ];
  await send([
    user('I moved'),
    { ...assistant(null), tool_calls },
    { role: 'tool', tool_call_id: 'c', content: JSON.stringify({ id }) },
  ]);
  expect((await call('read_memory', { identifier: id, with_evidence: true })).evidence).toHaveLength(2);
});

it('writes nothing in a private turn', async () => {
  const { send, upstream, searchIds, archived } = await startGateway({ settings });
  upstream.script.push(scene);
  await send([user('/private I moved')]);
  expect(upstream.last().body.messages).toMatchObject([
    user('I moved'),
    {},
    { content: expect.stringContaining('forbidden') },
  ]);
  expect([await searchIds('Porto'), archived()]).toEqual([[], []]);
});

it('stops a model that only ever calls tools', async () => {
  const { send, upstream } = await startGateway({ settings });
  upstream.script.push(...Array(20).fill({ calls: [{ id: 'k', name: 'read_memory', input: {} }] }));
  await expect(send([user('Go')])).rejects.toThrow(/gave no answer/);
  expect([upstream.requests.length, upstream.last().body.tool_choice]).toEqual([9, 'none']);
});

it('does not send back reasoning whose hidden call is missing', async () => {
  const { openai, upstream } = await startGateway({ settings });
  upstream.script.push({ thinking: 'hidden', ...scene }, { thinking: 'shown', text: 'Done' });
  const { output } = await openai.responses.stream({ model: 'm', input: 'I moved' }).finalResponse();
  await openai.responses.create({ model: 'm', input: [user('I moved'), ...output, user('Thanks')] });
  expect(upstream.last().raw.match(/rs_\w+/g)).toEqual(['rs_shown']);
});
