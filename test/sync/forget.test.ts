import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { digest } from '../../src/base/hash.js';
import { note, syncing, twoMachines } from '../support/git.js';
import { everyFile, scratch } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';

type Machine = Awaited<ReturnType<typeof syncing>>;

const CHAT = ['I hid the zircon under the stairs.', 'That is a good place.', 'And the tea is on the shelf.'];

/** The files of the vault and the home, git's own aside, that hold the word. */
const holders = ({ root }: Machine, word: string) =>
  Object.entries(everyFile(root)).flatMap(([path, bytes]) =>
    /^(home|vault)\/(?!\.git\/)/.test(path) && bytes.includes(word) ? [path] : [],
  );

it('previews, lists what was built on a message, and leaves no trace of it', async () => {
  const a = await syncing();
  const [message] = await a.importChat('house', CHAT);
  const scene = await a.call('write_scene', { content: 'She has a hiding place.', evidence: [message.id] });
  const link = JSON.stringify(`[[${scene.path.slice(0, -3)}|${scene.id}]]`);
  a.write('events/e.md', note('event', 'They spoke of the house.', `evidence: [${message.id}]\n`));
  a.write('arcs/arc.md', note('arc', 'The house.', `materials: [${link}]\n`));
  a.write('relations/r.md', note('relation', 'Why.', `type: echoes\nfrom: ${link}\n`));
  a.write('scenes/other.md', note('other', 'Unrelated.'));
  await a.recalledIds(CHAT[0], { session_id: 'w' });
  expect(holders(a, 'zircon')).toContainEqual(expect.stringContaining('traces'));

  await a.settle();
  const before = a.tree();
  const preview = await a.call('forget', { identifiers: [message.id] });
  expect(preview).toMatchObject({
    written: false,
    messages: [{ text: CHAT[0] }],
    notice: expect.stringContaining('Git history still holds'),
  });
  expect(preview.built_on.map(({ id }) => id).sort()).toEqual(['arc', 'event', 'relation', scene.id]);
  expect(a.tree()).toEqual(before);

  await a.call('forget', { identifiers: [message.id], write: true, operation_id: 'once' });
  expect(holders(a, 'zircon')).toEqual([]);
  expect((await a.importChat('house', CHAT)).map(({ text }) => text)).toEqual(CHAT.slice(1));
  expect(await a.settle()).toMatchObject({ messages: 2, records: 5, problems: [] });
  await a.sync();
  expect(await a.git('log', '-p')).not.toContain('zircon');
});

it('forgets a record so that neither a retry nor history brings it back', async () => {
  const a = await syncing();
  const input = { content: 'The zircon is under the stairs.', operation_id: 'first' };
  const { id, path } = await a.call('write_scene', input);
  const [{ commit }] = (await a.call('history', { identifier: id })).versions;
  await a.call('forget', { identifiers: [path], write: true });
  expect([holders(a, 'zircon'), await a.searchIds('zircon'), existsSync(a.file(path))]).toEqual([
    [],
    [],
    false,
  ]);
  await expect(a.call('write_scene', input)).rejects.toThrow('was forgotten');
  await expect(a.call('history_restore', { identifier: id, commit })).rejects.toThrow('was forgotten');
  await expect(a.call('forget', { identifiers: ['nothing'] })).rejects.toMatchObject({ code: 'not_found' });
  await expect(a.call('forget', {})).rejects.toMatchObject({ code: 'invalid' });
});

it('forgets on every machine, also where there is a copy, an edit or a later message', async () => {
  const { a, b, exchange } = await twoMachines({ 'scenes/n.md': note('n', 'A zircon.') });
  await b.importChat('house', CHAT);
  await b.importChat('garden', ['A zircon in the pond.']);
  await exchange();
  await a.importChat('copied', ['Another zircon.']);
  await b.importChat('copied', ['Another zircon.']);
  await b.importChat('house', [...CHAT, 'Said later.']);
  b.write('scenes/n.md', note('n', 'A zircon, edited.'));
  await b.recalledIds('Where is the zircon?', { session_id: 'w' });
  await a.call('forget', { identifiers: ['n', 'copied', 'garden'], conversation: 'house', write: true });
  await exchange();
  expect(b.tree()).toEqual(a.tree());
  for (const one of [a, b]) {
    expect(holders(one, 'zircon')).toEqual([]);
    expect((await one.call('source_message_search', {})).hits.map(({ text }) => text)).toEqual([
      'Said later.',
    ]);
  }
  expect((await b.importChat('house', CHAT)).map(({ text }) => text)).toEqual(['Said later.']);
});

