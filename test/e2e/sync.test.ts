import { execFile } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { COMMAND_FILE } from '../../src/base/places.js';
import { machine } from '../support/command.js';
import { bareRemote, gitIn } from '../support/git.js';
import { filesIn, scratch } from '../support/scratch.js';

it('writes at work, quits, opens at home, forgets, and purges history by the steps in the docs', async () => {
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
  const { id } = JSON.parse(await work.ok('remember', '--json', 'The zircon is under the stairs.'));
  await expect.poll(remote.everything).toContain('zircon');
  await expect.poll(() => home.ok('search', 'zircon')).toContain(id);
  expect(await home.ok('history', id, '--diff')).toContain('+The zircon is under the stairs.');
  expect(await home.ok('forget', id)).toMatch(/Would forget 1 record[\s\S]*history still holds[\s\S]*--yes/);
  await home.ok('forget', id, '--yes');

  const tools = scratch();
  chmodSync(
    filesIn(tools).write('keepsake', `#!/bin/sh\nexec '${process.execPath}' '${COMMAND_FILE}' "$@"\n`),
    0o755,
  );
  const purging = readFileSync('docs/sync.md', 'utf8').split('### Purging history')[1];
  const [first, others, onRemote] = [...purging.matchAll(/```sh\n([^`]+)```/g)].map(([, steps]) => steps);
  const follow = (steps: string, cwd: string, { env }: typeof home) =>
    promisify(execFile)('sh', ['-ec', steps], { cwd, env: { ...env, PATH: tools + delimiter + env.PATH } });
  await follow(first, home.places.vault, home);
  expect(await work.run(['sync'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('history was replaced'),
  });
  await follow(others, work.places.vault, work);
  await follow(onRemote, remote.url, home);
  for (const one of [work, home]) expect(await one.ok('sync')).toContain('Up to date');
  for (const folder of [work.places.vault, home.places.vault, remote.url])
    expect(await gitIn(folder)('cat-file', '--batch-all-objects', '--batch')).not.toContain('zircon');
});
