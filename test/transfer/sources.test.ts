import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { openJsonBackup } from '../../src/features/transfer/source/json-backup.js';
import { jsonItems } from '../../src/features/transfer/source/json-items.js';
import { numberedLines } from '../../src/features/transfer/source/text.js';
import { everyFile, jsonl } from '../support/scratch.js';
import { PNG, simpleChat, sqliteOf, startImporting, tarOf, zipOf } from './support.js';

function inChunks(bytes: Buffer, size: number) {
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  return { path: 'file', size: bytes.length, bytes: chunks };
}

async function all<T>(items: AsyncIterable<T>) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

it('cuts any JSON list into its items, wherever the chunks end', async () => {
  const awkward = fc.string({ unit: fc.constantFrom('\\', '"', '{', '}', '[', ']', 'a', '海', '\n') });
  const items = fc.array(fc.dictionary(awkward, fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 }))));
  await fc.assert(
    fc.asyncProperty(items, fc.integer({ min: 1, max: 9 }), fc.nat(2), async (values, size, indent) => {
      const text = JSON.stringify(values, null, indent);
      const found = await all(jsonItems(inChunks(Buffer.from(text), size), 'list'));
      expect(found.map(({ value }) => value)).toEqual(JSON.parse(text));
    }),
    { seed: 8, numRuns: 150 },
  );
});

it('reads the lists of any JSON object one at a time, wherever the chunks end', async () => {
  const list = fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 }), {
    maxLength: 3,
  });
  const object = fc.record({
    a: list,
    text: fc.string(),
    inner: fc.record({ b: list, n: fc.nat() }),
    c: list,
  });
  const property = fc.asyncProperty(
    object,
    fc.integer({ min: 1, max: 40 }),
    fc.nat(1),
    async (made, size, gap) => {
      const text = JSON.stringify(made, null, gap);
      const { a, inner, c } = JSON.parse(text);
      const { outline, items } = (await openJsonBackup(inChunks(Buffer.from(text), size)))!;
      expect(outline).toEqual({
        text: made.text,
        a: a.slice(0, 1),
        inner: { ...inner, b: inner.b.slice(0, 1) },
        c: c.slice(0, 1),
      });
      const read = async (some) => (await all(items(some, 'item'))).map(({ value }) => value);
      expect([await read(outline.c), await read(outline.inner.b), await read(outline.a)]).toEqual([
        c,
        inner.b,
        a,
      ]);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 60 });
});

it('reports a bad item of a backup that is one object, and imports the rest', async () => {
  const { bring } = await startImporting();
  expect(
    await bring('operit.json', '{"memories": [{"content": oops}, {"content": "Tea"}], "links": []}'),
  ).toMatchObject({
    records_added: 1,
    skipped: [{ where: 'memory 1' }],
  });
});

it('cuts text into the same lines, whatever ends them and wherever the chunks end', async () => {
  const line = fc.string({ unit: fc.constantFrom('a', ' ', '\u2028', '😀'), minLength: 1 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(line),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.integer({ min: 1, max: 5 }),
      async (lines, end, size) => {
        const found = await all(numberedLines(inChunks(Buffer.from(lines.join(end)), size)));
        expect(found).toEqual(lines.map((text, index) => [index + 1, text]));
      },
    ),
    { seed: 8, numRuns: 150 },
  );
});

it('reads a file in any encoding, also when its first Chinese comes late', async () => {
  const keepsake = await startImporting();
  const text = JSON.stringify(
    [{ ...simpleChat('a'), padding: 'x'.repeat(300_000) }, simpleChat('b', '我对花生过敏', '记住了')],
    null,
    1,
  ).replaceAll('\n', '\r\n');
  for (const [encoding, addBOM] of [
    ['gb18030', false],
    ['utf-16le', true],
    ['utf-16be', false],
    ['utf-8', true],
  ] as const) {
    const report = await keepsake.bring('chats.txt', iconv.encode(text, encoding, { addBOM }), {
      space: encoding,
    });
    expect(report).toMatchObject({ added: 4, skipped_count: 0 });
  }
  expect(keepsake.said().filter((line) => line === 'user: 我对花生过敏')).toHaveLength(4);
});

it('reports a bad conversation and a file cut short, and imports the rest', async () => {
  const keepsake = await startImporting();
  const circle = simpleChat('circle');
  circle.mapping['circle-1'].parent = 'circle-2';
  const items = [{ title: 'Odd', mapping: 7 }, simpleChat('a'), circle].map((chat) => JSON.stringify(chat));
  const report = await keepsake.bring(
    'c.json',
    `[${items}, {"title": nope}, ${JSON.stringify(simpleChat('b'))}, {"title": "Cut`,
  );
  expect(keepsake.said()).toEqual([
    'user: Question a',
    'assistant: Answer a',
    'user: Question b',
    'assistant: Answer b',
  ]);
  expect(report.skipped.map(({ where, reason }) => `${where}: ${reason}`)).toEqual([
    'item 1 (Odd): It has no "mapping" of messages.',
    'item 3 (About circle): Its messages reply to each other in a circle.',
    'item 4: This is not a JSON object.',
    expect.stringContaining('item 6: The file ends in the middle'),
  ]);
});

