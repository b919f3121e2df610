import { expect, it } from 'vitest';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { repository } from '../support/repository.js';

async function start(files = {}) {
  // Sunday the 20th in Shanghai, and still the 19th in UTC.
  const clock = testClock('2026-12-19T17:00:00Z');
  const keepsake = await startKeepsake({
    clock,
    files,
    profile: { language: 'en', timeZone: 'Asia/Shanghai' },
  });
  const { call } = await keepsake.agent();
  const todo = async (action, more = {}) => {
    clock.advance(1000);
    return (await call('memory_todo', { action, ...more })).todos;
  };
  const list = async (more = {}) => (await todo('list', more)).map(({ content }) => content);
  return { ...keepsake, clock, todo, list };
}

it('ranks the smart view and shows at most eight', async () => {
  const { todo, list, root } = await start();
  const [cwd, elsewhere] = [await repository(root, 'shop'), await repository(root, 'blog')];
  for (const [content, more] of Object.entries({
    here: { cwd },
    foreign: { cwd: elsewhere, due: '2026-01-01' },
    someday: { target: 'life' },
    urgent: { urgent: true },
    important: { target: 'life', important: true },
    both: { quadrant: 'q1' },
    today: { due: '2026-12-20' },
    overdue: { due: '2026年12月19日' },
    errand: { target: 'daily' },
  }))
    await todo('add', { content, ...more });
  expect(await list({ cwd })).toEqual(['overdue', 'today', 'both', 'important', 'here', 'errand']);
  expect(await list({ target: 'life' })).toEqual(['important', 'someday']);
  for (const n of [1, 2, 3, 4]) await todo('add', { content: `more ${n}`, cwd });
  expect(await list({ cwd })).toHaveLength(8);
  expect(await list({ cwd, all: true })).toHaveLength(12);
});

it('updates, finishes, reopens and removes by id', async () => {
  const { todo, list, read, call } = await start();
  const [{ id }] = await todo('add', {
    content: 'Renew the passport',
    due: 'tomorrow',
    important: true,
    cat: 'papers',
  });
  expect(await todo('update', { id, urgent: true })).toMatchObject([
    { quadrant: 'q1', due: '2026-12-21', category: 'papers' },
  ]);
  expect(await todo('update', { id, due: '后天', target: 'life', status: 'doing' })).toMatchObject([
    { due: '2026-12-22', target: 'life' },
  ]);
  await expect(todo('update', { id, due: 'whenever' })).rejects.toThrow(/^due:/);
  await expect(todo('add', { content: 'x', target: 'project' })).rejects.toThrow(/^cwd:/);
  const { path } = await call('read_memory', { identifier: id });
  await todo('done', { id });
  expect([await list(), read(path).includes('done_at')]).toEqual([[], true]);
  expect(await todo('update', { id, status: 'pending', due: '' })).toMatchObject([{ due: null }]);
  expect(read(path)).not.toContain('done_at');
  await todo('remove', { id });
  expect(await list({ all: true })).toEqual([]);
});

it("lets yesterday's daily todos lapse, and reads one written by hand", async () => {
  const { todo, list, clock } = await start({ 'todos/Call the dentist.md': '---\nQuadrant: Q2\n---\n' });
  await todo('add', { content: 'lapsed', target: 'daily' });
  await todo('add', { content: 'finished', target: 'daily', status: 'done' });
  clock.set('2026-12-21T02:00:00Z');
  expect(await list()).toEqual(['Call the dentist']);
  expect(await list({ target: 'daily', past: true })).toEqual(['finished']);
  expect(await list({ target: 'daily', past: true, expired: true })).toEqual(['lapsed', 'finished']);
});
