import { expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/base/clock.js';
import { draw, markTold, morningDream } from '../../src/features/companion/dreams.js';
import { addDays } from '../../src/vault/dates.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { DREAM, dreamer, type Input } from './support.js';

it('dreams once a day after four, from recent material, and labels it', async () => {
  const { call, clock, inputs, run, read } = await dreamer();
  await call('write_scene', { content: 'Long ago.', date: '2026-02-01' });
  await call('write_diary', { content: 'A diary page.' });
  await run();
  expect(inputs).toEqual([]);
  clock.advance(HOUR_MS);
  await run();
  await run();
  expect(inputs.map(({ materials }) => materials.map(({ text }: Input) => text))).toEqual([
    ['We climbed the lighthouse.'],
  ]);
  const { dreams } = await call('dream_read', {});
  expect(dreams).toMatchObject([{ date: '2026-03-02', imagined: true, title: DREAM.title }]);
  expect(read(dreams[0]!.path)).toMatch(/materials:\n.*scenes\/[\s\S]*imagined, and did not happen/);
  clock.advance(DAY_MS);
  await run();
  expect((await call('dream_read', { index: '2,1' })).dreams.map(({ date }) => date)).toEqual([
    '2026-03-02',
    '2026-03-03',
  ]);
  clock.advance(2 * DAY_MS);
  await run();
  expect(inputs).toHaveLength(2);
  await call('write_diary', { content: 'Only the diary.' });
  await call('write_diary', { content: 'Sealed.', unlock_at: '2030-01-01' });
  await run();
  expect(inputs[2].materials).toMatchObject([{ text: 'Only the diary.' }]);
});

it('makes no second attempt after a failure, even after a restart', async () => {
  const { clock, inputs, run, stop, root } = await dreamer(() => undefined);
  clock.advance(HOUR_MS);
  expect((await run()).missing).toEqual([expect.stringContaining('HTTP 500')]);
  await stop();
  await (await startKeepsake({ root, clock })).call('chores_run', {});
  expect(inputs).toHaveLength(1);
});

it('makes no second attempt after a lost draw, and wins its share of days', async () => {
  const { clock, inputs, run, set, services } = await dreamer();
  await set('dreams.probability', 0);
  clock.advance(HOUR_MS);
  await run();
  await set('dreams.probability', 1);
  await run();
  expect(inputs).toEqual([]);
  const draws = Array.from({ length: 2000 }, (_, at) =>
    draw(services.vault, 'main', addDays('2026-01-01', at)),
  );
  expect(draws.filter((value) => value < 0.4).length / draws.length).toBeCloseTo(0.4, 1);
});

it('is never recalled or found as fact, is read by a tool behind its switch, and is not dreamt again elsewhere', async () => {
  const { call, clock, run, agent, set, searchIds, recalledIds, read, inputs, services } = await dreamer();
  clock.advance(HOUR_MS);
  await run();
  expect([
    await searchIds('whale piano'),
    await recalledIds('Do you remember the whale and my piano?'),
  ]).toEqual([[], []]);
  const reader = await agent();
  await expect(reader.call('dream_read', {})).rejects.toMatchObject({ code: 'forbidden' });
  await set('features.dream_read', true);
  const { path } = (await reader.call('dream_read', { index: 1 })).dreams[0]!;
  await expect(call('dream_read', { index: 2 })).rejects.toMatchObject({ code: 'not_found' });

  const files = { [path]: read(path), 'keepsake.yaml': read('keepsake.yaml') };
  const other = await startKeepsake({ files, clock: testClock('2026-03-02T09:00:00+08:00') });
  for (const key of ['upstreams', 'chat_models'] as const)
    await other.services.local.set([key], services.local.current[key]);
  await other.call('write_scene', { content: 'Breakfast.' });
  expect((await other.call('chores_run', {})).missing).toEqual([]);
  expect(inputs).toHaveLength(1);
});

it('is told behind its own switch, in its space, after the hour, while under a day old, and until a reply is complete', async () => {
  const { clock, run, set, services, call } = await dreamer();
  const due = (space = 'main') => morningDream(services.gate.viewFor({ role: 'agent', space }));
  clock.set('2026-03-02T09:00:00+08:00');
  await run();
  await set('features.dreams', false);
  expect(due()).toBeUndefined();
  await set('features.dream_morning', true);
  expect(due()!.text).toMatch(/as a dream and never as something that happened[\s\S]*A whale/);
  expect(due('other')).toBeUndefined();
  for (const time of ['2026-03-03T03:59:00+08:00', '2026-03-03T09:00:00+08:00']) {
    clock.set(time);
    expect(due()).toBeUndefined();
  }
  clock.set('2026-03-03T08:00:00+08:00');
  await markTold(services.gate.viewForJob('upkeep'), due()!.id);
  expect(due()).toBeUndefined();
  expect((await call('dream_read', {})).dreams).toMatchObject([{ told: '2026-03-03T08:00:00+08:00' }]);
});
