import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';
import { everyFile, filesIn, scratch } from '../support/scratch.js';

const CLEAN =
  '---\nid: a\ntitle: 车票 ticket\ndate: 2026-12-20\ncues: [第一次旅行, train]\nsurface: false\n---\n她把车票收了起来。\n\nSecond line.\n';
const EXPECTED = {
  id: 'a',
  title: '车票 ticket',
  date: '2026-12-20',
  cues: ['第一次旅行', 'train'],
  surface: false,
  body: '她把车票收了起来。\n\nSecond line.',
};

const SAVED = {
  clean: CLEAN,
  bom: `\ufeff${CLEAN}`,
  crlf: CLEAN.replaceAll('\n', '\r\n'),
  cr: CLEAN.replaceAll('\n', '\r'),
  'utf-16le': iconv.encode(CLEAN, 'utf-16le', { addBOM: true }),
  'utf-16be': iconv.encode(CLEAN, 'utf-16be', { addBOM: true }),
  'utf-16 without a mark': iconv.encode(CLEAN, 'utf-16le'),
  gb18030: iconv.encode(CLEAN, 'gb18030'),
  'blank lines above': `\n  \n${CLEAN}`,
  'spaces after the fences': CLEAN.replaceAll('---', '---  '),
  'no final line end': CLEAN.trimEnd(),
  'keys in another case': CLEAN.replace('id:', 'ID:')
    .replace('title:', 'Title:')
    .replace('surface: false', 'SURFACE: No'),
  'a list as one string': CLEAN.replace('[第一次旅行, train]', '第一次旅行， train'),
  'a Chinese date': CLEAN.replace('2026-12-20', '2026年12月20日'),
  'an English date': CLEAN.replace('2026-12-20', 'December 20th, 2026'),
};

describe.each(Object.entries(SAVED))('a note saved as %s', (_name, content) => {
  it('reads like a clean one, and an edit changes only its own bytes', async () => {
    const keepsake = await startKeepsake({ files: { 'scenes/a.md': content } });
    const memory = await keepsake.call('read_memory', { identifier: 'a' });
    expect(memory).toMatchObject(EXPECTED);
    expect((await keepsake.settle()).problems).toEqual([]);
    const { rev } = await keepsake.call('edit_memory', {
      identifier: 'a',
      rev: memory.rev,
      title: '新的',
      content: '改了。',
    });
    expect(await keepsake.call('read_memory', { identifier: 'a' })).toMatchObject({
      ...EXPECTED,
      title: '新的',
      body: '改了。',
    });
    await keepsake.call('edit_memory', {
      identifier: 'a',
      rev,
      title: EXPECTED.title,
      content: EXPECTED.body,
    });
    expect(keepsake.bytes('scenes/a.md')).toEqual(Buffer.from(content));
  });
});

it.each([
  ['a colon in a value', '---\ntitle: 计划: 周末\n---\nplum\n', 'front_matter', 2],
  ['an unclosed block', '---\ntitle: x\nplum\n', 'front_matter', 1],
  ['a key twice', '---\ntitle: a\nTitle: b\n---\nplum\n', 'front_matter', 3],
  ['a program', '---js\n{ title: require("fs").writeFileSync("ran", "") }\n---\nplum\n', 'front_matter', 1],
  ['a doubtful surface', '---\nsurface: maybe\n---\nplum\n', 'invalid_value', 2],
  ['conflict markers', 'plum\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n', 'conflict_markers', 2],
  [
    'an alias bomb',
    `---\na: &a [x,x,x,x,x,x,x,x,x]\n${[...'bcdefg'].map((k, i) => `${k}: &${k} [${Array(9).fill(`*${'abcdef'[i]}`)}]`).join('\n')}\n---\nplum\n`,
    'front_matter',
    2,
  ],
  [
    'bytes that are no text',
    Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 0x0d, 0xff]),
    'encoding',
    undefined,
  ],
])('reports %s, leaves the file alone and reads the others', async (_name, content, code, line) => {
  const keepsake = await startKeepsake({ files: { 'scenes/bad.md': content, 'scenes/good.md': 'plum jam' } });
  const { problems } = await keepsake.settle();
  expect(problems.map((problem) => [problem.path, problem.code, problem.line])).toEqual([
    ['scenes/bad.md', code, line],
  ]);
  await expect(keepsake.call('annotate', { memory_id: 'scenes/bad.md', content: 'x' })).rejects.toMatchObject(
    { code: 'invalid' },
  );
  expect(keepsake.bytes('scenes/bad.md')).toEqual(Buffer.from(content));
  expect(await keepsake.searchIds('plum')).toHaveLength(1);
});

