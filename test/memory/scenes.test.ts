import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';

it('writes, edits, archives, deletes and restores a Scene', async () => {
  const keepsake = await startKeepsake();
  const written = await keepsake.call('write_scene', {
    content: 'Plum jam needs lemon.',
    cues: 'preserves, 果酱',
    domain: 'Life',
    date: '2026年3月2日',
  });
  const read = () => keepsake.call('read_memory', { identifier: written.id });
  const edit = async (change: object) =>
    keepsake.call('edit_memory', { identifier: written.id, rev: (await read()).rev, ...change });
  expect(written.path).toMatch(/^scenes\/2026\/03\/plum-jam-needs-lemon--\w{6}\.md$/);
  expect(await keepsake.searchIds('果酱')).toEqual([written.id]);
  await edit({ content: 'Fig jam needs none.', favorite: true });
  await keepsake.call('annotate', { memory_id: written.id, content: 'Tried it: "true".\nTwice.' });
  expect(await read()).toMatchObject({
    title: 'Fig jam needs none',
    domain: 'life',
    favorite: true,
    annotations: [{ role: 'user', text: 'Tried it: "true".\nTwice.' }],
  });
  expect(await keepsake.searchIds('lemon')).toEqual([]);
  await expect(
    keepsake.call('edit_memory', { identifier: written.id, rev: written.rev, title: 'x' }),
  ).rejects.toMatchObject({ code: 'conflict' });
  await expect(edit({ status: 'gone' })).rejects.toMatchObject({ code: 'invalid' });
  for (const status of ['archived', 'deleted', 'active']) {
    await edit({ status });
    expect(await keepsake.searchIds('fig')).toHaveLength(status === 'active' ? 1 : 0);
    expect((await keepsake.call('memory_list', { kind: 'scene', statuses: [status] })).total).toBe(1);
  }
});

it('lets exactly one of several edits on one revision through', async () => {
  const keepsake = await startKeepsake();
  const { id, rev } = await keepsake.call('write_scene', { content: 'zero' });
  const results = await Promise.allSettled(
    ['one', 'two', 'three'].map((content) => keepsake.call('edit_memory', { identifier: id, rev, content })),
  );
  expect(results.map((result) => result.reason?.code ?? 'done').sort()).toEqual([
    'conflict',
    'conflict',
    'done',
  ]);
});

it('binds evidence by id and by quote, unbinds it, and keeps it when the transcript moves', async () => {
  const keepsake = await startKeepsake();
  const [first, , third] = await keepsake.importChat('chat', [
    'I kept the ticket.',
    'Which ticket?',
    'The one to “Ghent”, in the tin.',
  ]);
  const { id } = await keepsake.call('write_scene', { content: 'She kept it.', evidence: [first!.id] });
  const evidence = async () =>
    (await keepsake.call('read_memory', { identifier: id, with_evidence: true })).evidence;
  await keepsake.call('bind_evidence', { identifier: id, quotes: ['one to ghent'], evidence: [first!.id] });
  await expect(keepsake.call('bind_evidence', { identifier: id, quotes: ['ticket'] })).rejects.toThrow(
    '2 messages contain',
  );
  await expect(keepsake.call('bind_evidence', { identifier: id, evidence: ['1'] })).rejects.toMatchObject({
    code: 'not_found',
  });
  const { path } = keepsake.services.vault.archive.get(first!.id)!;
  keepsake.write('transcripts/moved.md', keepsake.read(path));
  rmSync(join(keepsake.places.vault, path));
  await keepsake.settle();
  expect(await evidence()).toEqual([first, third]);
  await keepsake.call('unbind_evidence', { identifier: id, evidence: [first!.id] });
  expect(await evidence()).toEqual([third]);
});

