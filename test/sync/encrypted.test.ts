import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { SyncKey } from '../../src/sync/encrypted/key.js';
import {
  allObjects,
  gitIn,
  note,
  plainClone,
  syncing,
  treeOf,
  twoMachines,
  twoMachinesIn,
} from '../support/git.js';
import { filesIn, machineEnv, scratch } from '../support/scratch.js';

const FILES = { 'scenes/zircon.md': note('n', 'The zircon is under the stairs.') };
const hasAge = spawnSync('age', ['--version']).status === 0 || Boolean(process.env.KEEPSAKE_TEST_NO_SKIP);

it.skipIf(!hasAge)(
  'tells the remote no text, name or message, folds its bundles, and can be recovered with age and git',
  async () => {
    const { a, b, remote, key } = await twoMachinesIn('encrypted', FILES);
    await a.git('config', 'user.name', 'Meilin');
    const first = await remote.git('rev-parse', 'HEAD');
    for (let n = 0; n < 15; n++) {
      a.write('scenes/count.md', `The zircon, ${n}.`);
      await a.sync();
      if (n === 9) await b.sync();
    }
    expect((await remote.git('ls-tree', '--name-only', 'HEAD', 'bundles/')).split('\n')).toHaveLength(3);
    expect(await remote.git('merge-base', first, 'HEAD')).toBe(first);
    expect(await b.sync()).toMatchObject({ state: 'synced', encrypted: true });
    expect(b.tree()).toEqual(a.tree());
    expect(await allObjects(remote)).not.toMatch(
      new RegExp(`zircon|scenes|Meilin|${a.services.vault.device}`),
    );
    expect(await a.git('remote')).toBe('');

    const folder = scratch();
    await gitIn(folder)('clone', remote.url, 'carrier');
    filesIn(folder).write('key.txt', `${key}\n`);
    const stepsIn = (file) => /```sh\n(git init[^`]+)```/.exec(readFileSync(file, 'utf8'))![1];
    const steps = stepsIn(join(folder, 'carrier', 'RECOVERY.md'));
    expect(stepsIn('docs/encryption.md')).toBe(steps);
    execFileSync('sh', ['-ec', steps], { cwd: folder, env: machineEnv(scratch()), stdio: 'pipe' });
    expect(treeOf(join(folder, 'vault'))).toEqual(a.tree());
  },
);

it('changes nothing for a wrong or missing key, or a damaged, forged or rolled-back remote', async () => {
  const { a, b, remote, key } = await twoMachinesIn('encrypted', FILES);
  const stranger = await SyncKey.generate();
  const c = await syncing();
  await expect(c.join(remote.url)).rejects.toThrow('does not have its key');
  await expect(c.call('sync_remote', { url: remote.url, encrypt: true })).rejects.toThrow(
    'does not have its key',
  );
  await expect(c.call('sync_remote', { url: remote.url, key: stranger.text })).rejects.toThrow('wrong key');
  await expect(c.call('sync_remote', { url: remote.url, key: `${key.slice(0, -2)}` })).rejects.toThrow(
    'typing mistake',
  );
  expect((await c.sync()).remote).toBe(null);
  await c.git('remote', 'add', 'origin', remote.url);
  await expect(c.sync()).rejects.toThrow('does not have its key');

  const old = await remote.git('rev-parse', 'HEAD');
  a.write('scenes/new.md', 'News.');
  await a.sync();
  const [good, before] = [await remote.git('rev-parse', 'HEAD'), b.tree()];
  const host = await plainClone(remote.url);
  const newest = (await host.git('ls-files', 'bundles')).split('\n').at(-1)!;
  const tamperings = [
    ['damaged', () => host.write(newest, 'rubbish')],
    ['damaged', () => rmSync(join(host.root, newest))],
    ['damaged', () => rmSync(join(host.root, 'manifest.age'))],
    ['forged', async () => host.write('manifest.age', await stranger.encrypt(Buffer.from('{}')))],
  ] as const;
  for (const [said, tamper] of tamperings) {
    await host.git('reset', '--hard', good);
    await tamper();
    await host.git('commit', '-am', 'Update');
    await host.git('push', '--force');
    await expect(b.sync()).rejects.toThrow(said);
  }
  expect(b.tree()).toEqual(before);
  await remote.git('update-ref', 'HEAD', old);
  await expect(a.sync()).rejects.toThrow('rolled back');
  expect(await remote.git('rev-parse', 'HEAD')).toBe(old);
  for (const ref of (await remote.git('for-each-ref', '--format=%(refname)')).split('\n'))
    await remote.git('update-ref', '-d', ref);
  await expect(a.sync()).rejects.toThrow('rolled back');
  expect(await a.join(remote.url)).toMatchObject({ state: 'synced', encrypted: true });
  await b.join(remote.url);
  expect(b.read('scenes/new.md')).toBe('News.');
  rmSync(join(b.places.home, 'sync-keys'), { recursive: true });
  await expect(b.sync()).rejects.toThrow('does not have its key');
  expect(await allObjects(remote)).not.toContain('zircon');
});

it('replaces plain history only when told to, loses none of it, and pauses the machines that lack the key', async () => {
  const { a, b, remote } = await twoMachines(FILES);
  b.write('scenes/pushed.md', 'Pushed from B.');
  await b.sync();
  await b.git('tag', 'v1');
  await b.git('push', 'origin', 'v1', 'HEAD:refs/heads/side');
  b.write('scenes/unpushed.md', 'Only on B.');
  const wish = { url: remote.url, encrypt: true };
  await expect(a.call('sync_remote', wish)).rejects.toThrow('stays exposed');
  expect(await a.call('sync_status', {})).toMatchObject({ remote: remote.url, encrypted: false });
  const { key } = await a.call('sync_remote', { ...wish, replace: true });
  await a.sync();
  expect(await a.git('for-each-ref', '--format=%(refname:short)')).toMatch(
    /before-encryption\/side[\s\S]*before-encryption\/v1/,
  );
  await expect(b.sync()).rejects.toThrow('does not have its key');
  // What an older release looks at before it merges or pushes.
  for (const branch of ['main', 'master', 'side'])
    expect(await remote.git('show', `${branch}:keepsake.yaml`)).toContain('format: 2');
  await b.call('sync_remote', { url: remote.url, key });
  for (const one of [b, a]) await one.sync();
  expect(a.tree()).toMatchObject({
    ...FILES,
    'scenes/pushed.md': 'Pushed from B.',
    'scenes/unpushed.md': 'Only on B.',
  });
  await remote.git('gc', '--prune=now');
  expect(await allObjects(remote)).not.toMatch(/zircon|on B/);
  await b.git('push', remote.url, 'HEAD:refs/heads/by-hand');
  expect((await a.sync()).warning).toContain('by-hand');
  await remote.git('gc', '--prune=now');
  expect(await allObjects(remote)).not.toMatch(/zircon|on B/);
  expect(await remote.git('show', 'by-hand:keepsake.yaml')).toContain('format: 2');
  expect(await a.git('rev-parse', 'pushed-plain/by-hand')).toBe(await b.git('rev-parse', 'HEAD'));
  expect((await a.sync()).warning).toContain('by-hand');
  await a.git('branch', '-D', 'pushed-plain/by-hand');
  expect((await a.sync()).warning).toBeNull();
});
