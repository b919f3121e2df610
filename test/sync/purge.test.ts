import { renameSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { allObjects, note, plainClone, syncing, twoMachines, twoMachinesIn } from '../support/git.js';

const CHAT = [
  'The zircon test came back positive.',
  'A zircon, I see.',
  'The tea is on the shelf.',
  'Good tea.',
];

it.each(['plain', 'encrypted'])(
  'purges only what is forgotten, and the other machine follows and keeps its work (%s)',
  async (mode) => {
    const { a, b, remote, exchange } = await twoMachinesIn(mode, { 'scenes/kept.md': note('kept', 'One.') });
    const early = await a.git('rev-parse', 'HEAD');
    const { id, rev } = await a.call('write_scene', { content: 'The zircon is under the stairs.' });
    const turn = (one, n, at) =>
      one.call('turn_record', {
        receipt_id: `${n}`,
        window_id: 'w',
        title: 'Zircon test',
        user_message: CHAT[at],
        assistant_message: CHAT[at + 1],
      });
    await turn(a, 1, 0);
    await a.sync();
    await turn(a, 2, 2);
    await a.call('events_run', { include_recent: true });
    await a.call('edit_memory', { identifier: id, rev, content: 'The zircon has moved.' });
    a.write('scenes/kept.md', note('kept', 'Two.'));
    await exchange();
    const commits = Number(await a.git('rev-list', '--count', 'HEAD'));
    b.write('scenes/unpushed.md', 'Committed on B.');
    await b.call('history', {});
    b.write('scenes/kept.md', note('kept', 'Two.\n\nUncommitted on B.'));

    const preview = await a.call('forget', { words: 'zircon', purge: true });
    expect(preview.notice).toMatch(/cannot be undone[\s\S]*hosting service/);
    expect(preview.notice).not.toContain('older release');
    expect(await a.call('forget', { words: 'zircon', purge: true, write: true })).toMatchObject({
      still_held_by: [],
    });
    expect(Number(await a.git('rev-list', '--count', 'HEAD'))).toBeGreaterThan(commits);
    for (const one of [b, a]) expect(await one.sync()).toMatchObject({ state: 'synced', conflicts: 0 });
    await remote.git('gc', '--prune=now');
    for (const one of [a, b, remote]) expect(await allObjects(one)).not.toMatch(/zircon/i);
    expect(b.tree()).toEqual(a.tree());
    expect(a.tree()).toMatchObject({
      'scenes/unpushed.md': 'Committed on B.',
      'scenes/kept.md': note('kept', 'Two.\n\nUncommitted on B.'),
    });
    expect(await b.git('merge-base', early, 'HEAD')).toBe(early);
    expect((await b.call('history', { identifier: 'kept' })).versions).toHaveLength(3);
    expect((await b.call('source_message_search', {})).hits.map(({ text }) => text).sort()).toEqual(
      CHAT.slice(2).sort(),
    );
    if (mode === 'encrypted')
      expect(await remote.git('rev-list', '--count', '--max-parents=0', 'HEAD')).toBe('1');
  },
);

it('purges again what plain git pushes back, and follows two purges at once', async () => {
  const { a, b, remote } = await twoMachines({
    'scenes/z.md': note('z', 'A zircon.'),
    'scenes/g.md': note('g', 'A garnet.'),
  });
  const laptop = await plainClone(remote.url);
  laptop.write('scenes/laptop.md', 'From the laptop.');
  await laptop.git('add', '-A');
  await laptop.git('commit', '-m', 'Write on the train');
  for (const id of ['z', 'g']) await a.call('forget', { identifiers: [id], purge: true, write: true });
  await laptop.git('pull', '--no-rebase', '--allow-unrelated-histories', '-X', 'theirs');
  await laptop.git('push');
  expect(await remote.everything()).toContain('zircon');
  for (const one of [b, a]) await one.sync();
  for (const text of [await remote.everything(), await allObjects(a), await allObjects(b)]) {
    expect(text).not.toMatch(/zircon|garnet/);
    expect(text).toMatch(/Write on the train/);
  }
  expect(a.read('scenes/laptop.md')).toBe('From the laptop.');
});

it('pauses when the new history lacks more than what was forgotten', async () => {
  const { a, b, remote, exchange } = await twoMachines();
  a.write('scenes/z.md', note('z', 'A zircon.'));
  a.write('scenes/other.md', note('other', 'Not forgotten.'));
  await exchange();
  await a.call('forget', { identifiers: ['z'], purge: true, write: true });
  const host = await plainClone(remote.url);
  await host.git('reset', '--soft', await host.git('rev-list', '--max-parents=0', 'HEAD'));
  await host.git('rm', '-f', 'scenes/other.md');
  await host.git('commit', '-m', 'Squash');
  await host.git('push', '--force');
  const [tip, before] = [await remote.git('rev-parse', 'HEAD'), b.tree()];
  for (const one of [b, b, a]) await expect(one.sync()).rejects.toThrow('history was replaced');
  expect([await remote.git('rev-parse', 'HEAD'), b.tree()]).toEqual([tip, before]);
});

it('follows a note with no id through its names, spares its namesakes, and names what still holds it', async () => {
  const a = await syncing();
  const step = async (change: () => unknown) => {
    change();
    await a.sync();
  };
  await step(() => a.write('scenes/n.md', 'An earlier note.'));
  await step(() => rmSync(a.file('scenes/n.md')));
  await step(() => a.write('scenes/zircon.md', 'A zircon. It is blue.'));
  await step(() => renameSync(a.file('scenes/zircon.md'), a.file('scenes/n.md')));
  await a.git('tag', 'old');
  a.write('scenes/n.md', 'A zircon. It is red.');
  await a.git('commit', '-am', 'The zircon is red');
  a.write('scenes/n.md', 'Never committed.');
  await a.call('forget', { identifiers: ['scenes/n.md'], write: true });
  await a.sync();
  await step(() => a.write('scenes/n.md', 'A later note.'));
  await a.git('-c', 'user.name=x', 'commit', '--allow-empty', '-m', 'Old\n\nKeepsake-Device: oldbox01');
  const result = await a.call('forget', { purge: true, write: true });
  expect(result).toMatchObject({ still_held_by: ['old'], notice: expect.stringContaining('oldbox01') });
  const log = await a.git('log', '-p');
  expect(log).not.toContain('zircon');
  expect(log).toMatch(/A later note[\s\S]*An earlier note/);
  expect(a.read('scenes/n.md')).toBe('A later note.');
});

it('says so when the remote refuses to have its history replaced, and finishes once it does not', async () => {
  const { a, remote } = await twoMachines({ 'scenes/z.md': note('z', 'A zircon.') });
  await remote.git('config', 'receive.denyNonFastForwards', 'true');
  await expect(a.call('forget', { identifiers: ['z'], purge: true, write: true })).rejects.toThrow(
    'allow force pushes',
  );
  await remote.git('config', 'receive.denyNonFastForwards', 'false');
  await a.sync();
  expect((await remote.everything()) + (await allObjects(a))).not.toContain('zircon');
});

it('purges a record that was only removed, and takes an id that is forgotten already', async () => {
  const a = await syncing({
    files: { 'scenes/z.md': note('z', 'A zircon.'), 'scenes/g.md': note('g', 'A garnet.') },
  });
  await a.sync();
  rmSync(a.file('scenes/z.md'));
  await a.call('forget', { identifiers: ['g'], write: true });
  await a.call('forget', { identifiers: ['z', 'g'], purge: true, write: true });
  expect(await allObjects(a)).not.toMatch(/zircon|garnet/);
  await expect(a.call('forget', { identifiers: ['x'], purge: true })).rejects.toMatchObject({
    code: 'not_found',
  });
});

it('finds words in files that were removed, and names the files that only used to have them', async () => {
  const a = await syncing({
    files: {
      'scenes/z.md': note('z', 'A zircon.'),
      'notes/user/化验.md': 'The zircon came back.',
      'notes/user/moved.md': 'A zircon, and a garnet.',
      'notes/memory/list.md': 'Buy stamps.\nAsk about zircon.',
    },
  });
  await a.sync();
  for (const path of ['scenes/z.md', 'notes/user/化验.md', 'notes/user/moved.md']) rmSync(a.file(path));
  a.write('notes/memory/moved.md', 'A garnet.');
  a.write('notes/memory/list.md', 'Buy stamps.');
  const done = await a.call('forget', { words: 'zircon', purge: true, write: true });
  expect(done.records).toHaveLength(2);
  for (const name of ['list', 'moved']) expect(done.notice).toContain(`notes/memory/${name}.md`);
  expect(await allObjects(a)).not.toMatch(/A zircon\.|came back/);
  expect(a.tree()).toMatchObject({
    'notes/memory/moved.md': 'A garnet.',
    'notes/memory/list.md': 'Buy stamps.',
  });
});