it('names what it found in an unknown file, and what is supported', async () => {
  const keepsake = await startImporting();
  const cases: [unknown, string][] = [
    [{ weather: 1, wind: 2 }, 'JSON with the keys: weather, wind'],
    [PNG, 'an image'],
    ['', 'an empty file'],
    ['name,age\nMei,30', 'starting "name,age Mei,30"'],
    ['<!DOCTYPE html><html>', 'a web page'],
    [sqliteOf({ songs: [{ id: 1 }] }).bytes, 'an SQLite database with the tables: songs'],
    [await zipOf({ 'a.bin': Buffer.from([0, 1, 2]) }), 'an archive with a.bin (binary data'],
  ];
  for (const [content, found] of cases) {
    const { code, message } = await keepsake.bring('unknown', content).catch((error) => error);
    expect([code, message]).toEqual(['invalid', expect.stringContaining(found)]);
    expect(message).toMatch(/Supported: .*ChatGPT.*Markdown notes/);
  }
  await expect(keepsake.importPath(join(keepsake.root, 'absent'))).rejects.toMatchObject({
    code: 'not_found',
  });
  await expect(keepsake.importPath(keepsake.root)).rejects.toThrow('is in the vault, or holds it');
});

it('lets no entry of a zip or tar out of its place', async () => {
  const keepsake = await startImporting();
  const outside = join(keepsake.root, 'out.md');
  const tar = tarOf(
    { '../../../out.md': 'Out', [outside]: 'Out', 'link/out.md': 'Inside', 'a.md': 'A' },
    { link: keepsake.root },
  );
  expect(await keepsake.bring('notes.tar', tar)).toMatchObject({ records_added: 2, skipped_count: 3 });
  const zip = await zipOf({
    'keepsake.yaml': 'format: 1',
    'up/out.md': 'Out',
    'u2_out.md': 'Out',
    '.git/hooks/pre-commit': 'x',
    '.gitattributes': 'x',
    'b.md': 'B',
  });
  const climbing = Buffer.from(
    zip.toString('latin1').replaceAll('up/out', '../out').replaceAll('u2_out', '..\\out'),
    'latin1',
  );
  expect(await keepsake.bring('vault.zip', climbing)).toMatchObject({
    records_added: 1,
    files_added: 0,
    skipped_count: 2,
  });
  expect(existsSync(outside)).toBe(false);
  expect(Object.keys(everyFile(keepsake.root)).filter((path) => /out\.md$|pre-commit$/.test(path))).toEqual([
    join('vault/documents/notes/link/out.md'),
  ]);
});

it('refuses an archive that expands too far, or is damaged', async () => {
  const keepsake = await startImporting();
  const blanks = Buffer.alloc(40 << 20, ' ');
  for (const bomb of [await zipOf({ 'conversations.json': blanks }), gzipSync(blanks)])
    await expect(keepsake.bring('bomb', bomb)).rejects.toMatchObject({
      code: 'too_large',
      message: expect.stringContaining('500 times'),
    });
  const zip = await zipOf({ 'a.md': 'Some words', 'b.md': 'Other' }, { compress: false });
  for (const cut of [zip.subarray(0, 60), gzipSync(tarOf({ 'a.md': 'A' })).subarray(0, 40)])
    await expect(keepsake.bring('cut', cut)).rejects.toThrow('damaged or incomplete');
  const flipped = await keepsake.bring(
    'flipped.zip',
    Buffer.from(zip.toString('latin1').replace('Some', 'Same'), 'latin1'),
  );
  expect(flipped).toMatchObject({
    records_added: 1,
    skipped: [{ where: 'a.md', reason: expect.stringContaining('checksum') }],
  });
});

it('opens a gzipped log, a zip in a zip, and a zip with GBK names', async () => {
  const keepsake = await startImporting();
  const line = { conversation: 'c', role: 'user', time: '2026-01-01', text: 'Hi' };
  expect((await keepsake.bring('chat.jsonl.gz', gzipSync(jsonl([line])))).added).toBe(1);
  const inner = await zipOf({ 'conversations.json': JSON.stringify([simpleChat('a')]) });
  expect(
    (await keepsake.bring('portal.zip', await zipOf({ 'Activity/Conversations_1.zip': inner }))).added,
  ).toBe(2);
  const named = (await zipOf({ 'NAME.md': 'Text' }))
    .toString('latin1')
    .replaceAll('NAME', iconv.encode('日记', 'gbk').toString('latin1'));
  await keepsake.bring('notes.zip', Buffer.from(named, 'latin1'));
  expect(keepsake.catalog.ofKind('document')).toMatchObject([{ title: '日记' }]);
});
