import { existsSync, renameSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { note, syncing, twoMachines } from '../support/git.js';

type Machine = Awaited<ReturnType<typeof syncing>>;

async function edit({ call }: Machine, identifier: string, content: string) {
  return call('edit_memory', { identifier, rev: (await call('read_memory', { identifier })).rev, content });
}

const changes = async ({ call }: Machine, identifier: string) =>
  (await call('history', { identifier })).versions.map(({ change, path }) => `${change} ${path}`);

it('batches changes into readably named commits, with no identity configured', async () => {
  const a = await syncing();
  await a.sync();
  const { id } = await a.call('write_scene', { title: '那张车票', content: 'She kept it.' });
  await a.sync();
  for (const n of [1, 2, 3]) await a.call('write_scene', { content: `Scene ${n}.` });
  await edit(a, id, 'She kept it in a tin.');
  await a.sync();
  expect((await a.git('log', '-2', '--format=%an: %s')).split('\n')).toEqual([
    'Keepsake: Add 3 scenes, edit 1 scene',
    'Keepsake: Add scene "那张车票"',
  ]);
  await a.git('config', 'user.name', 'Mei');
  await edit(a, id, 'She lost it.');
  expect((await a.call('history', {})).versions[0]).toMatchObject({
    author: 'Mei',
    subject: 'Edit scene "那张车票"',
    device: a.services.vault.device,
  });
});

it('keeps every version that it overwrites, also across a restart, but not a secret', async () => {
  const secret = `sk-${'Zq7Lm2Xw9Rt4'.repeat(4)}`;
  const first = await syncing({
    files: { 'scenes/n.md': note('n', `Typed by hand, with ${secret} in it.`) },
  });
  for (const text of ['Second.', 'Third.']) await edit(first, 'n', text);
  await first.stop();
  const a = await syncing({ root: first.root });
  const { versions } = await a.call('history', { identifier: 'n' });
  const texts = await Promise.all(
    versions.map(async ({ commit }) => (await a.call('history_diff', { identifier: 'n', commit })).text),
  );
  expect(texts).toEqual([
    note('n', 'Third.'),
    note('n', 'Second.'),
    expect.stringMatching(/by hand, with \[Filtered:/),
  ]);
  expect(await a.git('cat-file', '--batch-all-objects', '--batch')).not.toContain(secret);
});

it('lists, compares and restores versions across renames and after a removal', async () => {
  const a = await syncing({ files: { 'scenes/a.md': note('n', 'First.') } });
  await a.sync();
  rmSync(a.file('scenes/a.md'));
  a.write('scenes/[b] 名字.md', note('n', 'Nothing like what it was.'));
  await a.sync();
  a.write('scenes/a.md', note('other', 'Another record.'));
  expect(await changes(a, 'n')).toEqual(['moved scenes/[b] 名字.md', 'added scenes/a.md']);
  expect(await changes(a, 'other')).toEqual(['added scenes/a.md']);
  const [moved, added] = (await a.call('history', { identifier: 'n' })).versions;
  expect((await a.call('history_diff', { identifier: 'n', commit: moved.commit })).diff).toBe(
    ' ---\n id: n\n ---\n-First.\n+Nothing like what it was.',
  );

  await expect(
    a.call('history_restore', { identifier: 'n', commit: added.commit, rev: 'stale' }),
  ).rejects.toMatchObject({ code: 'conflict' });
  await expect(a.call('history_restore', { identifier: 'n', commit: '0000000' })).rejects.toMatchObject({
    code: 'not_found',
  });
  await a.call('history_restore', { identifier: 'n', commit: added.commit.slice(0, 8) });
  expect(a.read('scenes/[b] 名字.md')).toBe(note('n', 'First.'));

  await a.sync();
  rmSync(a.file('scenes/[b] 名字.md'));
  expect((await changes(a, 'n'))[0]).toBe('removed scenes/[b] 名字.md');
  await a.call('history_restore', { identifier: 'scenes/[b] 名字.md', commit: moved.commit });
  expect(await a.searchIds('nothing like')).toEqual(['n']);
  await expect(a.call('history', { identifier: 'never' })).rejects.toMatchObject({ code: 'not_found' });
});

it('follows a file with no id through a rename, and mends a broken one', async () => {
  const a = await syncing({ files: { 'scenes/a.md': 'No front matter.\n' } });
  await a.sync();
  renameSync(a.file('scenes/a.md'), a.file('scenes/b.md'));
  await a.sync();
  a.write('scenes/b.md', '---\ntitle: 计划: 周末\n---\n');
  const { versions } = await a.call('history', { identifier: 'scenes/b.md' });
  expect(versions.map(({ change }) => change)).toEqual(['edited', 'moved', 'added']);
  await a.call('history_restore', { identifier: 'scenes/b.md', commit: versions[2].commit });
  expect([a.read('scenes/b.md'), existsSync(a.file('scenes/a.md'))]).toEqual(['No front matter.\n', false]);
});

it("shows both machines' versions and their merge", async () => {
  const { a, b, exchange } = await twoMachines({ 'scenes/n.md': note('n', 'One. Two.') });
  rmSync(a.file('scenes/n.md'));
  a.write('scenes/a.md', note('n', 'Uno. Two.'));
  rmSync(b.file('scenes/n.md'));
  b.write('scenes/b.md', note('n', 'One. Dos.'));
  await exchange();
  expect((await changes(a, 'n')).sort()).toEqual([
    'added scenes/n.md',
    'merged scenes/a.md',
    'moved scenes/a.md',
    'moved scenes/b.md',
  ]);
});

it('lists the version that won a clash first, and compares each version with the one it replaced', async () => {
  const { a, b, exchange } = await twoMachines({ 'scenes/n.md': note('n', 'Monday.') });
  a.write('scenes/n.md', note('n', 'Friday.'));
  b.write('scenes/n.md', note('n', 'Sunday.'));
  await exchange();
  const { versions } = await b.call('history', { identifier: 'n' });
  const shown = await Promise.all(
    versions.map(({ commit }) => b.call('history_diff', { identifier: 'n', commit })),
  );
  expect(shown[0].text).toBe(b.read('scenes/n.md'));
  expect(shown.map(({ diff }) => diff.split('---\n').at(-1))).toEqual(
    expect.arrayContaining(['-Monday.\n+Friday.', '-Monday.\n+Sunday.']),
  );
});

it('opens no sealed entry, and is closed to agents', async () => {
  const a = await syncing({ files: { 'diary/d.md': note('d', 'Not yet.', 'unlock_at: 2999-01-01\n') } });
  await expect(a.call('history_diff', { identifier: 'd' })).rejects.toMatchObject({ code: 'locked' });
  rmSync(a.file('diary/d.md'));
  await expect(a.call('history_diff', { identifier: 'd' })).rejects.toMatchObject({ code: 'locked' });
  const { call } = await a.agent();
  await expect(call('history', {})).rejects.toMatchObject({ code: 'forbidden' });
  await expect(call('forget', { identifiers: ['d'] })).rejects.toMatchObject({ code: 'forbidden' });
});
