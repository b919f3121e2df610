import { randomBytes } from 'node:crypto';
import { truncateSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { readDaemonAddress } from '../../src/base/daemon-address.js';
import { stopDaemon } from '../../src/client/find-daemon.js';
import { bareRemote, syncing } from '../support/git.js';

it('shows a long first commit, and leaves it to the owner that takes over', async () => {
  const files = Object.fromEntries([1, 2, 3, 4].map((n) => [`pictures/${n}.png`, randomBytes(4 << 20)]));
  const first = await syncing({ files });
  const round = first.services.sync.run().catch((error) => error);
  const { activities } = first.services;
  await vi.waitUntil(() => activities.list().some(({ name }) => name === 'Committing files'), {
    interval: 1,
    timeout: 60_000,
  });
  await stopDaemon(first.places, readDaemonAddress(first.places)!, true);
  expect((await round).message).toContain('stopping');
  expect(await first.git('rev-list', '--all')).toBe('');
  const next = await syncing({ root: first.root });
  expect(await next.sync()).toMatchObject({ last_error: null });
  expect((await next.git('ls-files', 'pictures')).split('\n')).toEqual(Object.keys(files));
});

it('names the size of a large vault before its first push', async () => {
  const [a, { url }] = [await syncing(), await bareRemote()];
  const notice = async () => (await a.call('sync_remote', { url, preview: true })).notice;
  expect(await notice()).not.toContain(' MB');
  const films = ['a', 'b', 'c'].map((name) => a.write(`films/${name}.mp4`, ''));
  for (const film of films) truncateSync(film, 40e6);
  expect(await notice()).toContain('120 MB');
  for (const film of films) truncateSync(film);
});
