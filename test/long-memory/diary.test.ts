import { expect, it } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';

it('lists entries by date, in pages, and finds them by their words and comments', async () => {
  const { call } = await startKeepsake();
  const rain = await call('write_diary', { content: '今天下雨，我们在青禾书店躲雨。', date: '2026年3月1日' });
  const swim = await call('write_diary', {
    content: `A cold swim. ${'Brr. '.repeat(80)}`,
    date: '2026-03-09',
  });
  const kiln = await call('write_diary', { content: 'Fired the kiln.', date: '2026-04-02' });
  await call('comment_diary', { diary_id: kiln.id, content: 'The celadon cracked.' });
  const ids = async (input: object) => (await call('read_diary', input)).entries!.map(({ id }) => id);

  expect(await ids({})).toEqual([kiln.id, swim.id, rain.id]);
  expect(await ids({ date: '2026-03' })).toEqual([swim.id, rain.id]);
  expect(await ids({ date: '2026-03-01' })).toEqual([rain.id]);
  expect(await ids({ query: '书店' })).toEqual([rain.id]);
  expect(await ids({ query: 'celadon' })).toEqual([kiln.id]);
  const page = await call('read_diary', { limit: 1, offset: 1 });
  expect(page).toMatchObject({ entries: [{ id: swim.id }], total: 3, next_offset: 2 });
  expect(page.entries![0]!.excerpt.length).toBeLessThanOrEqual(150);
});

it('revises, refuses a stale revision, and adds a retried comment once', async () => {
  const { call } = await startKeepsake({ profile: { user: 'Mei' } });
  const { id: diary_id, rev } = await call('write_diary', { content: 'First words.', title: 'Sunday' });
  await call('revise_diary', { diary_id, rev, content: 'Second words.' });
  await expect(call('revise_diary', { diary_id, rev, content: 'Lost.' })).rejects.toMatchObject({
    code: 'conflict',
  });
  for (const _retry of [1, 2])
    await call('comment_diary', { diary_id, content: 'True.', operation_id: 'once' });
  expect(await call('read_diary', { diary_id })).toMatchObject({
    title: 'Sunday',
    body: 'Second words.',
    author: 'Mei',
    comments: [{ text: 'True.', author: 'Mei' }],
  });
});

it('deletes softly and restores', async () => {
  const { call, read } = await startKeepsake();
  const { id: diary_id, path } = await call('write_diary', { content: 'A quarrel about the piano.' });
  await call('delete_diary', { diary_id });
  expect(read(path)).toContain('A quarrel about the piano.');
  expect((await call('read_diary', { query: 'piano' })).total).toBe(0);
  expect((await call('read_diary', { deleted: true })).total).toBe(1);
  await expect(call('read_diary', { diary_id })).rejects.toMatchObject({ code: 'not_found' });
  await expect(call('comment_diary', { diary_id, content: 'x' })).rejects.toMatchObject({
    code: 'not_found',
  });
  await call('restore_diary', { diary_id });
  expect((await call('read_diary', { query: 'piano' })).total).toBe(1);
});

it('is searched, but never recalled', async () => {
  const { call, searchIds, recalledIds } = await startKeepsake();
  const content = 'The spare key is with the baker.';
  const entry = await call('write_diary', { content });
  expect(await searchIds('spare key')).toEqual([entry.id]);
  expect(await recalledIds('who has the spare key?')).toEqual([]);
  const scene = await call('write_scene', { content });
  expect(await recalledIds('who has the spare key?')).toEqual([scene.id]);
});

it('is open to agents behind its switch, within their space, and keeps its data when that is off', async () => {
  const keepsake = await startKeepsake();
  const [own, other] = [await keepsake.agent(), await keepsake.agent('work')];
  await expect(own.call('write_diary', { content: 'No.' })).rejects.toMatchObject({ code: 'forbidden' });
  await keepsake.set('features.diary', true);
  const { id: diary_id } = await own.call('write_diary', { content: 'She laughed twice.' });
  const shared = await keepsake.call('write_diary', { content: 'For all.', space: 'all' });
  await expect(other.call('read_diary', { diary_id })).rejects.toMatchObject({ code: 'not_found' });
  await expect(other.call('delete_diary', { diary_id: shared.id })).rejects.toMatchObject({
    code: 'forbidden',
  });
  await keepsake.set('features.diary', false);
  expect(await keepsake.call('read_diary', { diary_id })).toMatchObject({ author: 'assistant' });
});
