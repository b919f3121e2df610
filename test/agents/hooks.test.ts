import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, it, onTestFinished } from 'vitest';
import { COMMAND_FILE, PACKAGE_ROOT } from '../../src/base/places.js';
import { useTool } from '../support/command.js';
import { startKeepsake } from '../support/keepsake.js';
import { repository } from '../support/repository.js';
import { filesIn, jsonl } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';

const SCENE = 'The lighthouse keeper hid the brass telescope under the third stair.';
const QUESTION = 'Where did the lighthouse keeper hide the brass telescope?';

async function shell(command: string, stdin: string | undefined, env: Record<string, string>) {
  const child = spawn(command, { shell: true, env });
  if (stdin !== undefined) child.stdin.on('error', () => undefined).end(stdin);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, output: JSON.parse(stdout), stderr };
}

/** The Claude Code plugin, copied as an install copies it, and given the payloads that Claude Code documents. */
async function claudeCode(extraEnv = {}) {
  const keepsake = await startKeepsake({ env: extraEnv });
  const cwd = await repository(keepsake.root, 'shop');
  const copy = join(keepsake.root, 'plugin cache');
  cpSync(join(PACKAGE_ROOT, 'plugins/claude-code'), copy, { recursive: true });
  const env = { ...keepsake.env, CLAUDE_PLUGIN_ROOT: copy };
  const { hooks } = JSON.parse(filesIn(copy).read('hooks/hooks.json'));
  const transcript_path = join(keepsake.root, 'session.jsonl');
  async function fire(event: string, more: object) {
    const payload = { session_id: 's1', transcript_path, cwd, hook_event_name: event, ...more };
    const { status, output, stderr } = await shell(
      hooks[event][0].hooks[0].command,
      JSON.stringify(payload),
      env,
    );
    expect([status, stderr]).toEqual([0, '']);
    if (output.hookSpecificOutput) expect(output.hookSpecificOutput.hookEventName).toBe(event);
    return output.hookSpecificOutput?.additionalContext ?? output;
  }
  const archived = async () =>
    (await keepsake.call('source_message_search', {})).hits.reverse().map(({ text }) => text);
  return { ...keepsake, cwd, copy, fire, archived };
}

it('gives the snapshot at start and after compaction, recalls once, and archives nothing unasked', async () => {
  const { call, cwd, fire, archived } = await claudeCode();
  await call('write_scene', { content: SCENE });
  await call('memory_add', { target: 'key', content: 'Sign every release with the orchard key.', cwd });
  for (const source of ['startup', 'compact'])
    expect(await fire('SessionStart', { source })).toContain('orchard key');
  expect(await fire('UserPromptSubmit', { prompt: QUESTION })).toContain(SCENE);
  expect(await fire('Stop', { stop_hook_active: false, last_assistant_message: 'Under a stair.' })).toEqual(
    {},
  );
  for (const prompt of [QUESTION, 'Do we sign every release with the orchard key?'])
    expect(await fire('UserPromptSubmit', { prompt })).toEqual({});
  expect(await archived()).toEqual([]);
});

it('archives each turn once, also when the log lags or the owner has heard no prompt', async () => {
  const { set, fire, archived, root, call } = await claudeCode();
  await set('archive_hook_turns', true);
  const line = (type: string, uuid: string, content: unknown, more = {}) => ({
    type,
    uuid,
    timestamp: '2026-01-02T03:04:05Z',
    message: { content },
    ...more,
  });
  filesIn(root).write(
    'session.jsonl',
    jsonl([
      line('user', 'u1', '继续'),
      line('user', 'u2', [{ type: 'tool_result', content: 'output' }]),
      line('user', 'u3', 'A reminder.', { isMeta: true }),
      line('assistant', 'a1', [{ type: 'text', text: '好了。' }]),
    ]),
  );
  for (const _ of [1, 2]) await fire('Stop', { last_assistant_message: '好了。' });
  await fire('UserPromptSubmit', { prompt: '继续' });
  await fire('Stop', { last_assistant_message: 'More done.' });
  await fire('Stop', { stop_hook_active: true, last_assistant_message: 'And checked.' });
  expect(await archived()).toEqual(['继续', '好了。', '继续', 'More done.', 'And checked.']);
  expect((await call('source_message_search', { query: '好了' })).hits).toMatchObject([{ source_id: 'a1' }]);
});

it('answers a prompt while the models are still loading', async () => {
  const hub = await scriptedServer(() => undefined);
  const { call, fire } = await claudeCode({ KEEPSAKE_MODELS: '', HF_ENDPOINT: hub.url });
  await call('write_scene', { content: SCENE });
  await expect.poll(() => hub.requests.length).toBeGreaterThan(0);
  expect(await fire('UserPromptSubmit', { prompt: QUESTION })).toContain(SCENE);
  expect((await call('vault_status', {})).models.embedder).toBeNull();
});

it('exits with 0 and an empty answer whatever goes wrong', async () => {
  const { env, root, copy } = await claudeCode();
  const hook = `"${process.execPath}" "${COMMAND_FILE}" hook`;
  const payload = JSON.stringify({ prompt: QUESTION });
  const strange = { ...env, KEEPSAKE_HOME: join(root, 'another') };
  const results = await Promise.all([
    shell(`${hook} prompt`, undefined, env),
    shell(`${hook} prompt`, 'not JSON', env),
    shell(`${hook} prompt`, '{"prompt": 7}', env),
    shell(`${hook} sunrise --odd`, payload, env),
    shell(`${hook} prompt`, payload, strange),
    shell(`"${process.execPath}" "${copy}/lib/launch.mjs" hook prompt`, payload, { ...strange, PATH: '' }),
  ]);
  const causes = [/in time/, /JSON payload/, /prompt: /, /one of/, /another home/, /not found/];
  expect(results).toEqual(
    causes.map((cause) => ({ status: 0, output: {}, stderr: expect.stringMatching(cause) })),
  );
});

it("serves MCP from the plugin, in the client's root or else its own directory", async () => {
  const { copy, env, root, cwd, call } = await claudeCode();
  const blog = await repository(root, 'my blog');
  const { args } = JSON.parse(filesIn(copy).read('.mcp.json')).mcpServers.keepsake;
  for (const [content, roots] of [
    ['In its directory.', undefined],
    ['In its root.', [{ uri: pathToFileURL(blog).href }]],
  ] as const) {
    const client = new Client({ name: 'test', version: '1' }, { capabilities: roots ? { roots: {} } : {} });
    if (roots) client.setRequestHandler(ListRootsRequestSchema, () => ({ roots }));
    const expanded = args.map((arg) => arg.replace(/\$\{CLAUDE_PLUGIN_ROOT\}/, copy));
    await client.connect(new StdioClientTransport({ command: process.execPath, args: expanded, env, cwd }));
    onTestFinished(() => client.close());
    const names = (await client.listTools()).tools.map(({ name }) => name);
    expect(names).toEqual(
      expect.arrayContaining(['memory_context', 'memory_add', 'memory_suggest', 'memory_todo']),
    );
    await useTool(client, 'memory_add', { target: 'project', content });
    expect((await useTool(client, 'memory_context', {})).text).toContain(content);
  }
  const notes = async (place: string) => (await call('memory_list', { target: 'project', cwd: place })).items;
  expect([await notes(cwd), await notes(blog)]).toMatchObject([
    [{ snippet: 'In its directory.' }],
    [{ snippet: 'In its root.' }],
  ]);
});
