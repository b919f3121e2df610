import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { gitIn, note, plainClone, syncing, twoMachines } from '../support/git.js';
import { scratch } from '../support/scratch.js';

it.each(['--no-rebase', '--rebase'])(
  'merges by record in a plain "git pull %s", through the driver',
  async (how) => {
    const { a, b, exchange } = await twoMachines({
      'scenes/n.md': note('n', '一。二。'),
      'scenes/旅 行.md': note('m', 'Monday.'),
    });
    a.write('scenes/n.md', note('n', '壹。二。'));
    a.write('scenes/旅 行.md', note('m', 'Friday.'));
    await a.sync();
    b.write('scenes/n.md', note('n', '一。贰。'));
    b.write('scenes/旅 行.md', note('m', 'Sunday.'));
    await b.git('commit', '-am', 'By hand');
    await b.git('pull', how);
    await b.git('push');
    expect(b.read('scenes/n.md')).toBe(note('n', '壹。贰。'));
    await exchange();
    expect(a.tree()).toEqual(b.tree());
    expect((await a.call('conflict_list', {})).conflicts).toMatchObject([
      { original: { text: 'Friday.' }, conflict: { text: 'Sunday.' } },
    ]);
  },
);

it('reconciles what a laptop with only git committed: markers, and one record under two names', async () => {
  const { a, remote } = await twoMachines({
    'scenes/n.md': note('n', 'Monday.'),
    'scenes/r.md': note('r', 'One. Two.'),
  });
  const peer = await plainClone(remote.url);
  a.write('scenes/n.md', note('n', 'Friday.'));
  a.write('scenes/r.md', note('r', 'One. Dos.'));
  await a.sync();
  peer.write('scenes/n.md', note('n', 'Sunday.'));
  rmSync(join(peer.root, 'scenes/r.md'));
  peer.write('scenes/a new name.md', note('r', 'A wholly different and much longer opening. Two.'));
  await peer.git('add', '-A');
  await peer.git('commit', '-m', 'By hand');
  await expect(peer.git('pull', '--no-rebase')).rejects.toThrow();
  await peer.git('add', '-A');
  await peer.git('commit', '--no-edit');
  await peer.git('push');
  await a.sync();
  await peer.git('pull', '--ff-only');
  expect(peer.read('scenes/a new name.md')).toBe(
    note('r', 'A wholly different and much longer opening. Dos.'),
  );
  expect([peer.read('scenes/n.md'), existsSync(join(peer.root, 'scenes/r.md'))]).toEqual([
    note('n', 'Friday.'),
    false,
  ]);
  expect(await a.settle()).toMatchObject({
    problems: [],
    conflicts: [{ path: expect.stringContaining('scenes/n--conflict-') }],
  });
});

it("pauses and says why during the person's own git work, while writes go on and are kept", async () => {
  const a = await syncing({ files: { 'list.txt': 'one\n', 'scenes/n.md': note('n', 'First.') } });
  await a.sync();
  const paused = async (why: string) => {
    const before = await a.git('rev-parse', 'HEAD');
    const { rev } = await a.call('read_memory', { identifier: 'n' });
    await a.call('edit_memory', { identifier: 'n', rev, content: `Written despite: ${why}` });
    await expect(a.sync()).rejects.toThrow(why);
    expect(await a.call('sync_status', {})).toMatchObject({
      state: 'paused',
      paused: expect.stringContaining(why),
    });
    expect(await a.git('rev-parse', 'HEAD')).toBe(before);
  };
  await a.git('switch', '-c', 'side');
  a.write('list.txt', 'side\n');
  await a.git('commit', '-am', 'Side');
  await a.git('switch', 'main');
  a.write('list.txt', 'main\n');
  await a.git('commit', '-am', 'Main');

  await expect(a.git('rebase', 'side')).rejects.toThrow();
  await paused('rebase is in progress');
  await a.git('rebase', '--abort');
  await a.sync();
  expect(a.read('scenes/n.md')).toContain('Written despite: rebase');
  await expect(a.git('merge', 'side')).rejects.toThrow();
  await paused('merge is in progress');
  await a.git('merge', '--abort');
  await a.git('switch', '--detach');
  await paused('detached HEAD');
  await a.git('switch', 'main');
  writeFileSync(a.file('.git/index.lock'), '');
  await paused('index.lock');
  rmSync(a.file('.git/index.lock'));

  expect(await a.sync()).toMatchObject({ state: 'local', paused: null });
  expect((await a.git('log', '-p', 'scenes/n.md')).match(/(?<=^\+Written despite: )\w+/gm)).toEqual([
    'index',
    'detached',
    'merge',
    'rebase',
  ]);
});

it('never commits conflict markers, litter, or what the person ignores', async () => {
  const a = await syncing({
    files: { '.gitignore': 'scenes/private/\n', 'scenes/private/p.md': note('p', 'Mine.') },
  });
  for (const path of ['.obsidian/workspace.json', '.trash/old.md', 'scenes/.DS_Store', 'scenes/fine.md'])
    a.write(path, 'x');
  a.write('scenes/marked.md', '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\n');
  await a.call('edit_memory', {
    identifier: 'p',
    rev: (await a.call('read_memory', { identifier: 'p' })).rev,
    content: 'Still mine.',
  });
  expect((await a.sync()).held_back).toMatchObject([{ path: 'scenes/marked.md', code: 'conflict_markers' }]);
  expect(
    (await a.git('log', '--name-only', '--format='))
      .split('\n')
      .filter((path) => /scenes|workspace|trash/.test(path)),
  ).toEqual(['scenes/fine.md']);
});

it('does not commit around a filter that would encrypt the files', async () => {
  const a = await syncing();
  await a.sync();
  await a.git('config', 'filter.crypt.clean', 'rev');
  a.write('.gitattributes', 'scenes/** filter=crypt\n');
  a.write('scenes/n.md', 'Private.');
  await expect(a.sync()).rejects.toThrow('filter "crypt"');
  expect(await a.git('log', '-p')).not.toContain('Private.');
});

it('never commits to a repository around the vault, even when started from one of its hooks', async () => {
  const root = scratch();
  const outer = gitIn(root);
  await outer('init');
  await outer('commit', '--allow-empty', '-m', 'Outer');
  const a = await syncing({
    root,
    env: { GIT_DIR: join(root, '.git'), GIT_INDEX_FILE: join(root, '.git/index') },
    files: { 'scenes/n.md': 'Mine.' },
  });
  await a.sync();
  expect([
    await outer('log', '--format=%s'),
    await outer('ls-files'),
    await a.git('ls-files', 'scenes'),
  ]).toEqual(['Outer', '', 'scenes/n.md']);
  rmSync(a.file('.git'), { recursive: true });
  mkdirSync(a.file('.git'));
  await expect(a.sync()).rejects.toThrow('is not a git repository');
  expect(await outer('log', '--format=%s')).toBe('Outer');
});

it('works without git, but for sync and history', async () => {
  const a = await syncing({ env: { PATH: scratch() } });
  const { id, rev } = await a.call('write_scene', { content: 'The key is with the baker.' });
  await a.call('edit_memory', { identifier: id, rev, content: 'The key is with the florist.' });
  expect(await a.searchIds('florist')).toEqual([id]);
  await expect(a.sync()).rejects.toThrow('Git is not installed');
  await expect(a.call('history', { identifier: id })).rejects.toThrow('Git is not installed');
  expect((await a.settle()).missing).toContainEqual(expect.stringContaining('Git is not installed'));
  await a.call('forget', { identifiers: [id], write: true });
  expect(await a.searchIds('florist')).toEqual([]);
});
