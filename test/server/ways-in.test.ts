import { request } from 'node:http';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, it, onTestFinished } from 'vitest';
import { OPERATIONS } from '../../src/features/registry.js';
import { machine, useTool } from '../support/command.js';
import { startKeepsake } from '../support/keepsake.js';

const toolNames = async (client: Client) => (await client.listTools()).tools.map(({ name }) => name);

it('answers each failure with its code and status', async () => {
  const keepsake = await startKeepsake({ files: { 'diary/a.md': '---\nunlock_at: 2999-01-01\n---\nx' } });
  const agent = await keepsake.agent();
  const post = async (name: string, body: string, token = agent.token) => {
    const response = await fetch(`${keepsake.url}/api/ops/${name}`, {
      method: 'POST',
      body,
      headers: token ? { authorization: `Bearer ${token}` } : {},
    });
    const { error } = await response.json();
    return `${response.status} ${error?.code}: ${error?.message}`;
  };
  expect(await post('write_scene', '{')).toMatch(/^400 invalid: .*JSON/);
  expect(await post('write_scene', '{"cues": 3}')).toMatch(/^400 invalid: content: Required; cues/);
  expect(await post('vault_status', '{}', '')).toMatch(/^401 unauthorized/);
  expect(await post('vault_status', '{}', 'ks_unknown')).toMatch(/^401 unauthorized/);
  expect(await post('config_get', '{}')).toMatch(/^403 forbidden/);
  expect(await post('constructor', '{}')).toMatch(/^404 not_found/);
  expect(await post('write_scene', JSON.stringify({ content: 'x'.repeat(1_000_001) }))).toMatch(
    /^413 too_large/,
  );
  expect(await post('read_memory', '{"identifier": "diary/a.md"}', keepsake.token)).toMatch(/^423 locked/);
  expect(await post('recall_memory', '{"query": "x", "limit": "3", "since": null}')).toMatch(/^200/);
  await keepsake.call('token_revoke', { id: (await keepsake.call('token_list', {})).tokens.at(-1)!.id });
  expect(await post('vault_status', '{}')).toMatch(/^401/);
});

it('refuses a foreign Host or Origin', async () => {
  const { url } = await startKeepsake();
  const status = (headers: Record<string, string>) =>
    new Promise((resolve) =>
      request(`${url}/healthz`, { headers }, (response) => resolve(response.resume().statusCode)).end(),
    );
  expect([
    await status({}),
    await status({ origin: url }),
    await status({ host: `localhost:${new URL(url).port}` }),
  ]).toEqual([200, 200, 200]);
  for (const headers of [
    { host: 'rebound.example' },
    { origin: 'https://other.example' },
    { origin: 'null' },
  ])
    expect(await status(headers)).toBe(403);
});

it('describes every operation in OpenAPI', async () => {
  const { url } = await startKeepsake();
  const { paths } = await (await fetch(`${url}/api/openapi.json`)).json();
  expect(Object.keys(paths)).toEqual(
    expect.arrayContaining([...OPERATIONS.map(({ name }) => `/api/ops/${name}`), '/api/hook/recall']),
  );
  expect(paths['/api/ops/write_scene'].post.requestBody.content['application/json'].schema.required).toEqual([
    'content',
  ]);
});

it('speaks MCP over HTTP as an agent, whatever the token', async () => {
  const { url, token } = await startKeepsake();
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${url}/mcp`), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
    }),
  );
  onTestFinished(() => client.close());
  expect(client.getInstructions()).toContain('memory_search');
  const { tools } = await client.listTools();
  expect(tools.find(({ name }) => name === 'memory_search')!.annotations!.readOnlyHint).toBe(true);
  expect(await toolNames(client)).not.toContain('recall_memory');
  const { id } = await useTool(client, 'write_scene', { content: 'Plum jam.' });
  expect((await useTool(client, 'memory_search', { query: 'plum' })).hits).toMatchObject([{ id }]);
  await expect(useTool(client, 'config_get', {})).rejects.toThrow('forbidden');
});

it('tells a running stdio client when a switch adds tools', async () => {
  const keepsake = machine();
  const client = await keepsake.mcp();
  let told = false;
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => {
    told = true;
  });
  expect(await toolNames(client)).not.toContain('annotate');
  await keepsake.ok('config', 'features.scene_tools', 'true');
  expect(await toolNames(client)).toContain('annotate');
  await expect.poll(() => told).toBe(true);
  await expect(useTool(client, 'token_create', { role: 'owner' })).rejects.toThrow('forbidden');
});

it('exits with 0, 1 or 2, and keeps results and errors apart', async () => {
  const keepsake = machine();
  keepsake.write('Old note.md', 'Adopted plum.');
  await keepsake.ok('init', '--user', '小满', '--time-zone', 'Asia/Shanghai', '--language', 'zh');
  expect([keepsake.read('Old note.md'), keepsake.read('keepsake.yaml')]).toEqual([
    'Adopted plum.',
    expect.stringContaining('user: 小满'),
  ]);
  expect(await keepsake.ok('token')).toMatch(/^ks_\w+\n$/);
  expect(await keepsake.ok('search', 'plum')).toContain('Old note');
  expect(
    (await keepsake.run(['call', 'write_scene', '-'], { stdin: '\ufeff{"content": "From stdin."}' })).status,
  ).toBe(0);
  expect(await keepsake.run(['show', 'nothing'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('nothing'),
  });
  for (const args of [
    ['frobnicate'],
    ['remember'],
    ['call', 'write_scene', '{'],
    ['token', '--role', 'king'],
  ])
    expect(await keepsake.run(args)).toMatchObject({ status: 2, stdout: '' });
});
