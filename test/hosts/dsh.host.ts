import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { PACKAGE_ROOT } from '../../src/base/places.js';
import { filesIn } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';
import { hostMachine, QUESTION, RULE, SCENE } from './host-machine.js';

/** Each request with tools gets the script's next step: a tool call, or else a plain answer. */
async function dshMachine(script: ([name: string, input: object] | string)[]) {
  const machine = await hostMachine();
  const model = await scriptedServer(({ body }, response) => {
    const step = (body.tools?.length && script.shift()) || 'Done.';
    const call = {
      index: 0,
      id: `call_${script.length}`,
      type: 'function',
      function: { name: step[0], arguments: JSON.stringify(step[1]) },
    };
    const [delta, finish_reason] =
      typeof step === 'string' ? [{ content: step }, 'stop'] : [{ tool_calls: [call] }, 'tool_calls'];
    const chunks = [{ delta: { role: 'assistant', ...delta } }, { delta: {}, finish_reason }];
    const events = chunks.map(
      (choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`,
    );
    return response.setHeader('content-type', 'text/event-stream').end(`${events.join('')}data: [DONE]\n\n`);
  });
  Object.assign(machine.hostEnv, {
    DSH_TELEMETRY_DISABLED: '1',
    DEEPSEEK_API_KEY: 'dummy',
    DEEPSEEK_BASE_URL: model.url,
    DEEPSEEK_SEARCH_BASE_URL: model.url,
  });
  return {
    ...machine,
    profiles: filesIn(join(machine.env.HOME!, '.dsh/profiles')),
    requests: () => model.requests.map(({ body }) => body).filter(({ tools }) => tools?.length),
  };
}

const said = (request) =>
  request.messages
    .map(({ content }) => (typeof content === 'string' ? content : JSON.stringify(content)))
    .join('\n');
const resultIn = (request) => request.messages.findLast(({ role }) => role === 'tool').content;

it('brings the snapshot, a card and tool results to the model, linked by setup, and is gone after undo', async () => {
  const dsh = await dshMachine([
    ['memory_search', { query: 'telescope' }],
    ['memory', { action: 'add', target: 'key', content: 'Sneaked in.' }],
    ['memory', { action: 'add', target: 'project', content: 'Uses pnpm.' }],
    'Under the third stair.',
    ['write', { file_path: 'map.txt', content: 'X' }],
    ['todo_write', { todos: [{ content: 'Fetch a shovel', status: 'pending' }] }],
    'Drew it.',
  ]);
  await dsh.ok('setup', 'dsh', '--profile', 'headless', '--archive');
  await dsh.ok('stop');
  expect(await dsh.host('dsh', '--profile', 'headless', QUESTION)).toContain('Under the third stair.');
  const [first, second, third, last] = dsh.requests();
  expect(first.tools.map((tool) => tool.function.name)).toEqual(
    expect.arrayContaining([
      'memory',
      'memory_todo',
      'memory_search',
      'memory_suggest',
      'write_scene',
      'read_memory',
    ]),
  );
  expect(said(first)).toContain(RULE);
  expect(said(first)).toContain(SCENE);
  expect(JSON.parse(resultIn(second)).hits).toMatchObject([{ snippet: SCENE }]);
  expect(resultIn(third)).toContain('memory_suggest');
  expect(said(last).split(RULE)).toHaveLength(2);
  expect((await dsh.call('memory_list', { target: 'project', cwd: dsh.cwd })).items).toHaveLength(1);
  expect((await dsh.call('memory_list', { target: 'key' })).items).toHaveLength(1);
  expect(await dsh.archived()).toEqual([
    ['user', QUESTION],
    ['assistant', 'Under the third stair.'],
  ]);
  await dsh.host('dsh', '--profile', 'headless', 'Draw a map.');
  expect(said(dsh.requests().at(-1))).toContain(`Asked: ${QUESTION} | Done: Under the third stair.`);
  expect((await dsh.call('memory_context', { cwd: dsh.cwd })).text).toContain(
    'Files touched: map.txt\n- Unfinished: Fetch a shovel',
  );

  await dsh.ok('setup', 'dsh', '--profile', 'headless', '--undo');
  await dsh.host('dsh', '--profile', 'headless', QUESTION);
  expect(JSON.stringify(dsh.requests().at(-1))).not.toMatch(/keepsake_context|memory_suggest/);
});

it('installs from a tarball, gives a subagent less, archives nothing by default, and outlives a vault that cannot be opened', async () => {
  const dsh = await dshMachine([
    ['subagent', { description: 'Look', prompt: QUESTION, run_in_background: false }],
  ]);
  await dsh.host(
    'npm',
    'pack',
    join(PACKAGE_ROOT, 'plugins/dsh'),
    '--offline',
    '--pack-destination',
    dsh.root,
  );
  const tarball = readdirSync(dsh.root).find((name) => name.endsWith('.tgz'))!;
  await dsh.host('dsh', 'plugin', '--profile', 'headless', 'add', join(dsh.root, tarball));
  const configure = (memoryDir: string) =>
    dsh.profiles.write(
      'headless/cordis.patch.yml',
      JSON.stringify([{ id: 'keepsake', config: { memoryDir, home: dsh.places.home } }]),
    );
  configure(dsh.places.vault);
  await dsh.host('dsh', '--profile', 'headless', 'Send someone to look.');
  const [parent, child] = dsh.requests().map(said);
  expect(parent).toContain('Keeping memory');
  for (const part of [RULE, 'You are a subagent']) expect(child).toContain(part);
  expect(child).not.toMatch(/Keeping memory|third stair/);
  expect(await dsh.archived()).toEqual([]);

  filesIn(dsh.root).write('future/keepsake.yaml', 'format: 99\n');
  configure(join(dsh.root, 'future'));
  expect(await dsh.host('dsh', '--profile', 'headless', QUESTION)).toContain('Done.');
  expect(said(dsh.requests().at(-1))).not.toContain('keepsake_context');
});

it('approves a suggestion in the tab, and reminds of unrecorded work', async () => {
  const suggestion = 'Run <b>migrations</b> before the tests.';
  const dsh = await dshMachine([
    ['memory_suggest', { target: 'key', content: suggestion, reason: 'It failed twice.' }],
    'Suggested.',
    'Only talk.',
    ['memory_search', { query: 'tests' }],
    'Searched.',
    ['memory', { action: 'add', target: 'daily', content: 'Mended the tests.' }],
    'Recorded.',
    'Goodbye.',
  ]);
  await dsh.ok('setup', 'dsh');
  dsh.profiles.write(
    'web/cordis.patch.yml',
    `${dsh.profiles.read('web/cordis.patch.yml')}    writeGuard: { enabled: true }\n`,
  );
  filesIn(dsh.cwd).write(
    '.dsh/skills/release/SKILL.md',
    '---\nname: release\ndescription: Cut a release.\n---\nTag it.\n',
  );
  const server = spawn('dsh', ['--profile', 'web', '--no-open', '--port', '0'], {
    env: dsh.hostEnv,
    cwd: dsh.cwd,
  });
  const exited = once(server, 'close');
  onTestFinished(async () => void (server.kill() && (await exited)));
  let output = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (output += chunk));
  await expect.poll(() => output, { timeout: 120_000 }).toMatch(/http:\/\/127\.0\.0\.1:\d+/);
  const url = /http:\/\/127\.0\.0\.1:\d+/.exec(output)![0];
  await fetch(`${url}/api/workspace.create`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      type: 'client-request',
      rpcId: '1',
      method: 'workspace.create',
      payload: { path: dsh.cwd },
    }),
  });

  const browser = await chromium.launch({
    executablePath: process.env.KEEPSAKE_TEST_CHROMIUM ?? '/usr/bin/chromium',
    env: dsh.hostEnv,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ locale: 'en-US' });
  page.setDefaultTimeout(120_000);
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  const press = (name: string, within = page.locator('body')) =>
    within.getByRole('button', { name, exact: true }).click();
  async function turn(prompt: string, reply: string) {
    await page.locator('textarea').last().fill(prompt);
    await page.keyboard.press('Enter');
    await page.getByText(reply, { exact: true }).waitFor();
    return dsh
      .requests()
      .at(-1)
      .messages.map(({ content }) => String(content))
      .findLast((text) => text.includes('Keeping memory'));
  }
  await page.goto(url);
  await press('Continue');
  await turn('Think of a rule.', 'Suggested.');

  await page.getByRole('tab', { name: 'Memory' }).click();
  const tab = page.getByRole('region', { name: 'Keepsake' });
  await tab.getByLabel('Something to keep').fill('Typed by hand.');
  await press('Add', tab);
  await tab.getByRole('listitem').getByText('Typed by hand.').waitFor();
  await press('Queue', tab);
  expect(await tab.getByLabel('Suggestion').inputValue()).toBe(suggestion);
  await press('Approve', tab);
  await tab.getByText('No suggestions here.').waitFor();
  expect((await dsh.call('memory_list', { target: 'key', cwd: dsh.cwd })).items).toMatchObject([
    { snippet: suggestion },
    { snippet: RULE },
  ]);
  await press('Todo', tab);
  await tab.getByLabel('Something to do').fill('Tag the release');
  await press('Add', tab);
  await tab.getByRole('listitem').getByText('Tag the release').waitFor();
  await press('Skills', tab);
  await tab.getByText('Cut a release.').waitFor();
  await press('Health', tab);
  await press('Preview a tidy-up', tab);
  await tab.getByText('Nothing to tidy.').waitFor();
  expect(dsh.requests()).toHaveLength(2);

  await page.getByRole('tab', { name: 'Chat' }).click();
  const backlog = '# ⚠️ Memory Write Backlog';
  const afterApproval = await turn('Chat a little.', 'Only talk.');
  for (const part of [suggestion, 'Typed by hand.']) expect(afterApproval).toContain(part);
  expect(await turn('Look around.', 'Searched.')).not.toContain(backlog);
  expect(await turn('Go on.', 'Recorded.')).toContain(backlog);
  expect(await turn('That is all.', 'Goodbye.')).not.toContain(backlog);
  expect(errors).toEqual([]);
});
