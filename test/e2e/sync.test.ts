import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { machine } from '../support/command.js';
import { bareRemote, gitIn } from '../support/git.js';
import { filesIn, scratch } from '../support/scratch.js';

it('writes at work, quits, opens at home, forgets, and purges history', async () => {
  const remote = await bareRemote();
  const [work, home] = [machine(), machine()];
  await work.ok('init');
  expect(await work.ok('sync', '--remote', remote.url)).toMatch(
    /will be pushed[\s\S]*should be private[\s\S]*Up to date/,
  );
  const failed = await home.run(['init', '--from', join(scratch(), 'missing.git')]);
  expect([failed.status, existsSync(home.places.vault)]).toEqual([1, false]);
  await home.ok('init', '--from', remote.url);
  expect(await home.run(['init', '--from', remote.url])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not empty'),
  });

  filesIn(work.places.home).write('config.yaml', 'idle_minutes: 0.02\nsync: { commit_seconds: 3600 }\n');
  const { id } = JSON.parse(await work.ok('remember', '--json', 'I keep the zircon under the stairs.'));
  await expect.poll(remote.everything).toContain('zircon');
  await expect.poll(() => home.ok('search', 'zircon')).toContain(id);
  expect(await home.ok('history', id, '--diff')).toContain('+I keep the zircon under the stairs.');
  // The Scene, and the fact that was learnt from it.
  expect(await home.ok('forget', id)).toMatch(/Would forget 2 records[\s\S]*history still holds[\s\S]*--yes/);
  expect(await home.ok('forget', 'zircon', '--purge', '--yes')).toMatch(
    /Forgot 2 records[\s\S]*hosting service[\s\S]*is purged/,
  );
  await remote.git('gc', '--prune=now');
  for (const one of [work, home]) expect(await one.ok('sync')).toContain('Up to date');
  for (const folder of [work.places.vault, home.places.vault, remote.url])
    expect(await gitIn(folder)('cat-file', '--batch-all-objects', '--batch')).not.toContain('zircon');
});