it('keeps an earlier export from restoring a note with no id, and leaves its name free', async () => {
  const a = await syncing({ files: { 'scenes/n.md': 'A zircon.', 'scenes/other.md': 'Tea.' } });
  const path = join(scratch(), 'export.zip');
  await a.call('export_path', { path });
  await a.call('forget', { identifiers: ['scenes/n.md'], write: true });
  await a.call('import_path', { path, write: true });
  expect(holders(a, 'zircon')).toEqual([]);
  a.write('scenes/n.md', 'A garnet.');
  await a.settle();
  await a.services.forgetting.sweep();
  expect(a.read('scenes/n.md')).toBe('A garnet.');
});

it('removes an upload with its file, and a record with its conflict file', async () => {
  const a = await syncing({
    files: {
      'attachments/ab/plan.txt': 'A zircon.',
      'attachments/plan.md': note('upload', 'A zircon.', 'file: attachments/ab/plan.txt\n'),
      'scenes/n.md': note('n', 'A zircon.'),
      'scenes/n--conflict-abcdef.md': note('c', 'Two zircons.', 'conflict_of: "[[scenes/n|n]]"\n'),
    },
  });
  await a.call('forget', { identifiers: ['upload', 'n'], write: true });
  expect(holders(a, 'zircon')).toEqual([]);
});

it('erases the vectors of what it forgets, and no others', async () => {
  const service = await scriptedServer(({ body }) => ({
    data: [body.input].flat().map((text: string, index) => ({
      index,
      embedding: [...digest(text, 16)].map((letter) => letter.charCodeAt(0) - 80),
    })),
  }));
  const a = await syncing({
    config: `embedder: { model: small, unrelated: 0, relevant: 1, url: "${service.url}/v1" }`,
  });
  const vectorBytes = async () => {
    await a.settle();
    return Object.entries(everyFile(a.places.state)).find(([path]) => path.endsWith('.vectors'))![1];
  };
  await a.call('write_scene', { content: 'The tea is on the shelf.' });
  const before = await vectorBytes();
  const { id } = await a.call('write_scene', { content: 'The zircon is under the stairs.' });
  expect((await vectorBytes()).length).toBeGreaterThan(before.length);
  await a.call('forget', { identifiers: [id], write: true });
  expect(await vectorBytes()).toBe(before);
});

it('takes sources on request, finds a conversation by its title, and names nothing forgotten in a commit', async () => {
  const a = await syncing();
  const [said] = await a.importChat('house', CHAT);
  const scene = await a.call('write_scene', { content: 'Her zircon.', evidence: [said.id] });
  const added = await a.call('memory_add', { target: 'user', content: 'Zircon is her word.' });
  const turn = {
    receipt_id: '1',
    window_id: 'w',
    title: 'Zircon Trip',
    user_message: 'Pack.',
    assistant_message: 'Done.',
  };
  await a.call('turn_record', turn);
  await a.sync();
  const before = await a.git('rev-parse', 'HEAD');
  expect(await a.call('forget', { identifiers: [scene.id] })).toMatchObject({
    message_count: 0,
    sources: [{ id: said.id }],
  });
  const typo = { identifiers: ['scene_0123456789'], or_words: true, write: true };
  await expect(a.call('forget', typo)).rejects.toMatchObject({ code: 'not_found' });
  await expect(a.call('forget', { words: 'zircon', stamp: 'stale', write: true })).rejects.toMatchObject({
    code: 'conflict',
  });
  for (const input of [
    { identifiers: [added.id] },
    { identifiers: [scene.id], with_sources: true },
    { identifiers: ['zircon', 'trip'], or_words: true },
  ]) {
    await a.call('forget', { ...input, write: true });
    await a.sync();
  }
  expect([
    ...holders(a, 'ircon'),
    ...Object.keys(a.tree()).filter((path) => path.includes('zircon')),
  ]).toEqual([]);
  expect(await a.git('log', '--format=%B', `${before}..`)).not.toMatch(/zircon/i);
  expect((await a.call('source_message_search', {})).hits.map(({ text }) => text)).toEqual([CHAT[2]]);
});