it('reports an ambiguous date and still reads the rest', async () => {
  const keepsake = await startKeepsake({
    files: { 'scenes/a.md': '---\ntitle: A\ndate: 01/02/2026\n---\nplum' },
  });
  expect((await keepsake.settle()).problems).toMatchObject([
    { line: 3, message: expect.stringContaining('day first or month first') },
  ]);
  expect(await keepsake.call('read_memory', { identifier: 'scenes/a.md' })).toMatchObject({
    title: 'A',
    date: null,
    body: 'plum',
  });
});

it('takes kind from the folder, and title from a heading or the name, for any legal name', async () => {
  const files = {
    'Scenes/deep/er/50% [draft] #1?.MD': 'plum',
    'scenes/cafe\u0301.md': 'intro\n\n## Plum heading\n',
    'notes/user/a.md': '---\n---\nplum',
    'projects/web/key/a.md': 'plum',
    'Reading/list.md': '---\nstatus: [reading]\n---\nplum',
    'templates/a.md': 'plum',
    '.trash/a.md': 'plum',
    'scenes/empty.md': ' \n',
  };
  const keepsake = await startKeepsake({ files });
  const { hits } = await keepsake.call('memory_search', { query: 'plum', limit: 20 });
  expect(hits.map(({ kind, title }) => `${kind} ${title}`).sort()).toEqual([
    'document list',
    'key a',
    'scene 50% [draft] #1?',
    'scene Plum heading',
    'user a',
  ]);
  expect(await keepsake.settle()).toMatchObject({ records: 5, problems: [] });
  expect((await keepsake.call('read_memory', { identifier: 'scenes/caf\u00e9.md' })).title).toBe(
    'Plum heading',
  );
});

it('writes nothing when it reads, and stamps a path id only at the first edit', async () => {
  const keepsake = await startKeepsake({ files: { 'scenes/a.md': 'plum\n' } });
  const { id, rev } = await keepsake.call('read_memory', { identifier: 'scenes/a.md' });
  await keepsake.recalledIds('do you remember my plum?');
  await keepsake.call('reindex', {});
  expect(keepsake.read('scenes/a.md')).toBe('plum\n');
  await keepsake.call('edit_memory', { identifier: id, rev, favorite: true });
  expect(keepsake.read('scenes/a.md')).toBe(`---\nid: ${id}\nfavorite: true\n---\nplum\n`);
});

it('gives a duplicated id to the file whose name carries it', async () => {
  const note = '---\nid: scene_abck3x9qa\n---\nplum';
  const keepsake = await startKeepsake({
    files: { 'scenes/a.md': note, 'scenes/t--k3x9qa 2.md': note, 'scenes/t--k3x9qa.md': note },
  });
  expect((await keepsake.call('read_memory', { identifier: 'scene_abck3x9qa' })).path).toBe(
    'scenes/t--k3x9qa.md',
  );
  const { problems, records } = await keepsake.settle();
  expect([records, ...problems.map(({ path, code }) => `${code} ${path}`)]).toEqual([
    3,
    'duplicate_id scenes/a.md',
    'duplicate_id scenes/t--k3x9qa 2.md',
  ]);
});

it('reaches nothing outside the vault, by identifier or by link', async () => {
  const [outside, keepsake] = [scratch(), await startKeepsake()];
  const secret = filesIn(outside).write('secret.md', 'plum');
  symlinkSync(secret, join(keepsake.places.vault, 'scenes/link.md'));
  mkdirSync(join(keepsake.places.vault, 'scenes'), { recursive: true });
  symlinkSync(outside, join(keepsake.places.vault, 'scenes/2020'));
  expect((await keepsake.settle()).problems.map(({ code }) => code)).toEqual(['symlink', 'symlink']);
  expect(await keepsake.searchIds('plum')).toEqual([]);
  for (const identifier of [
    secret,
    `../../${outside.split('/').at(-1)}/secret.md`,
    'scenes/link.md',
    'scenes/2020/secret.md',
    'keepsake.yaml',
  ])
    await expect(keepsake.call('read_memory', { identifier })).rejects.toMatchObject({ code: 'not_found' });
  await expect(keepsake.call('write_scene', { content: 'x', date: '2020-01-01' })).rejects.toMatchObject({
    code: 'forbidden',
  });
  expect((await keepsake.call('write_scene', { content: 'x', title: '../../CON: a/b?' })).path).toMatch(
    /^scenes\/\d{4}\/\d\d\/con-a-b--\w{6}\.md$/,
  );
  expect(everyFile(outside)).toEqual({ 'secret.md': 'plum' });
});
