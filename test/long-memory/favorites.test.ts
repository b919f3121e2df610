import { expect, it } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';

it('lists and sets favourites behind their own switch, while edit_memory needs none', async () => {
  const keepsake = await startKeepsake();
  const { call } = await keepsake.agent();
  const first = await call('write_scene', { content: 'The ticket.', date: '2026-01-01' });
  const second = await call('write_scene', { content: 'The tin.', date: '2026-02-01' });
  const { rev } = await call('edit_memory', { identifier: first.id, rev: first.rev, favorite: true });
  for (const other of ['association', 'relations_auto_accept']) await keepsake.set(`features.${other}`, true);
  await expect(call('read_favorites', {})).rejects.toMatchObject({ code: 'forbidden' });
  await keepsake.set('features.favorites', true);
  await call('set_favorite', { identifier: second.id });
  expect((await call('read_favorites', {})).items).toMatchObject([
    { body: 'The tin.' },
    { body: 'The ticket.' },
  ]);
  await call('edit_memory', { identifier: first.id, rev, status: 'archived' });
  await call('set_favorite', { identifier: second.id, favorite: false });
  expect((await call('read_favorites', {})).total).toBe(0);
  expect((await call('read_favorites', { include_archived: true })).total).toBe(1);
});

it('changes neither a score nor a cooldown', async () => {
  const { call, recalledIds } = await startKeepsake();
  const query = 'who has the spare key?';
  const { id } = await call('write_scene', { content: 'The spare key is with the baker.' });
  await call('write_scene', { content: 'The key of the sonata is F minor, and spare in texture.' });
  const scores = async () => [
    (await call('hook_recall', { query })).cards.map((card) => [card.id, card.score]),
    (await call('memory_search', { query })).hits.map((hit) => [hit.id, hit.score]),
  ];
  const before = await scores();
  await call('set_favorite', { identifier: id });
  expect(await scores()).toEqual(before);
  expect(await recalledIds(query)).toContain(id);
  await call('delivery_record', { receipt_id: '1', window_id: 'main', delivered_ids: [id] });
  expect(await recalledIds(query)).not.toContain(id);
});
