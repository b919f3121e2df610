import { expect, it } from 'vitest';
import { gitIn } from '../support/git.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { repository } from '../support/repository.js';

it.each(['memory', 'user', 'project', 'daily', 'key'] as const)(
  'adds, lists, replaces, expands, archives, restores and removes on the %s track',
  async (target) => {
    const keepsake = await startKeepsake();
    const { call } = target === 'key' ? keepsake : await keepsake.agent();
    const cwd = await repository(keepsake.root, 'shop');
    const act = async (action, more = {}) => (await call('memory', { action, target, cwd, ...more })).entries;
    const [added] = await act('add', { content: '部署前先跑 lint', summary: 'lint first' });
    await act('add', { content: 'Another entry about lint.' });
    await expect(act('remove', { match: 'lint' })).rejects.toThrow(/2 entries contain/);
    await expect(act('remove', { match: 'absent' })).rejects.toMatchObject({ code: 'not_found' });
    const long = `Deploy on Tuesdays. ${'Details. '.repeat(100)}End.`;
    expect(await act('replace', { match: '部署', content: long })).toMatchObject([
      { id: added!.id, summary: null },
    ]);
    expect(await act('expand', { id: added!.id })).toMatchObject([{ content: long }]);
    await act('archive', { match: 'tuesdays' });
    expect(await act('list', { filter: 'Tuesdays' })).toEqual([]);
    expect(await act('list', { archived: true })).toMatchObject([{ id: added!.id }]);
    await act('restore', { match: 'Tuesdays' });
    await act('remove', { match: 'Another' });
    expect(await act('list')).toMatchObject([{ id: added!.id, target }]);
  },
);

it('adds no exact duplicate, even at once, shows near ones, and supersedes them on request', async () => {
  const clock = testClock('2026-12-20T10:00:00Z');
  const { call } = await (await startKeepsake({ clock })).agent();
  const add = (content: string, more = {}) => call('memory_add', { target: 'user', content, ...more });
  const all = await Promise.all(
    ['Prefers pnpm for installs.', ' prefers  pnpm for installs\r\n'].map((text) => add(text)),
  );
  expect(all.map(({ duplicate }) => duplicate).sort()).toEqual([false, true]);
  expect((await add('对花生过敏')).similar).toEqual([]);
  const near = await add('Prefers bun for installs.');
  expect(near.similar).toMatchObject([{ id: all[0]!.id }]);
  expect(await add('Prefers bun for installs.', { supersedes: [all[0]!.id] })).toMatchObject({
    id: near.id,
    similar: [],
  });
  expect((await call('read_memory', { identifier: all[0]!.id })).status).toBe('superseded');
  await add('Ran the tests.', { target: 'daily' });
  clock.set('2026-12-21T10:00:00Z');
  expect((await add('Ran the tests.', { target: 'daily' })).duplicate).toBe(false);
});

it('adds a batch whole or not at all, filters secrets, and keeps feedback', async () => {
  const { call } = await (await startKeepsake()).agent();
  const entries = [{ content: 'Good.' }, { content: 'password: hunter2hunter2' }];
  await expect(call('memory', { action: 'add', target: 'memory', entries })).rejects.toThrow(
    /content filtered/,
  );
  expect((await call('memory', { action: 'list' })).total).toBe(0);
  const { entries: added } = await call('memory', {
    action: 'add',
    target: 'daily',
    entries: [
      { content: 'Staging takes password: hunter2hunter2 for now' },
      { sentiment: 'negative', quote: 'too "long"' },
    ],
  });
  expect(added[0]!.content).not.toContain('hunter2');
  expect(added[1]!.content).toBe('[Feedback] sentiment=negative; quote="too \\"long\\""');
});

it('takes the branch from git', async () => {
  const { call, root } = await startKeepsake();
  const cwd = await repository(root, 'shop');
  await call('memory_add', {
    target: 'key',
    content: 'Freeze the schema.',
    cwd,
    branches: 'release/1, hotfix',
  });
  const shown = async (branch?: string) =>
    (await call('memory_context', { cwd, branch })).text.includes('Freeze');
  expect([await shown(), await shown('hotfix')]).toEqual([false, true]);
  await gitIn(cwd)('switch', '-c', 'release/1');
  expect(await shown()).toBe(true);
  await gitIn(cwd)('switch', '--detach');
  expect(await shown()).toBe(false);
});
