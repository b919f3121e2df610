import { appendFileSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { COMMAND_FILE, PACKAGE_ROOT } from '../../src/base/places.js';
import { startCodex } from '../../src/cli/codex-server.js';
import { filesIn } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';
import { hostMachine, QUESTION, RULE, SCENE } from './host-machine.js';

const REPLY = 'Under the third stair.';
const OFF = ['remote_plugin', 'apps', 'daemon_auto_start', 'daemon_updates', 'unbounded_connection_retries'];

async function codexMachine({ plugins = false, script = [] as object[] } = {}) {
  const machine = await hostMachine();
  const model = await scriptedServer((_request, response) => {
    const id = `r${model.requests.length}`;
    const item = script.shift() ?? {
      type: 'message',
      id: `msg_${id}`,
      role: 'assistant',
      content: [{ type: 'output_text', text: REPLY }],
    };
    const events = [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id } },
    ];
    const stream = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
    return response.setHeader('content-type', 'text/event-stream').end(stream);
  });
  const home = join(machine.env.HOME!, '.codex');
  const config = filesIn(home).write(
    'config.toml',
    `model = "scripted"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false
[model_providers.mock]\nname = "mock"\nbase_url = "${model.url}/v1"\nwire_api = "responses"
[analytics]\nenabled = false\n[feedback]\nenabled = false
[features]\nplugins = ${plugins}\n${OFF.map((name) => `${name} = false\n`).join('')}`,
  );
  async function ask(method: string) {
    const codex = await startCodex('codex', machine.hostEnv);
    return (await codex.request(method, { cwds: [machine.cwd] }).finally(codex.close)).data;
  }
  return {
    ...machine,
    ask,
    home,
    requests: () => model.requests.map(({ body }) => body),
    /** As the person does under /hooks. */
    async trustHooks() {
      const [{ hooks }] = await ask('hooks/list');
      for (const { key, currentHash } of hooks) {
        // For a plugin's hook, a second hash covers the plugin's files.
        const [own, files] = currentHash.split('/');
        const hashes = `trusted_hash = "${own}"\n${files ? `trusted_content_hash = "${files}"\n` : ''}`;
        appendFileSync(config, `\n[hooks.state.${JSON.stringify(key)}]\n${hashes}`);
      }
    },
  };
}

const messages = (request) =>
  request.input
    .filter(({ type }) => type === 'message')
    .map(({ role, content }) => [role, content.map(({ text }) => text).join('\n')]);
const developer = (part: string) => ['developer', expect.stringContaining(part)];

it('receives the snapshot, a card and a tool result after setup, and archives the turn once', async () => {
  const call = {
    type: 'function_call',
    call_id: 'c1',
    namespace: 'mcp__keepsake',
    name: 'memory_list',
    arguments: '{"target":"key"}',
  };
  const codex = await codexMachine({ script: [call] });
  await codex.ok('setup', 'codex', '--archive');
  await codex.trustHooks();
  expect(await codex.ask('skills/list')).toMatchObject([
    { skills: expect.arrayContaining([expect.objectContaining({ name: 'remember' })]) },
  ]);
  await codex.ok('stop');
  // Otherwise Codex does not wait for the server, and a slow machine's first request has no tools.
  await codex.host('codex', 'exec', '-c', 'mcp_servers.keepsake.required=true', QUESTION);
  const [first, second] = codex.requests();
  expect(messages(first)).toEqual(expect.arrayContaining([developer(RULE), developer(SCENE)]));
  expect(JSON.stringify(second.input.find(({ type }) => type === 'function_call_output'))).toContain(RULE);
  const turn = [
    ['user', QUESTION],
    ['assistant', REPLY],
  ];
  expect(await codex.archived()).toEqual(turn);
  expect((await codex.call('memory_context', { cwd: codex.cwd })).text).toContain(`Done: ${REPLY}`);
  await codex.ok('import', join(codex.home, 'sessions'), '--yes');
  expect(await codex.archived()).toEqual(turn);

  await codex.ok('setup', 'codex', '--undo');
  await codex.host('codex', 'exec', QUESTION);
  expect(JSON.stringify(codex.requests().at(-1))).not.toMatch(/keepsake_context|memory_suggest/);
});

it('runs as an installed plugin, and has the snapshot again after compaction', async () => {
  const codex = await codexMachine({ plugins: true });
  mkdirSync(join(codex.root, 'bin'));
  symlinkSync(COMMAND_FILE, join(codex.root, 'bin/keepsake'));
  const { KEEPSAKE_VAULT, KEEPSAKE_HOME, KEEPSAKE_MODELS, PATH } = codex.env;
  Object.assign(codex.hostEnv, {
    KEEPSAKE_VAULT,
    KEEPSAKE_HOME,
    KEEPSAKE_MODELS,
    PATH: join(codex.root, 'bin') + delimiter + PATH,
  });
  await codex.host('codex', 'plugin', 'marketplace', 'add', join(PACKAGE_ROOT, 'plugins'));
  await codex.host('codex', 'plugin', 'add', 'keepsake@keepsake');
  await codex.trustHooks();
  await codex.host('codex', 'exec', QUESTION);
  expect(messages(codex.requests()[0])).toEqual(expect.arrayContaining([developer(RULE), developer(SCENE)]));
  expect(await codex.archived()).toEqual([]);

  const server = await startCodex('codex', codex.hostEnv);
  try {
    const { thread } = await server.request('thread/start', { cwd: codex.cwd });
    const threadId = thread.id;
    const finish = async (method: string, params: object, turns: number) => {
      await server.request(method, { threadId, ...params });
      const read = () =>
        server.request('thread/read', { threadId, includeTurns: true }).catch(() => undefined);
      await expect
        .poll(async () => (await read())?.thread.turns.filter(({ status }) => status === 'completed').length)
        .toBe(turns);
    };
    const input = [{ type: 'text', text: 'Hello.' }];
    await finish('turn/start', { input }, 1);
    await codex.call('memory_add', { target: 'user', content: 'Added before the compaction.' });
    await finish('thread/compact/start', {}, 2);
    await finish('turn/start', { input }, 3);
    expect(JSON.stringify(await server.request('mcpServerStatus/list', {}))).toContain('memory_suggest');
  } finally {
    await server.close();
  }
  expect(messages(codex.requests().at(-1))).toContainEqual(developer('Added before the compaction.'));
});

it('opens a thread whose history reaches the model in its own roles', async () => {
  const codex = await codexMachine();
  const long = `Last time: ${'我们聊了很久。'.repeat(3000)} The end.`;
  await codex.call('write_scene', { content: long, favorite: true });
  await codex.call('turn_record', {
    receipt_id: '1',
    window_id: 'old',
    user_message: 'Shall we go on?',
    assistant_message: 'Gladly.',
  });
  const { stdout, stderr } = await codex.run(['resume', '--codex', '--json'], { cwd: codex.cwd });
  expect([stderr, codex.requests()]).toEqual(['', []]);
  expect(readdirSync(join(codex.home, 'sessions'))).toHaveLength(1);
  await codex.host('codex', 'exec', 'resume', JSON.parse(stdout).thread_id, 'Here again.');
  const seen = messages(codex.requests()[0]);
  const start = seen.findIndex(([, text]) => text.includes(long));
  expect(seen.slice(start, start + 5)).toEqual([
    developer('History from earlier conversations'),
    developer('are history'),
    ['user', 'Shall we go on?'],
    ['assistant', 'Gladly.'],
    developer('That was the history'),
  ]);
  expect(seen.at(-1)).toEqual(['user', 'Here again.']);
});
