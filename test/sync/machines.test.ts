import { chmodSync, existsSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bareRemote, note, plainClone, syncing, treeOf, twoMachines } from '../support/git.js';
import { scratch } from '../support/scratch.js';

const SECRET = `sk-${'Zq7Lm2Xw9Rt4'.repeat(4)}`;

it('merges different edits to one record across a rename, and finds the result at once', async () => {
  const { a, b, exchange } = await twoMachines({
    'scenes/trip.md': note('trip', '我们坐火车。天在下雨。', 'cues: [train, rain]\n'),
  });
  rmSync(a.file('scenes/trip.md'));
  a.write('scenes/旅行/第一次.md', note('trip', '我们坐轮船。天在下雨。', 'cues: [rain, boat]\n'));
  await b.call('edit_memory', {
    identifier: 'trip',
    rev: (await b.call('read_memory', { identifier: 'trip' })).rev,
    content: '我们坐火车。天在下雪。',
    cues: ['train', 'snow'],
  });
  await exchange();
  expect(b.tree()).toEqual(a.tree());
  for (const one of [a, b]) {
    const memory = await one.call('read_memory', { identifier: 'trip' });
    expect(memory).toMatchObject({ path: 'scenes/旅行/第一次.md', body: '我们坐轮船。天在下雪。' });
    expect(memory.cues.sort()).toEqual(['boat', 'snow']);
    expect(await one.settle()).toMatchObject({
      records: 1,
      conflicts: [],
      problems: [],
      sync: { state: 'synced', ahead: 0, behind: 0 },
    });
    expect(await one.git('status', '--porcelain')).toBe('');
  }
});

it('keeps both texts of a clash, shows the conflict everywhere, and settles it with one operation', async () => {
  const names = ['original', 'conflict', 'text'];
  const files = Object.fromEntries(
    names.map((name) => [`scenes/${name}.md`, note(name, 'The ferry leaves on Monday.')]),
  );
  const { a, b, exchange, remote } = await twoMachines({
    ...files,
    'scenes/edited.md': note('edited', 'Old.'),
    'scenes/gone.md': note('gone', 'Gone.'),
  });
  for (const name of names) {
    a.write(`scenes/${name}.md`, note(name, 'The ferry leaves on Friday.'));
    b.write(`scenes/${name}.md`, note(name, 'The ferry leaves on Sunday.'));
  }
  for (const name of ['edited', 'gone']) rmSync(a.file(`scenes/${name}.md`));
  b.write('scenes/edited.md', note('edited', 'New.'));
  await exchange();
  expect(b.tree()).toEqual(a.tree());
  expect([a.read('scenes/edited.md'), existsSync(b.file('scenes/gone.md'))]).toEqual([
    note('edited', 'New.'),
    false,
  ]);
  for (const one of [a, b]) expect((await one.settle()).conflicts).toHaveLength(3);
  expect((await a.searchIds('ferry')).sort()).toEqual([...names].sort());
  expect(await remote.everything()).not.toContain('<<<<<<<');

  const { conflicts } = await b.call('conflict_list', {});
  const of = (id: string) => conflicts.find(({ original }) => original.id === id)!;
  expect(of('text').diff).toContain('-The ferry leaves on Friday.\n+The ferry leaves on Sunday.');
  await expect(b.call('conflict_resolve', { identifier: of('text').id })).rejects.toMatchObject({
    code: 'invalid',
  });
  await expect(b.call('conflict_resolve', { identifier: 'text', keep: 'conflict' })).rejects.toThrow(
    'not a conflict file',
  );
  await b.call('conflict_resolve', { identifier: of('original').id, keep: 'original' });
  await b.call('conflict_resolve', { identifier: of('conflict').path, keep: 'conflict' });
  await b.call('conflict_resolve', { identifier: of('text').id, content: 'No ferry.' });
  await exchange();
  expect(names.map((name) => a.read(`scenes/${name}.md`))).toEqual([
    note('original', 'The ferry leaves on Friday.'),
    note('conflict', 'The ferry leaves on Sunday.'),
    note('text', 'No ferry.'),
  ]);
  expect((await a.settle()).conflicts).toEqual([]);
});

it("joins two vaults that were created separately: names and zone are the remote's, and other settings can clash", async () => {
  const remote = await bareRemote('--initial-branch=trunk');
  const a = await syncing({
    profile: { user: 'Mei', timeZone: 'Asia/Shanghai' },
    files: { 'scenes/a.md': 'From work.' },
  });
  const b = await syncing({
    profile: { user: 'May', assistant: 'Lin', language: 'zh', timeZone: 'Europe/Lisbon' },
    files: { 'scenes/b.md': 'From home.' },
  });
  await a.set('recall.max_cards', 3);
  await b.set('recall.max_cards', 4);
  expect((await a.call('sync_remote', { url: remote.url })).notice).toMatch(
    /will be pushed.*should be private/,
  );
  await a.sync();
  await b.join(remote.url);
  await a.sync();
  expect(b.tree()).toEqual(a.tree());
  const joined = { names: { user: 'Mei', assistant: 'Lin' }, language: 'en', time_zone: 'Asia/Shanghai' };
  expect(a.services.vault.settings).toMatchObject({ ...joined, recall: { max_cards: 3 } });
  expect(await remote.git('branch')).toBe('* trunk');
  const [{ id }] = (await a.settle()).conflicts;
  await a.call('conflict_resolve', { identifier: id, keep: 'conflict' });
  expect(a.services.vault.settings).toMatchObject({ ...joined, recall: { max_cards: 4 } });
  expect(Object.keys(a.tree()).filter((path) => path.includes('conflict'))).toEqual([]);
});

