import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bareRemote, gitIn, syncing } from '../support/git.js';
import { startKeepsake } from '../support/keepsake.js';
import { repository } from '../support/repository.js';

const rule = { target: 'key', content: 'Never deploy on Fridays.', reason: 'It broke twice.' } as const;

it('sums repeats, and ends with one memory and one project, when two machines work offline', async () => {
  const { url } = await bareRemote();
  const desk = await syncing();
  const shop = await repository(desk.root, 'shop');
  const { id } = await desk.call('memory_suggest', { ...rule, cwd: shop });
  await desk.join(url);
  const laptop = await syncing();
  await laptop.join(url);
  await desk.sync();
  await gitIn(laptop.root)('clone', shop, 'store');
  await gitIn(shop)('remote', 'add', 'origin', 'git@example.com:acme/shop.git');
  const machines = [
    [desk, shop],
    [laptop, join(laptop.root, 'store')],
  ] as const;
  for (const [{ call }, cwd] of machines) {
    await call('memory_suggest', { ...rule, cwd });
    await call('suggestion_review', { id, decision: 'approve' });
  }
  for (const machine of [desk, laptop, desk]) await machine.sync();
  for (const [{ call, settle }, cwd] of machines) {
    expect(await settle()).toMatchObject({ conflicts: [], problems: [] });
    expect((await call('memory_list', { target: 'key', cwd })).items).toHaveLength(1);
    expect((await call('suggestion_list', { statuses: ['approved'] })).suggestions).toMatchObject([
      { count: 3 },
    ]);
    expect((await call('project_list', {})).projects).toMatchObject([{ paths: { length: 2 } }]);
  }
});

it('does not bring back a removed key memory through an export, and forgets its suggestion with it', async () => {
  const [old, fresh] = [await startKeepsake(), await startKeepsake()];
  const approve = async (content: string) =>
    (
      await old.call('suggestion_review', {
        id: (await old.call('memory_suggest', { ...rule, content })).id,
        decision: 'approve',
      })
    ).id;
  const [removed, forgotten] = [
    await approve('Removed.'),
    await approve('Forgotten.'),
    await approve('Kept.'),
  ];
  rmSync(join(old.places.vault, (await old.call('read_memory', { identifier: removed })).path));
  await old.call('forget', { identifiers: [forgotten], write: true });
  const path = join(old.root, 'export.zip');
  await old.call('export_path', { path });
  await fresh.call('import_path', { path, write: true });
  expect((await fresh.settle()).problems).toEqual([]);
  expect((await fresh.call('memory_list', { target: 'key' })).items).toMatchObject([{ snippet: 'Kept.' }]);
  expect(
    (await fresh.call('memory_list', { kind: 'suggestion' })).items.map(({ snippet }) => snippet),
  ).toEqual(['Kept.', 'Removed.']);
});
