import { expect, it } from 'vitest';
import { overrules, reversalsIn } from '../../src/features/records/reversals.js';
import { agentSession } from '../support/agent.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { repository } from '../support/repository.js';

it.each([
  ['Auth now uses cookies instead of JWT', 'Auth uses JWT bearer tokens.', true],
  ['Auth now uses cookies instead of JWT', 'Partner webhooks are signed with a JWT.', false],
  ['We migrated from Jest to Vitest.', 'Run the tests with `jest --ci`.', true],
  ['Stop using axios in the worker', 'The web client calls the API through axios.', false],
  ["Don't drop Node 20", 'We support Node 20.', false],
  ['Should we drop Redis?', 'Sessions are in Redis.', false],
  ['Dropped Redis.', 'We no longer use Redis.', false],
  ['Dropped Redis.', 'Redis holds sessions. Deploys need a tag. Logs go to Loki.', false],
  ['不再使用 Webpack，改用 Vite', '打包用 Webpack', true],
  ['把日志库换成 pino', '测试放在源码旁边', false],
])('takes %j to overrule %j: %s', (newer, older, expected) =>
  expect(reversalsIn(newer).some((reversal) => overrules(reversal, older))).toBe(expected),
);

it('tells a later session what holds, whether the person or an agent reversed it', async () => {
  const clock = testClock(new Date().toISOString());
  const keepsake = await startKeepsake({ clock });
  const { call, settle } = keepsake;
  const cwd = await repository(keepsake.root, 'shop');
  const note = (content: string, more = {}) =>
    call('memory_add', { target: 'project', content, cwd, ...more });
  async function said(prompt: string) {
    await (await agentSession(keepsake, cwd)).turn(prompt);
    await settle();
    clock.advance(60_000);
  }
  const old = await note('Auth uses JWT bearer tokens, checked in the middleware.');
  await note('BullMQ needs a local Redis.');
  await note('Auth secrets: JWT keys must never be logged.', { pinned: true });
  await said('We use pnpm in this repo, never npm.');
  await said('We use BullMQ for background jobs.');
  await said("drop BullMQ, we're moving to pg-boss");
  expect((await note('Auth now uses cookies instead of JWT')).similar).toContainEqual(
    expect.objectContaining({ id: old.id }),
  );

  const snapshot = await (await agentSession(keepsake, cwd)).start();
  for (const part of ['pnpm', 'pg-boss', 'cookies', 'never be logged']) expect(snapshot).toContain(part);
  expect(snapshot).not.toMatch(/bearer|local Redis|We use BullMQ/);
  const { facts } = await call('fact_list', { cwd });
  expect(facts.map(({ text }) => text).join()).not.toContain('We use BullMQ');
  const ask = async (prompt: string) => (await agentSession(keepsake, cwd)).ask(prompt);
  expect(await ask('Install zod')).toContain('pnpm');
  expect(await ask('Which bearer tokens does the auth middleware check?')).not.toContain('bearer');
  expect((await call('memory_search', { query: 'bearer', cwd })).hits).toHaveLength(1);
  expect((await call('memory_list', { target: 'key', cwd })).items).toEqual([]);
});
