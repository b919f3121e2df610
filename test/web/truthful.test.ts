import fc from 'fast-check';
import { expect, it } from 'vitest';
import { correctedTitle } from '../../src/features/records/corrected-title.js';
import { startGateway, user } from '../support/gateway.js';
import { startKeepsake } from '../support/keepsake.js';

const note = (id, body, more = '') => `---\nid: ${id}\ndate: 2026-03-01\n${more}---\n${body}\n`;
const fails = (_request, response) => response.writeHead(500).end();

it('sends the packet as it is chosen now, in a new chat and in a retry', async () => {
  const files = { 'scenes/a.md': note('a', 'The heron.'), 'scenes/b.md': note('b', 'The crane.') };
  const { send, asked, set, upstream } = await startGateway({
    files,
    settings: { 'resume.memory_ids': ['a'] },
  });
  await send([user('/resume')]);
  expect(asked()).toContain('heron');
  await set('resume.memory_ids', ['b']);
  upstream.script.push(fails);
  await expect(send([user('/resume')])).rejects.toThrow();
  expect(asked()).toMatch(/^(?!.*heron).*crane/);
  await set('resume.memory_ids', ['a']);
  await send([user('/resume')]);
  expect(asked()).toMatch(/^(?!.*crane).*heron/);
});

it('gives a once-only memo to one of two overlapping chats, to another after a failure, and again once reworded', async () => {
  const { call, send, asked, upstream } = await startGateway({ settings: { 'features.memos': true } });
  const { id } = await call('memo_create', { content: 'Ask about the oars.', repeat_rule: 'once' });
  const say = (window) => send([user(`Hello from ${window}`)], { 'x-keepsake-window-id': window });
  const held = new Promise((resolve) =>
    upstream.script.push((_request, response) => new Promise(() => resolve(response))),
  );
  const first = say('one').catch(() => 'failed');
  const response = await held;
  expect(asked()).toContain('oars');
  await say('two');
  expect(asked()).not.toContain('oars');
  fails(undefined, response);
  expect(await first).toBe('failed');
  await say('three');
  expect(asked()).toContain('oars');
  await say('one');
  expect(asked()).not.toContain('oars');

  expect(await call('memo_update', { memo_id: id, content: 'Ask about the sails.' })).toMatchObject({
    status: 'active',
    delivered: 0,
  });
  await say('four');
  expect(asked()).toMatch(/^(?!.*oars).*sails/);
  expect((await call('memo_list', {})).memos).toEqual([]);
});

it('refuses a memo that ends before it starts, but not one that lasts a day', async () => {
  const { call } = await startKeepsake();
  const memo = { content: 'Call home.', start_at: '2099-05-02' };
  await expect(call('memo_create', { ...memo, end_at: '2099-05-01' })).rejects.toThrow(/^end_at: /);
  const { id } = await call('memo_create', { ...memo, end_at: '2099-05-02' });
  await expect(call('memo_update', { memo_id: id, start_at: '2099-05-03' })).rejects.toThrow(/^end_at: /);
});

it('moves a todo between projects, and refuses a stale change of a todo, memo or setting', async () => {
  const { call, set } = await startKeepsake();
  const [a, b] = [
    await call('project_create', { title: 'Alpha' }),
    await call('project_create', { title: '乙' }),
  ];
  const [{ id, rev }] = (await call('memory_todo', { action: 'add', content: 'Tag it', project: a.project }))
    .todos;
  await call('memory_todo', { action: 'update', id, rev, target: 'project', project: b.project });
  expect(await call('todo_read', { id })).toMatchObject({ project: b.project });
  const memo = await call('memo_create', { content: 'Call home.' });
  await call('memo_update', { memo_id: memo.id, content: 'Write home.' });
  await set('routing.skip', ['brb']);
  await set('spaces.side project.names.assistant', 'Ash');
  for (const [name, input] of [
    ['memory_todo', { action: 'update', id, rev, content: 'Old' }],
    ['memo_update', { memo_id: memo.id, rev: memo.rev, content: 'Old' }],
    ['config_set', { key: 'routing.skip', value: ['afk'], seen: { value: [] } }],
    ['config_set', { key: 'spaces.side-project', value: { names: {} }, seen: {} }],
  ])
    await expect(call(name, input), name).rejects.toMatchObject({ code: 'conflict' });
});

it("keeps an entry's later comments and remarks when an earlier version is restored", async () => {
  const { call } = await startKeepsake();
  const { id } = await call('write_diary', { content: 'First words.' });
  await call('sync', {});
  const [{ commit }] = (await call('history', { identifier: id })).versions;
  await call('revise_diary', { diary_id: id, content: 'Second words.' });
  await call('comment_diary', { diary_id: id, content: 'A comment.' });
  await call('annotate', { memory_id: id, content: 'A remark.' });
  await call('history_restore', { identifier: id, commit });
  expect(await call('read_memory', { identifier: id })).toMatchObject({
    body: 'First words.',
    comments: [{ text: 'A comment.' }],
    annotations: [{ text: 'A remark.' }],
  });
});

