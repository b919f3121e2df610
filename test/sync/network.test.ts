import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { backoffMs } from '../../src/sync/schedule.js';
import { bareRemote, note, syncing } from '../support/git.js';
import { gitServer } from '../support/git-server.js';
import { filesIn, scratch } from '../support/scratch.js';

const LOOPBACK = { NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1' };
const EAGER = 'sync: { commit_seconds: 0.05, interval_seconds: 0.3 }\n';

it("syncs over smart HTTP with the person's stored login, and reports a refused one without asking", async () => {
  const remote = await bareRemote();
  const server = await gitServer(remote.url);
  const root = scratch();
  const asker = filesIn(root).write('ask', `#!/bin/sh\ntouch '${root}/asked'\n`);
  chmodSync(asker, 0o755);
  const a = await syncing({
    root,
    env: { ...LOOPBACK, GIT_ASKPASS: asker, SSH_ASKPASS: asker },
    files: { 'scenes/a.md': 'From A.' },
  });
  await expect(a.join(server.url)).rejects.toThrow('refused the login');
  expect(await a.call('sync_status', {})).toMatchObject({
    state: 'failing',
    ahead: 1,
    last_success: null,
    last_error: { message: expect.stringContaining('refused the login') },
  });
  expect(existsSync(join(root, 'asked'))).toBe(false);

  filesIn(root).write('user/.gitconfig', '[credential]\nhelper = store\n');
  filesIn(root).write('user/.git-credentials', `${server.urlWithLogin.replace('/remote.git', '')}\n`);
  expect(await a.sync()).toMatchObject({ state: 'synced', pushed: true, last_error: null });
  const b = await syncing({ env: LOOPBACK });
  expect(await b.join(server.urlWithLogin)).toMatchObject({ remote: server.url });
  expect(b.read('scenes/a.md')).toBe('From A.');

  server.password = 'changed';
  await expect(b.sync()).rejects.toThrow('refused the login');
  expect(JSON.stringify(await b.settle())).not.toContain('open-sesame');
});

it('syncs by itself after changes and on an interval, and recovers from an outage', async () => {
  const remote = await bareRemote();
  const server = await gitServer(remote.url);
  const [a, b] = [
    await syncing({ config: EAGER, env: LOOPBACK }),
    await syncing({ config: EAGER, env: LOOPBACK }),
  ];
  for (const one of [a, b]) await one.join(server.urlWithLogin);
  // Or a fetch that is under way could bring a merge on top of the next commit.
  await a.sync();
  server.mode = 'down';
  const { id } = await a.call('write_scene', { content: 'The key is with the baker.' });
  await expect
    .poll(() => a.call('sync_status', {}))
    .toMatchObject({
      state: 'failing',
      last_error: { message: expect.stringContaining('could not be reached') },
    });
  await expect.poll(() => a.git('log', '-1', '--format=%s')).toContain('baker');
  server.mode = 'up';
  await expect.poll(() => b.searchIds('baker'), { timeout: 90_000 }).toEqual([id]);
  expect([1, 2, 3, 50].map(backoffMs)).toEqual([2000, 4000, 8000, 300_000]);
});

it('packs the history while the remote is away', async () => {
  const server = await gitServer((await bareRemote()).url);
  const a = await syncing({ config: EAGER, env: LOOPBACK });
  await a.join(server.urlWithLogin);
  server.mode = 'down';
  await expect.poll(() => a.call('sync_status', {})).toMatchObject({ state: 'failing' });
  for (const place of ['baker', 'florist']) {
    await a.call('write_scene', { content: `A key is with the ${place}.` });
    await expect.poll(() => a.git('log', '-1', '--format=%s')).toContain(place);
    await a.git('repack', '--quiet');
  }
  await a.git('config', 'gc.autoPackLimit', '1');
  const packs = () => readdirSync(a.file('.git/objects/pack')).filter((name) => name.endsWith('.pack'));
  const before = packs();
  expect(before.length).toBeGreaterThan(1);

  const now = performance.now.bind(performance);
  const later = vi.spyOn(performance, 'now').mockImplementation(() => now() + 6 * 60_000);
  onTestFinished(() => later.mockRestore());
  await expect.poll(() => packs().filter((name) => before.includes(name)), { timeout: 60_000 }).toEqual([]);
  expect(await a.call('sync_status', {})).toMatchObject({ state: 'failing' });
  expect(await a.git('log', '-1', '--format=%s')).toContain('florist');
});

it('reads, writes, commits and gives a snapshot while the remote hangs', async () => {
  const remote = await bareRemote();
  const server = await gitServer(remote.url);
  const first = await syncing({ env: LOOPBACK, files: { 'notes/user/u.md': note('u', 'Likes oolong.') } });
  await first.join(server.urlWithLogin);
  await first.stop();
  Object.assign(server, { mode: 'silent', requests: 0 });
  const a = await syncing({ root: first.root, env: LOOPBACK, config: EAGER });
  await expect.poll(() => server.requests).toBe(1);
  expect((await a.call('memory_context', {})).text).toContain('Likes oolong.');
  const { id } = await a.call('write_scene', { content: 'The key is with the baker.' });
  expect(await a.searchIds('baker')).toEqual([id]);
  await expect.poll(() => a.git('log', '-1', '--format=%s')).toContain('baker');
  expect(server.requests).toBe(1);
  server.mode = 'up';
  server.hangUp();
  await a.stop();
  expect(await remote.git('log', '-1', '--format=%s')).toContain('baker');
});

it('holds the first snapshot until the first pull is in', async () => {
  const remote = await bareRemote();
  const work = await syncing();
  await work.join(remote.url);
  work.write('notes/user/u.md', note('u', 'Likes oolong.'));
  await work.sync();
  const home = await syncing({ from: remote.url });
  await home.stop();
  work.write('notes/user/u.md', note('u', 'Likes jasmine.'));
  await work.sync();
  const again = await syncing({ root: home.root, config: '' });
  const started = performance.now();
  const { text } = await again.call('memory_context', {});
  // On a machine too busy to pull in time, it must have waited the two seconds out.
  expect(text.includes('Likes jasmine.') || performance.now() - started >= 1990).toBe(true);
  await expect.poll(async () => (await again.call('memory_context', {})).text).toContain('Likes jasmine.');
});
