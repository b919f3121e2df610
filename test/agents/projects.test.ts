import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { normalRemote } from '../../src/features/projects/checkout.js';
import { gitIn } from '../support/git.js';
import { startKeepsake } from '../support/keepsake.js';
import { repository } from '../support/repository.js';
import { everyFile } from '../support/scratch.js';

const NOTE = 'The staging database listens on port 5433.';

async function start() {
  const keepsake = await startKeepsake();
  const { call } = await keepsake.agent();
  return {
    ...keepsake,
    note: (cwd: string, content = NOTE) => call('memory_add', { target: 'project', content, cwd }),
    notes: async (cwd: string) =>
      (await call('memory_list', { target: 'project', cwd })).items.map(({ snippet }) => snippet).sort(),
  };
}

it.each([
  'https://github.com/Acme/Shop.git',
  'https://mei:hunter2@github.com/acme/shop/',
  'git@github.com:acme/shop.git',
  'ssh://git@ssh.github.com:443/acme/shop',
  'git://GitHub.com/acme/shop.git/',
])('spells the remote %s one way', (url) => expect(normalRemote(url, '/')).toBe('github.com/acme/shop'));

it('is one project in a subfolder, a link, a worktree, a clone and after a move', async () => {
  const { root, note, notes } = await start();
  const shop = await repository(root, 'shop');
  mkdirSync(join(shop, 'src/deep'), { recursive: true });
  await note(join(shop, 'src/deep'));
  symlinkSync(shop, join(root, 'link'));
  await gitIn(shop)('worktree', 'add', '-b', 'side', join(root, 'side'));
  await gitIn(root)('clone', shop, 'copy');
  for (const place of ['shop', 'link', 'side', 'copy'])
    expect(await notes(join(root, place))).toEqual([NOTE]);
  renameSync(shop, join(root, 'moved'));
  expect(await notes(join(root, 'moved'))).toEqual([NOTE]);
  expect(await notes(await repository(root, 'other/shop'))).toEqual([]);
});

it('stays the same as a folder gains git, a commit and a remote, and changes them', async () => {
  const { root, note, notes, call, places } = await start();
  const cwd = join(root, 'draft');
  mkdirSync(join(cwd, 'inner'), { recursive: true });
  await note(cwd);
  expect(await notes(join(cwd, 'inner'))).toEqual([NOTE]);
  for (const step of [
    ['init'],
    ['commit', '--allow-empty', '-m', 'first'],
    ['commit', '--amend', '--allow-empty', '-m', 'reworded'],
    ['remote', 'add', 'origin', 'https://mei:hunter2@example.com/mei/draft.git'],
    ['remote', 'set-url', 'origin', 'git@example.org:team/final.git'],
  ]) {
    await gitIn(cwd)(...step);
    expect(await notes(cwd)).toEqual([NOTE]);
    expect((await note(cwd)).duplicate).toBe(true);
  }
  const { projects } = await call('project_list', {});
  expect(projects).toMatchObject([{ remotes: ['example.com/mei/draft', 'example.org/team/final'] }]);
  expect(JSON.stringify(everyFile(join(places.vault, 'projects')))).not.toContain('hunter2');
});

it('does not hand the notes to another repository at the same path', async () => {
  const { root, note, notes } = await start();
  await note(await repository(root, 'app', 'git@example.com:a/first.git'));
  rmSync(join(root, 'app'), { recursive: true });
  expect(await notes(await repository(root, 'app', 'git@example.com:a/second.git'))).toEqual([]);
});

it('unites what two machines began apart, one with a shallow clone', async () => {
  const [desk, laptop] = [await start(), await start()];
  const origin = await repository(desk.root, 'shop', 'git@example.com:acme/shop.git');
  await gitIn(origin)('commit', '--allow-empty', '-m', 'second');
  await gitIn(laptop.root)('clone', '--depth', '1', `file://${origin}`, 'store');
  const clone = join(laptop.root, 'store');
  await gitIn(clone)('remote', 'set-url', 'origin', 'https://example.com/acme/shop');
  await desk.note(origin, 'From the desk.');
  await laptop.note(clone, 'From the laptop.');
  cpSync(join(desk.places.vault, 'projects'), join(laptop.places.vault, 'projects'), { recursive: true });
  await laptop.settle();
  expect(await laptop.notes(clone)).toEqual(['From the desk.', 'From the laptop.']);
  expect((await laptop.call('project_list', {})).projects).toHaveLength(1);
});

it('joins two projects, and parts two that share a first commit', async () => {
  const { root, note, notes, call, agent } = await start();
  const [front, back] = [await repository(root, 'front'), await repository(root, 'back')];
  await note(front, 'Front.');
  await note(back, 'Back.');
  await expect((await agent()).call('project_join', { from: front, into: back })).rejects.toMatchObject({
    code: 'forbidden',
  });
  await call('project_join', { from: front, into: 'back' });
  for (const cwd of [front, back]) expect(await notes(cwd)).toEqual(['Back.', 'Front.']);
  await gitIn(root)('clone', front, 'offshoot');
  await gitIn(join(root, 'offshoot'))('config', 'keepsake.project', 'offshoot');
  await note(join(root, 'offshoot'), 'Own.');
  expect(await notes(join(root, 'offshoot'))).toEqual(['Own.']);
  expect(await notes(front)).toEqual(['Back.', 'Front.']);
});

it("keeps a project's notes and turns out of every other place, and reading writes nothing", async () => {
  const { root, note, agent, places, env } = await start();
  const { call } = await agent();
  const [shop, blog] = [await repository(root, 'shop'), await repository(root, 'blog')];
  await note(shop);
  await call('turn_record', {
    receipt_id: '1',
    window_id: 'w',
    cwd: shop,
    user_message: 'Which port does the staging database listen on?',
    assistant_message: 'Port 5433.',
  });
  const query = 'which port does the staging database listen on';
  const seen = async (cwd?: string) =>
    [
      await call('memory_search', { query, cwd }),
      await call('source_message_search', { query, cwd }),
      (await call('hook_recall', { query, cwd })).cards,
      await call('memory_context', { cwd }),
    ].map((answer) => JSON.stringify(answer).includes('5433'));
  const before = everyFile(join(places.vault, 'projects'));
  expect(await seen(shop)).toEqual([true, true, true, true]);
  for (const cwd of [blog, undefined, env.HOME])
    expect(await seen(cwd)).toEqual([false, false, false, false]);
  expect(everyFile(join(places.vault, 'projects'))).toEqual(before);
  await expect(call('memory_search', { query, project: 'shop' })).rejects.toMatchObject({
    code: 'forbidden',
  });
  await expect(note(env.HOME!)).rejects.toThrow(/no project/);
  await expect(note('shop')).rejects.toThrow(/not an absolute path/);
});
