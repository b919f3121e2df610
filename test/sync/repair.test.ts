import { chmodSync, existsSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { expect, it } from 'vitest';
import { checkDaemon } from '../../src/cli/doctor/daemon.js';
import { damagedRepositories } from '../../src/sync/repair.js';
import { note, syncing, twoMachines, twoMachinesIn } from '../support/git.js';

async function withHistory() {
  const a = await syncing();
  for (const n of [1, 2, 3]) {
    a.write('scenes/a.md', note('a', `Version ${n}.`));
    await a.sync();
  }
  return a;
}

function overwrite(a, path: string, content: string | Buffer = '') {
  chmodSync(a.file(`.git/${path}`), 0o644);
  a.write(`.git/${path}`, content);
}

const objectOf = async (a, name: string) => (await a.git('rev-parse', name)).replace(/^../, 'objects/$&/');

it.each([
  ['an empty index', 'index', '', 4],
  ['an index cut short', 'index', 'DIRC\0\0\0\x02', 4],
  ['an empty HEAD', 'HEAD', '', 4],
  ['a branch of zeros', 'refs/heads/main', Buffer.alloc(41), 4],
  ['an empty config', 'config', '', 4],
  ['an empty blob', '@HEAD:scenes/a.md', '', 4],
  ['an empty tree', '@HEAD:scenes', '', 4],
  ['a commit cut short', '@HEAD', 'x\x01', 3],
  ['an empty blob of an earlier version', '@HEAD~:scenes/a.md', '', 3],
  ['an empty first commit', '@HEAD~2', '', 3],
])('commits again after %s, and keeps the history that survives', async (_name, path, content, commits) => {
  const before = await withHistory();
  await before.stop();
  overwrite(before, path.startsWith('@') ? await objectOf(before, path.slice(1)) : path, content);
  before.write('scenes/b.md', note('b', 'After the cut.'));
  const a = await syncing({ root: before.root });
  const { last_repair } = await a.sync();
  await a.git('fsck', '--full');
  expect(await a.git('status', '--porcelain', '--branch')).toBe('## main');
  expect(await a.git('show', 'HEAD:scenes/a.md', 'HEAD:scenes/b.md')).toMatch(/Version 3.*After the cut/s);
  expect(await a.git('rev-list', '--count', 'HEAD')).toBe(`${commits}`);
  const copies = readdirSync(damagedRepositories(a.places.state));
  expect(copies).toHaveLength(1);
  expect(last_repair!.message).toContain(copies[0]);
});

it.each(['plain', 'encrypted'])(
  'takes lost history back from a %s remote, without a false conflict',
  async (mode) => {
    const { a, b, exchange } = await twoMachinesIn(mode, { 'scenes/a.md': note('a', 'First.') });
    a.write('scenes/a.md', note('a', 'Second.'));
    a.write('scenes/gone.md', note('gone', 'Soon removed.'));
    await exchange();
    b.write('scenes/a.md', note('a', 'Third.'));
    rmSync(b.file('scenes/gone.md'));
    await b.sync();
    await a.git('gc', '--quiet');
    const pack = readdirSync(a.file('.git/objects/pack')).find((name) => name.endsWith('.pack'));
    overwrite(a, `objects/pack/${pack}`);
    a.write('scenes/new.md', note('new', 'While the remote is away.'));
    await a.call('sync', { offline: true });
    expect(await a.git('show', 'HEAD:scenes/new.md')).toContain('away');
    await exchange();
    await a.git('fsck', '--full');
    expect(a.tree()).toEqual(b.tree());
    expect(Object.keys(a.tree()).filter((path) => path.startsWith('scenes/'))).toEqual([
      'scenes/a.md',
      'scenes/new.md',
    ]);
    expect(a.read('scenes/a.md')).toContain('Third.');
    expect(await a.git('log', '-p')).toContain('First.');
    expect(existsSync(damagedRepositories(a.places.state))).toBe(true);
    await b.call('forget', { identifiers: ['new'], purge: true, write: true });
    await a.sync();
    expect(existsSync(damagedRepositories(a.places.state))).toBe(false);
  },
);

it('removes old locks, and has doctor name a fresh one instead of the remote', async () => {
  const { a } = await twoMachines();
  const locks = ['HEAD.lock', 'refs/heads/main.lock', 'index.lock'].map((path) =>
    a.write(`.git/${path}`, ''),
  );
  a.write('scenes/a.md', note('a', 'Waiting.'));
  const faults = async () => (await checkDaemon(a)).filter(({ state }) => state === 'fault');
  expect(await faults()).toMatchObject([{ check: 'git', message: expect.stringContaining('index.lock') }]);
  expect(locks.filter(existsSync)).toEqual(locks);
  for (const lock of locks) utimesSync(lock, new Date(0), new Date(Date.now() - 3_600_000));
  expect(await faults()).toEqual([]);
  expect(await a.git('show', 'HEAD:scenes/a.md')).toContain('Waiting.');
});

it('says that the worker is silent, until it commits again', async () => {
  const a = await syncing();
  await a.set('worker', 'lostlost');
  await a.sync();
  const faults = async () => (await checkDaemon(a)).filter(({ state }) => state === 'fault');
  expect(await faults()).toMatchObject([{ message: expect.stringContaining('keepsake events worker') }]);
  await a.git('commit', '--allow-empty', '-m', 'Add an event\n\nKeepsake-Device: lostlost');
  expect(await faults()).toEqual([]);
});
