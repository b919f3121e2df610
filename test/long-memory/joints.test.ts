import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { CAT, CAT_NEXT_DAY, startEvents } from '../events/support.js';
import { startGateway } from '../support/gateway.js';
import { bareRemote, syncing } from '../support/git.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { everyFile } from '../support/scratch.js';
import { DREAM, note, scriptModel, writeVolume } from './support.js';

const LETTER = { title: 'Marzipan', content: 'The ring is under the zinnias.', unlock_at: '2026-06-01' };

it('keeps a sealed entry out of the history, and two machines that open it and add to one Arc agree', async () => {
  const [clock, remote] = [testClock('2026-03-01T10:00:00Z'), await bareRemote()];
  const files = {
    'scenes/a.md': note('a', '2026-01-01', 'One.'),
    'scenes/b.md': note('b', '2026-01-02', 'Two.'),
  };
  const a = await syncing({ clock, files });
  const { id: diary_id } = await a.call('write_diary', LETTER);
  await a.call('arc_create', { title: 'Us' });
  await a.join(remote.url);
  const b = await syncing({ clock, from: remote.url });
  expect(await remote.everything()).toContain(diary_id);
  expect(await remote.everything()).not.toMatch(/marzipan|zinnia/i);
  await expect(b.call('history', { identifier: diary_id })).rejects.toMatchObject({ code: 'locked' });

  clock.set('2026-06-01T00:00:00Z');
  await a.call('comment_diary', { diary_id, content: 'Found it.' });
  await a.call('arc_update', { identifier: 'Us', add: ['a'] });
  await b.call('arc_update', { identifier: 'Us', add: ['b'] });
  for (const one of [a, b, a]) await one.sync();
  expect(b.tree()).toEqual(a.tree());
  expect(await b.settle()).toMatchObject({ conflicts: [], problems: [] });
  expect(await b.call('read_diary', { diary_id })).toMatchObject({ body: LETTER.content, comment_count: 1 });
  expect((await b.call('find_arc', {})).arcs).toMatchObject([{ material_count: 2 }]);
});

it('keeps each revision of a diary entry, however quickly it follows', async () => {
  const { call } = await syncing();
  const { id } = await call('write_diary', { content: 'First words.' });
  for (const content of ['Second words.', 'Third words.'])
    await call('revise_diary', { diary_id: id, content });
  const { versions } = await call('history', { identifier: id });
  const texts = [];
  for (const { commit } of versions)
    texts.push((await call('history_diff', { identifier: id, commit })).text);
  expect(texts.map((text) => /\w+(?= words\.\n$)/.exec(text)?.[0])).toEqual(['Third', 'Second', 'First']);
});

it('exports no sealed words, not even those of a hand-written entry, and both open after an import', async () => {
  const clock = testClock('2026-03-01T10:00:00Z');
  const files = {
    'diary/later.md':
      '---\r\ntitle: Nougat\r\nunlock_at: 2026-06-01\r\n---\r\n# Dear you\r\nLook under the asters.\r\n',
  };
  const home = await startKeepsake({ clock, files });
  await home.call('write_diary', LETTER);
  const { path } = await home.call('export_path', { path: join(home.root, 'vault.zip') });
  expect(home.read('diary/later.md')).toBe(files['diary/later.md']);
  const away = await startKeepsake({ clock });
  await away.call('import_path', { path, write: true });
  expect((await away.call('darkroom_list', {})).entries).toMatchObject([{ sealed: true }, { sealed: true }]);
  const copied = Object.entries(everyFile(away.places.vault)).filter(([name]) => name.startsWith('diary'));
  expect(JSON.stringify(copied)).not.toMatch(/marzipan|zinnia|nougat|asters|dear you/i);
  clock.set('2026-06-01T00:00:00Z');
  expect((await away.call('read_diary', { query: 'asters' })).entries).toMatchObject([{ title: 'Nougat' }]);
  expect((await away.call('read_diary', { query: 'zinnias' })).entries).toMatchObject([
    { title: 'Marzipan' },
  ]);
});

it('forgets the relations of a forgotten Scene, which quote it', async () => {
  const files = {
    'scenes/a.md': note('a', '2026-01-01', 'The quarrel.'),
    'scenes/b.md': note('b', '2026-01-02', 'The peace.'),
  };
  const { call } = await startKeepsake({ files });
  await call('relation_propose', {
    type: 'resolves',
    from: 'a',
    to: 'b',
    from_quote: 'quarrel',
    to_quote: 'peace',
  });
  await call('forget', { identifiers: ['a'], write: true });
  expect((await call('memory_list', { kind: 'relation' })).total).toBe(0);
});

it('files an Event that the pipeline wrote, and protects it once a volume tells it', async () => {
  const keepsake = await startEvents();
  const { call, talk, run, clock, active } = keepsake;
  await call('arc_create', { title: 'Mochi' });
  await keepsake.set('features.arc_filing', true);
  const settle = async (texts: string[]) => {
    await talk(texts);
    await run();
    await call('chores_run', {});
  };
  await settle(CAT);
  const [first] = (await writeVolume(keepsake, 'Mochi')).paragraphs[0]!.sources;
  clock.advance(DAY_MS);
  await settle(CAT_NEXT_DAY);
  expect(active().map(({ id }) => id)).toContain(first!.id);
  expect((await call('volume_revisions', {})).volumes).toMatchObject([
    { material_count: 2, added: [{ kind: 'event' }], changed: [], removed: [] },
  ]);
});

it('in gateway chats, seals a letter by tool, follows the mood without showing it, and tells the dream after a broken reply', async () => {
  const switches = [
    'gateway.tools',
    'features.diary',
    'features.mood',
    'features.dreams',
    'features.dream_morning',
    'dreams.probability',
  ];
  const gateway = await startGateway({
    clock: testClock('2026-03-01T08:00:00Z'),
    settings: Object.fromEntries(switches.map((key) => [key, key.startsWith('dreams') ? 1 : true])),
  });
  const { call, upstream, window, root, stop } = gateway;
  await scriptModel(gateway, 'mood', () => ({ thought: 'A private gladness.' }));
  await scriptModel(gateway, 'dreams', () => DREAM);
  await call('write_scene', { content: 'We climbed the lighthouse.' });
  await call('chores_run', {});
  upstream.script.push((_request, response) => response.writeHead(500).end());
  await expect(window().say('Good morning')).rejects.toThrow();
  const chat = window();
  await chat.say('Morning again');
  expect(gateway.asked()).toContain(DREAM.dream);
  await window().say('Hello from elsewhere');
  expect(upstream.last().raw).not.toContain(DREAM.dream);

  upstream.script.push({ calls: [{ id: 'k1', name: 'write_diary', input: LETTER }] });
  await chat.say('Write me a letter for June');
  await call('chores_run', {});
  expect((await call('mood_read', {})).total).toBe(1);
  await chat.say('How do you feel?');
  expect(upstream.last().raw).not.toContain('private gladness');
  expect((await call('darkroom_list', {})).entries).toMatchObject([{ sealed: true }]);
  await stop();
  const holders = Object.entries(everyFile(root)).filter(([, text]) => /marzipan|zinnia/i.test(text));
  expect(holders.map(([path]) => path)).toEqual([]);
});