it('searches messages by words, date and speaker, and a question finds its answer', async () => {
  const keepsake = await startKeepsake({ profile: { user: 'Mei', assistant: 'Juno' } });
  await keepsake.importChat('march', [
    'Hello.',
    'Where did you go on holiday?',
    'Zanzibar, with my aunt.',
    'Lovely.',
  ]);
  await keepsake.importChat('may', ['Zanzibar again!'], { start: '2026-05-02T10:00:00Z' });
  const texts = async (search: object) =>
    (await keepsake.call('source_message_search', search)).hits.map(({ text }) => text);
  expect((await texts({ query: 'zanzibar' })).sort()).toEqual(['Zanzibar again!', 'Zanzibar, with my aunt.']);
  expect(await texts({ query: 'zanzibar', date: '2026年5月2日' })).toEqual(['Zanzibar again!']);
  expect(await texts({ speaker: 'juno', date: '2026-02..2026-03' })).toEqual([
    'Lovely.',
    'Where did you go on holiday?',
  ]);
  expect((await texts({ query: 'Where did Mei spend her holiday?' }))[0]).toBe('Zanzibar, with my aunt.');
  expect(await texts({ query: 'What about quinoa?' })).toEqual([]);
  await expect(texts({ date: '03/04/2026' })).rejects.toThrow('day first or month first');
});

it('makes a retry with one operation_id harmless, even when its receipt is lost', async () => {
  const first = await startKeepsake();
  const input = { content: 'Once.', operation_id: 'op-1' };
  const [a, b] = await Promise.all([first.call('write_scene', input), first.call('write_scene', input)]);
  expect(b).toEqual(a);
  await expect(first.call('write_scene', { ...input, content: 'Other.' })).rejects.toMatchObject({
    code: 'conflict',
  });
  await first.stop();
  rmSync(join(first.places.state, 'receipts.jsonl'));
  const second = await startKeepsake({ root: first.root });
  expect(await second.call('write_scene', input)).toEqual(a);
  expect((await second.settle()).records).toBe(1);
});

it('lists in pages that a new record does not shift', async () => {
  const files = Object.fromEntries([1, 2, 3, 4, 5].map((day) => [`scenes/2020-01-0${day}.md`, 'x']));
  const keepsake = await startKeepsake({ files });
  const first = await keepsake.call('memory_list', { kind: 'scene', limit: 3 });
  await keepsake.call('write_scene', { content: 'Newer.' });
  const second = await keepsake.call('memory_list', { kind: 'scene', limit: 3, cursor: first.next_cursor! });
  expect([...first.items, ...second.items].map(({ date }) => date!.slice(-1)).join('')).toBe('54321');
  expect(second.next_cursor).toBeNull();
});

it('keeps an agent inside its space, but for what all spaces share', async () => {
  const keepsake = await startKeepsake({
    files: {
      'notes/user/all.md': '---\nid: shared\nspace: all\n---\nplum allergy',
      'scenes/bad.md': '---\na: b: c\n---',
    },
  });
  const [message] = await keepsake.importChat('chat', ['my plum secret']);
  const { id, rev } = await keepsake.call('write_scene', { content: 'My plum tree.' });
  const { call } = await keepsake.agent('work');
  const own = await call('write_scene', { content: 'Plum is the codename.' });
  expect((await call('memory_search', { query: 'plum' })).hits.map((hit) => hit.id).sort()).toEqual([
    own.id,
    'shared',
  ]);
  expect((await call('source_message_search', { query: 'plum' })).hits).toEqual([]);
  expect(
    (await call('hook_recall', { query: 'Do you remember my plum tree and secret?' })).additional_context,
  ).not.toMatch(/tree|secret/);
  expect(await call('vault_status', {})).toMatchObject({ records: 2, messages: 0, problems: [] });
  const attempts = [
    call('read_memory', { identifier: id }),
    call('read_memory', { identifier: message!.id }),
    call('edit_memory', { identifier: id, rev, title: 'x' }),
    call('source_message_read', { ids: [message!.id] }),
    call('write_scene', { content: 'x', evidence: [message!.id] }),
    call('write_scene', { content: 'x', space: 'main' }),
    call('annotate', { memory_id: 'shared', content: 'x' }),
  ];
  expect((await Promise.allSettled(attempts)).map((result) => result.reason?.code)).toEqual([
    ...Array(5).fill('not_found'),
    'forbidden',
    'forbidden',
  ]);
  expect(await keepsake.importChat('chat', ['my plum secret'], { space: 'work' })).toHaveLength(1);
});
