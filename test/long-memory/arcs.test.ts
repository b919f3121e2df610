import { expect, it } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';
import { note } from './support.js';

const files = {
  'scenes/a.md': note('a', '2026-01-05', 'We signed for the allotment.'),
  'events/b.md': note('b', '2026-02-05', 'Dug the first bed.'),
  'diary/c.md': note('c', '2026-03-05', 'Blisters.'),
  'todos/t.md': note('t', '2026-03-05', 'Buy twine.'),
  'scenes/w.md': note('w', '2026-03-05', 'At work.', 'space: work\n'),
};

async function garden() {
  const keepsake = await startKeepsake({ files });
  const arc = await keepsake.call('arc_create', {
    title: 'The allotment',
    aliases: ['菜园'],
    materials: ['c', 'a', 'b'],
  });
  const order = async (identifier = arc.id) =>
    (await keepsake.call('read_arc_materials', { identifier })).materials.map(({ id }) => id);
  return { ...keepsake, arc, order };
}

it('keeps ordered materials of each kind without prose, and edits none of them', async () => {
  const { call, arc, order, read } = await garden();
  expect(arc).toMatchObject({
    volume: 'collecting',
    material_count: 3,
    since: '2026-01-05',
    until: '2026-03-05',
  });
  const file = await call('upload_file', {
    name: 'plan.md',
    base64: Buffer.from('Leeks by the shed').toString('base64'),
  });
  await call('arc_update', { identifier: '菜园', add: [file.id, 'a'] });
  expect(await order()).toEqual(['c', 'a', 'b', file.id]);
  await call('arc_update', { identifier: 'the ALLOTMENT', order: ['b', 'a'], remove: ['c'] });
  expect(await order()).toEqual(['b', 'a', file.id]);
  await call('arc_update', { identifier: arc.path, add: ['c'] });
  expect(await order()).toEqual(['b', 'a', file.id, 'c']);
  expect((await call('read_arc_materials', { identifier: arc.id, picks: [3] })).materials[0]!.body).toBe(
    'Leeks by the shed',
  );
  for (const [path, text] of Object.entries(files)) expect(read(path)).toBe(text);
});

it('reads by pages and by picks', async () => {
  const { call, arc } = await garden();
  const read = (input: object) => call('read_arc_materials', { identifier: arc.id, ...input });
  expect(await read({ limit: 2 })).toMatchObject({
    materials: [{ pick: 1 }, { pick: 2 }],
    total: 3,
    next_offset: 2,
  });
  expect(await read({ offset: 2 })).toMatchObject({ materials: [{ pick: 3, id: 'b' }], next_offset: null });
  expect((await read({ picks: '3, 0' })).materials).toMatchObject([
    { body: 'Dug the first bed.' },
    { id: arc.id },
  ]);
  await expect(read({ picks: [4] })).rejects.toThrow('Choose from 0 to 3');
  await expect(read({ picks: [1, 2, 3, 1, 2, 3] })).rejects.toMatchObject({ code: 'invalid' });
});

it('refuses a material of another kind or space, and passes over a deleted one', async () => {
  const { call, arc, order } = await garden();
  await expect(call('arc_update', { identifier: arc.id, add: ['t'] })).rejects.toThrow('is a todo');
  await expect(call('arc_update', { identifier: arc.id, add: ['w'] })).rejects.toThrow('another space');
  await call('delete_diary', { diary_id: 'c' });
  expect(await order()).toEqual(['a', 'b']);
});

it('refuses a second Arc of one name, and knows an archived one by its name', async () => {
  const { call, arc } = await garden();
  await expect(call('arc_create', { title: '菜园' })).rejects.toMatchObject({ code: 'conflict' });
  await call('arc_update', { identifier: arc.id, status: 'archived' });
  expect((await call('find_arc', {})).total).toBe(0);
  expect(await call('arc_update', { identifier: '菜园', status: 'active' })).toMatchObject({ id: arc.id });
  await expect(call('volume_read', { identifier: 'Nothing' })).rejects.toThrow('No Arc is known');
});

it('finds an Arc by title, alias, a misspelling, some of many words, or a material', async () => {
  const { call, arc } = await garden();
  const other = await call('arc_create', { title: '学大提琴', aliases: ['cello lessons'] });
  const found = async (query: string) => (await call('find_arc', { query })).arcs.map(({ id }) => id);
  for (const query of ['allotment', 'alotment', '我们的菜园', 'how is that allotment of ours coming along'])
    expect(await found(query)).toEqual([arc.id]);
  for (const query of ['大提琴', 'cello']) expect(await found(query)).toEqual([other.id]);
  expect(await found('submarine')).toEqual([]);
  expect((await call('find_arc', { material: 'b' })).arcs).toMatchObject([{ id: arc.id }]);
});

it('reads a hand-written Arc, and keeps its comments and unresolved links through an edit', async () => {
  const { call, write, read, settle, order } = await garden();
  write(
    'arcs/Hand.md',
    '---\n# mine\nMaterials:\n  - [[a]]\n  - "[[not here yet]]"\n  - diary/c.md\n  - w\n---\n',
  );
  expect((await settle()).problems).toEqual([]);
  expect(await order('Hand')).toEqual(['a', 'c']);
  expect((await call('find_arc', { material: 'c' })).total).toBe(2);
  await call('arc_update', { identifier: 'Hand', add: ['b'] });
  expect(await order('Hand')).toEqual(['a', 'c', 'b']);
  expect(read('arcs/Hand.md')).toMatch(/# mine[\s\S]*\[\[not here yet\]\]/);
});

it('follows an Event to the one that superseded it', async () => {
  const { call, arc, write, settle, order } = await garden();
  write('events/b.md', note('b', '2026-02-05', 'Dug the first bed.', 'status: superseded\n'));
  write('events/b2.md', note('b2', '2026-02-06', 'Dug two beds.', 'supersedes: [b]\n'));
  await settle();
  expect(await order()).toEqual(['c', 'a', 'b2']);
  expect((await call('find_arc', { material: 'b2' })).total).toBe(1);
  await call('arc_update', { identifier: arc.id, remove: ['b2'] });
  expect(await order()).toEqual(['c', 'a']);
});

it('keeps the bytes of an upload once, and only its description when it is no text', async () => {
  const { call } = await startKeepsake();
  const base64 = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 1, 2]).toString('base64');
  const { id } = await call('upload_file', { name: '../shed.png', base64, description: 'The shed in snow' });
  expect((await call('upload_file', { name: 'shed.png', base64 })).id).toBe(id);
  expect(await call('read_memory', { identifier: id })).toMatchObject({
    title: 'shed.png',
    body: 'The shed in snow',
  });
  expect((await call('upload_read', { identifier: id })).base64).toBe(base64);
});