it('never rewrites what another machine formatted: idle clones make no commits, and one edit is one line', async () => {
  const text = '---\r\nid: n1\r\n# mine\r\ntags: ["a", \'b\']\r\ntitle: Old\r\n---\r\nBody.\r\n';
  const { a, b, exchange, remote } = await twoMachines({ 'scenes/n.md': text });
  const before = await remote.git('rev-parse', 'HEAD');
  for (let round = 0; round < 5; round++) await Promise.all([a.sync(), b.sync()]);
  expect([await a.git('rev-parse', 'HEAD'), await b.git('rev-parse', 'HEAD'), b.read('scenes/n.md')]).toEqual(
    [before, before, text],
  );
  await b.call('edit_memory', {
    identifier: 'n1',
    rev: (await b.call('read_memory', { identifier: 'n1' })).rev,
    title: 'New',
  });
  await exchange();
  expect(await remote.git('diff', '--numstat', before, 'HEAD')).toBe('1\t1\tscenes/n.md');
  expect(a.read('scenes/n.md')).toBe(text.replace('Old', 'New'));
});

it('carries a rename that changes only the case, with core.ignorecase set', async () => {
  const { a, b, exchange, remote } = await twoMachines({ 'scenes/Cat.md': 'A cat.' });
  for (const one of [a, b]) await one.git('config', 'core.ignorecase', 'true');
  renameSync(a.file('scenes/Cat.md'), a.file('scenes/cat.md'));
  await exchange();
  for (const one of [a, b])
    expect(Object.keys(one.tree()).filter((path) => path.startsWith('scenes/'))).toEqual(['scenes/cat.md']);
  expect(await remote.git('ls-tree', '-r', '--name-only', 'HEAD', 'scenes')).toBe('scenes/cat.md');
});

it.each([
  ['update-ref', 'HEAD'],
  ['reset', '--mixed'],
])('does not undo remote edits after a pull that moved only the branch (git %s)', async (...move) => {
  const { a, b, remote } = await twoMachines({
    'scenes/n.md': note('n', 'One. Two.'),
    'scenes/old.md': 'Old.',
  });
  await b.stop();
  a.write('scenes/n.md', note('n', 'Uno. Two.'));
  a.write('scenes/new.md', 'Fresh.');
  rmSync(a.file('scenes/old.md'));
  await a.sync();
  const tip = await remote.git('rev-parse', 'HEAD');
  await b.git('fetch');
  await b.git(...move, tip);
  const again = await syncing({ root: b.root, config: 'sync: { commit_seconds: 0.05 }' });
  await again.sync();
  expect(again.tree()).toEqual(a.tree());
  expect([await remote.git('rev-parse', 'HEAD'), await again.git('status', '--porcelain')]).toEqual([
    tip,
    '',
  ]);
});

it('finishes a pull of its own that failed halfway, even if the remote has moved on since', async () => {
  const { a, b, remote } = await twoMachines({ 'scenes/n.md': note('n', 'One.'), '.gitignore': '*.log\n' });
  for (const [path, text] of [
    ['n', note('n', 'Two.')],
    ['blocked', 'Blocked.'],
    ['brief', 'Brief.'],
  ])
    a.write(`scenes/${path}.md`, text);
  await a.sync();
  b.write('scenes/blocked.md/in the way.log', '');
  await expect(b.sync()).rejects.toThrow('blocked.md');
  expect([b.read('scenes/brief.md'), b.read('scenes/n.md')]).toEqual(['Brief.', note('n', 'One.')]);
  await b.stop();
  rmSync(b.file('scenes/blocked.md'), { recursive: true });
  rmSync(a.file('scenes/brief.md'));
  await a.sync();
  const tip = await remote.git('rev-parse', 'HEAD');
  const again = await syncing({ root: b.root });
  await again.sync();
  expect([again.tree(), await remote.git('rev-parse', 'HEAD')]).toEqual([a.tree(), tip]);
});

it('tries again when another machine pushes first', async () => {
  const { a, b, remote } = await twoMachines();
  a.write('scenes/a.md', 'From A.');
  b.write('scenes/b.md', 'From B.');
  await b.git('add', '-A');
  await b.git('commit', '-m', 'By hand');
  const hook = a.write(
    '.git/hooks/pre-push',
    `#!/bin/sh\nrm "$0"\nunset GIT_DIR\ngit -C '${b.places.vault}' push -q\n`,
  );
  chmodSync(hook, 0o755);
  expect(await a.sync()).toMatchObject({ pulled: 1, pushed: true, state: 'synced' });
  expect(await remote.git('ls-tree', '--name-only', 'HEAD:scenes')).toBe('a.md\nb.md');
});