it("tells all of an Arc's materials after an introduction, however often that is reworded", async () => {
  const { call } = await startKeepsake({ files: { 'scenes/a.md': note('a', 'We signed the lease.') } });
  const { id: identifier } = await call('arc_create', { title: 'The plot', materials: ['a'] });
  async function save(how) {
    const { body, receipt } = await call('volume_preview', { identifier, ...how });
    return [(await call('volume_save', { identifier, body, receipt })).volume, body];
  }
  for (const body of ['Our plot.', 'About our plot.'])
    expect(await save({ body })).toEqual(['collecting', body]);
  expect(await save({ mode: 'update' })).toEqual([
    'current',
    expect.stringMatching(/^About our plot\.\n\n.*lease/),
  ]);
});

it('removes a space so that its memories can be restored, and not while it has conversations', async () => {
  const keepsake = await startKeepsake({ files: { 'scenes/a.md': note('a', 'At work.', 'space: work\n') } });
  const { call } = keepsake;
  await keepsake.set('spaces.work.names.assistant', 'Ash');
  const agent = await keepsake.agent('work');
  await keepsake.importChat('chat', ['Hello.'], { space: 'home' });
  await expect(call('space_remove', { name: 'home', confirm: true })).rejects.toMatchObject({
    code: 'conflict',
  });
  expect(await call('space_remove', { name: 'work', confirm: true })).toMatchObject({
    records: 1,
    tokens: 1,
  });
  expect((await call('app_overview', {})).spaces).toEqual(['main', 'home']);
  await expect(agent.call('vault_status', {})).rejects.toMatchObject({ code: 'unauthorized' });
  await call('edit_memory', { identifier: 'a', rev: keepsake.view.get('a').rev, status: 'active' });
  expect((await call('app_overview', {})).spaces).toContain('work');
});

it('carries a correction of an Event into the title that was written for it', async () => {
  const event = note(
    'e',
    'Mei said hello. Mei moves to Lisbon in May.',
    'title: Mei moves to Lisbon\nwritten_by: extractive\n',
  );
  const { call, view } = await startKeepsake({ files: { 'events/e.md': event } });
  await call('edit_memory', {
    identifier: 'e',
    rev: view.get('e').rev,
    content: 'Mei said hello. Mei moves to Porto in May.',
  });
  expect(view.get('e').title).toBe('Mei moves to Porto');
});

it.each([
  ['I move to Lisbon in May, for the new job at the harbour.', /Lisbon/g, 'Porto'],
  ['我下周三要去看牙医，那颗智齿疼了一个月。', /周三/g, '周五'],
])('drops the automatic title of an Event that is corrected in an editor: %s', async (said, old, fresh) => {
  const keepsake = await startKeepsake();
  await keepsake.importChat('chat', [said, 'Oh.', said, 'I see.']);
  await keepsake.call('events_release', { confirm: true });
  await keepsake.call('events_run', { include_recent: true });
  const [{ id, path, title }] = (await keepsake.call('memory_list', { kind: 'event' })).items;
  expect(title).toMatch(old);
  const file = keepsake.read(path);
  const at = file.indexOf('\n---\n');
  async function titleAfter(matter, body) {
    keepsake.write(path, matter + body);
    await keepsake.settle();
    return keepsake.view.get(id).title;
  }
  const [matter, body] = [file.slice(0, at), file.slice(at)];
  expect(await titleAfter(matter, `${body}\nA line more.\n`)).toBe(title);
  expect(await titleAfter(matter.replace(/^title: .*/m, 'title: Mine'), body.replace(old, fresh))).toBe(
    'Mine',
  );
  expect(await titleAfter(matter, body.replace(old, fresh))).toContain(fresh);
  expect((await keepsake.call('forget', { words: title })).records).toContainEqual(
    expect.objectContaining({ id }),
  );
});

it.each([
  ['周三去看牙医', '她说：周三去看牙医。', '她说：周五去看牙医。', '周五去看牙医'],
  ['I can swim', 'She said: I can swim.', 'She said: I can not swim.', 'I can not swim'],
  ['A trip to Lisbon', 'They fly to Lisbon in May.', 'They fly to Porto in May.', 'A trip to Porto'],
  ['A trip to Lisbon', 'They fly to Lisbon in May.', 'They fly to Lisbon in June.', 'A trip to Lisbon'],
  ['Room 12', 'It is Room 12.', 'It is Room 120.', 'Room 120'],
])('corrects the title %s', (title, before, after, expected) => {
  expect(correctedTitle(title, before, after)).toBe(expected);
});

it('leaves in a title no word that its text has lost', () => {
  const words = fc.array(fc.constantFrom('red', 'blue', 'boat', 'oar', '猫', '狗', '12'), {
    minLength: 1,
    maxLength: 8,
  });
  fc.assert(
    fc.property(words, words, fc.nat(7), fc.boolean(), (before, after, from, reworded) => {
      const taken = before.slice(from % before.length).slice(0, 3);
      const title = correctedTitle(
        (reworded ? ['On', ...taken] : taken).join(' '),
        before.join(' '),
        after.join(' '),
      );
      expect(title.split(' ').filter((word) => before.includes(word) && !after.includes(word))).toEqual([]);
    }),
  );
});
