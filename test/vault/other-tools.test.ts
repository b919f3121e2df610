import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readFrontMatter } from '../../src/vault/front-matter.js';
import { startKeepsake } from '../support/keepsake.js';

const note = (place: string, id?: string) =>
  `${id ? `---\nid: ${id}\n---\n` : ''}The spare key is with the ${place}.`;
const conflicts = async ({ settle }) => (await settle()).conflicts.map(({ path }) => path).sort();

it("treats sync services' copies as conflicts, until they are settled or the original goes", async () => {
  const copies = {
    "scenes/key (Mei's conflicted copy 2026-03-14).md": note('florist', 'key'),
    'scenes/key (Mei 的冲突副本 2026-03-14).md': note('florist'),
    'scenes/key 2.md': note('florist', 'key'),
    'scenes/key.sync-conflict-20260314-093000-ABCDEF7.md': note('butcher', 'key'),
    'scenes/plain.sync-conflict-20260314-093000-ABCDEF7.md': 'Plum jam needs lime.',
  };
  const others = {
    'scenes/key.md': note('baker', 'key'),
    'scenes/plain.md': 'Plum jam needs lemon.',
    'scenes/Chapter.md': 'It begins.',
    'scenes/Chapter 2.md': 'It goes on.',
    'scenes/key 3.md': '---\nid: other\n---\nA piano has 88.',
  };
  const keepsake = await startKeepsake({ files: { ...copies, ...others } });
  expect(await conflicts(keepsake)).toEqual(Object.keys(copies).sort());
  expect((await keepsake.settle()).problems[0].message).toContain('conflict copy');
  expect(await keepsake.recalledIds('Who has my spare key?')).toEqual(['key']);
  expect((await keepsake.call('read_memory', { identifier: 'key' })).path).toBe('scenes/key.md');

  const { conflicts: listed } = await keepsake.call('conflict_list', {});
  const { id, original } = listed.find(({ conflict }) => conflict.text.includes('butcher'));
  expect(original.path).toBe('scenes/key.md');
  await keepsake.call('conflict_resolve', { identifier: id, keep: 'conflict' });
  expect(keepsake.read('scenes/key.md')).toContain('butcher');
  rmSync(join(keepsake.places.vault, 'scenes/plain.md'));
  expect(await conflicts(keepsake)).toEqual(Object.keys(copies).slice(0, 3).sort());
  expect(await keepsake.searchIds('lime')).toHaveLength(1);
  keepsake.write('scenes/plain.md', 'Plum jam needs lemon.');
  expect(await conflicts(keepsake)).toHaveLength(4);
  expect(await keepsake.searchIds('lime')).toEqual([]);
});

it('reads front matter with no-break or wide spaces as it does with plain ones', () => {
  const space = fc.constantFrom(' ', '\u00a0', '\u3000', '\u00a0 ', '\u202f');
  fc.assert(
    fc.property(fc.array(space, { minLength: 4, maxLength: 4 }), ([a, b, c, d]) => {
      const text = `---\u00a0\ntitle:${a}10\u00a0km\nsurface:${b}false\ntags:\n${c}-${d}run\n---\u00a0\nBody`;
      expect(readFrontMatter(text)).toMatchObject({
        values: { title: '10\u00a0km', surface: false, tags: ['run'] },
        body: 'Body',
      });
    }),
  );
});

it('reads a list of one project, edits such a note, and names the fault of several', async () => {
  const { call, read, settle, view } = await startKeepsake({
    files: {
      'scenes/one.md': '---\nid: one\ntitle:\u00a0Old\nproject:\n  - garden\nspace: [main]\n---\nBeans.',
      'scenes/none.md': '---\nid: none\nproject: []\n---\nPeas.',
      'scenes/two.md': '---\nproject: [garden, house]\n---\nLeeks.',
    },
  });
  expect((await settle()).problems).toMatchObject([
    { path: 'scenes/two.md', message: expect.stringMatching(/project: .*lists several/) },
  ]);
  expect([view.get('one').project, view.get('none').project]).toEqual(['garden', undefined]);
  await call('edit_memory', { identifier: 'one', rev: view.get('one').rev, title: 'New' });
  expect(read('scenes/one.md')).toContain('title:\u00a0New\nproject:\n  - garden\n');
});