it.each(['redact', 'allow'] as const)(
  'holds back a secret while everything else syncs, until it is released: %s',
  async (action) => {
    const { a, b, exchange, remote } = await twoMachines({
      'scenes/n.md': note('n', 'One.\n\nTwo.'),
      'scenes/m.md': note('m', 'Monday.'),
    });
    a.write('scenes/n.md', note('n', `One. The key is ${SECRET} now.\n\nTwo.`));
    a.write('scenes/m.md', note('m', `Friday, with ${SECRET} in hand.`));
    a.write('.env', `API_KEY=${SECRET}\n`);
    a.write('scenes/a.md', 'From A.');
    rmSync(b.file('scenes/n.md'));
    b.write('scenes/moved.md', note('n', 'One.\n\nDos.'));
    b.write('scenes/m.md', note('m', 'Sunday.'));
    await exchange();
    await exchange();
    expect([b.read('scenes/a.md'), b.read('scenes/moved.md'), b.read('scenes/m.md')]).toEqual([
      'From A.',
      note('n', 'One.\n\nDos.'),
      note('m', 'Sunday.'),
    ]);
    expect((await b.settle()).conflicts).toEqual([]);
    expect(a.read('scenes/moved.md')).toBe(note('n', `One. The key is ${SECRET} now.\n\nDos.`));
    const { held_back } = await a.call('sync_status', {});
    expect(held_back.map(({ path, code }) => `${path} ${code}`).sort()).toEqual([
      '.env secret',
      'scenes/m.md secret',
      'scenes/moved.md secret',
    ]);
    expect(await a.git('cat-file', '--batch-all-objects', '--batch')).not.toContain(SECRET);

    for (const path of action === 'redact' ? ['scenes/moved.md', 'scenes/m.md'] : ['.env'])
      await a.call('sync_release', { path, action });
    await exchange();
    expect(b.read('scenes/moved.md')).toMatch(
      action === 'redact' ? /The key is \[Filtered:.*\] now\.\n\nDos\./ : SECRET,
    );
    expect(Object.values(b.tree()).join()).toMatch(/Sunday[\s\S]*Friday|Friday[\s\S]*Sunday/);
    expect((await remote.everything()).includes(SECRET)).toBe(action === 'allow');
  },
);

it('keeps the old name of a renamed file while the new one is held back, and holds back a name with a secret', async () => {
  const { a, b, exchange } = await twoMachines({ 'scenes/n.md': note('n', 'One.') });
  rmSync(a.file('scenes/n.md'));
  a.write('scenes/renamed.md', note('n', `Key: ${SECRET}`));
  a.write(`scenes/${SECRET}.md`, 'Named after a pasted line.');
  await exchange();
  expect(treeOf(b.file('scenes'))).toEqual({ 'n.md': note('n', 'One.') });
});

it('commits no mass deletion when the files vanish, unless told to', async () => {
  const { a, remote } = await twoMachines(
    Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`scenes/${n}.md`, `Note ${n}.`])),
  );
  const tip = await remote.git('rev-parse', 'HEAD');
  rmSync(a.file('scenes'), { recursive: true });
  renameSync(a.file('keepsake.yaml'), join(a.root, 'keepsake.yaml'));
  await expect(a.sync()).rejects.toThrow('keepsake.yaml is gone');
  renameSync(join(a.root, 'keepsake.yaml'), a.file('keepsake.yaml'));
  expect((await a.sync()).held_back).toMatchObject([{ code: 'mass_deletion' }]);
  expect(await remote.git('rev-parse', 'HEAD')).toBe(tip);
  await a.call('sync', { allow_deletions: true });
  expect(await remote.git('ls-tree', '-r', '--name-only', 'HEAD')).not.toContain('scenes');
});

it("lets no pulled commit write a link, the owner's address or a newer format", async () => {
  const { a, remote } = await twoMachines();
  const peer = await plainClone(remote.url);
  const address = a.read('.keepsake/owner.json');
  peer.write('.keepsake/owner.json', '{}');
  peer.write('scenes/fine.md', 'Fine.');
  symlinkSync(scratch(), join(peer.root, 'outside'));
  const publish = async () => {
    await peer.git('add', '-A', '-f');
    await peer.git('commit', '-m', 'By hand');
    await peer.git('push');
  };
  await publish();
  expect(await a.sync()).toMatchObject({ pushed: false, state: 'synced' });
  expect([a.read('.keepsake/owner.json'), existsSync(a.file('outside')), a.read('scenes/fine.md')]).toEqual([
    address,
    false,
    'Fine.',
  ]);
  peer.write('keepsake.yaml', 'format: 2\n');
  await publish();
  await expect(a.sync()).rejects.toThrow('Upgrade Keepsake');
  expect(await a.call('sync_status', {})).toMatchObject({ state: 'paused', behind: 1 });
});

it('refuses what is no address as a remote', async () => {
  const { call } = await syncing();
  for (const url of ['', '--upload-pack=x', 'ext::x', 'a\nb'])
    await expect(call('sync_remote', { url })).rejects.toMatchObject({ code: 'invalid' });
});
