import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { writeDiary } from '../../src/features/diary/entries.js';
import { openSource } from '../../src/features/transfer/source/open-source.js';
import { headOf } from '../../src/features/transfer/source/source.js';
import { storeAttachment } from '../../src/vault/attachments.js';
import { appendMessages, markMessages } from '../../src/vault/transcript/append.js';
import { createRecord } from '../../src/vault/write-record.js';
import { everyFile, scratch } from '../support/scratch.js';
import { KEY, ODD_KEY, startImporting } from './support.js';

type Keepsake = Awaited<ReturnType<typeof startImporting>>;

const exported = async (keepsake: Keepsake) => (await keepsake.call('export_path', { path: scratch() })).path;

function contentOf({ catalog, archive, places }: Keepsake) {
  const byId = (a: { id: string }, b: { id: string }) => (a.id < b.id ? -1 : 1);
  const files = Object.entries(everyFile(places.vault)).filter(([path]) => !path.startsWith('.'));
  return {
    records: [...catalog.all()].sort(byId),
    messages: [...archive.messages()].map((message) => message.toJSON()).sort(byId),
    files: Object.fromEntries(files),
  };
}

const words = fc.string({
  unit: fc.oneof(
    fc.constantFrom('\n', '\r\n', '---', ': ', '> ', '#', '海', ` ${KEY} `),
    fc.string({ unit: 'grapheme', maxLength: 3 }),
  ),
  maxLength: 8,
});
const space = fc.constantFrom('main', 'work');
const vaults = fc.record({
  zone: fc.constantFrom('UTC', 'America/New_York'),
  records: fc.array(
    fc.record({
      kind: fc.constantFrom('scene', 'event', 'diary', 'todo', 'user', 'arc', 'document'),
      title: words,
      body: words,
      space,
    }),
    { maxLength: 8 },
  ),
  typed: fc.array(
    fc.record({
      folder: fc.constantFrom('scenes', 'Diary/旧', 'templates', 'other'),
      id: fc.constantFrom('', 'id: twin\n', 'a: b: c\n'),
      encoding: fc.constantFrom('utf-8', 'utf-16le', 'gb18030'),
    }),
    { maxLength: 4 },
  ),
  chats: fc.array(
    fc.record({
      space,
      texts: fc.array(words, { minLength: 1, maxLength: 5 }),
      superseded: fc.boolean(),
      file: fc.uint8Array({ minLength: 1 }),
    }),
    { maxLength: 3 },
  ),
});

it('gives an empty vault the same records, messages and files, whatever the vault holds', {
  timeout: 120_000,
}, async () => {
  await fc.assert(
    fc.asyncProperty(vaults, async ({ zone, records, typed, chats }) => {
      const [from, to] = [
        await startImporting({ profile: { timeZone: zone, assistant: 'Kit' } }),
        await startImporting(),
      ];
      const { vault } = from.services;
      for (const record of records) await createRecord(vault, record);
      await writeDiary(from.view, { content: 'Sealed', unlockAt: '2999-01-01' });
      for (const [index, { folder, id, encoding }] of typed.entries())
        from.write(
          `${folder}/笔记 ${index}.md`,
          iconv.encode(`---\r\n${id}created: 2026/1/2 9:30 # 早上\r\n---\r\n今天去了海边`, encoding, {
            addBOM: true,
          }),
        );
      for (const [index, { space, texts, superseded, file }] of chats.entries()) {
        const head = { source: 'test', conversation: `c${index}`, space };
        const attachments = [{ path: await storeAttachment(vault, Buffer.from(file), 'bin') }];
        const { ids } = await appendMessages(
          vault,
          head,
          texts.map((text) => ({
            role: 'user',
            speaker: 'Mei',
            time: '2026-01-01T00:00:00Z',
            text,
            attachments,
          })),
        );
        if (superseded) await markMessages(vault, head, [{ id: ids[0]!, superseded }]);
      }
      await from.settle();
      const zip = await exported(from);
      expect((await to.importPath(zip)).skipped).toEqual([]);
      await to.settle();
      expect(contentOf(to)).toEqual(contentOf(from));
      expect(await to.importPath(zip)).toMatchObject({
        added: 0,
        records_added: 0,
        files_added: 0,
        skipped: [],
      });
      await Promise.all([from.stop(), to.stop()]);
    }),
    { seed: 8, numRuns: 8, endOnFailure: true },
  );
});

it('exports no secret, wherever someone typed one, and keeps those files readable', async () => {
  const pem = `-----BEGIN PRIVATE KEY-----\n> ${'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC'.repeat(2)}\n> -----END PRIVATE KEY-----`;
  const from = await startImporting({
    files: {
      'scenes/key.md': `---\nid: typed\ntitle: ${KEY} is mine # also ${KEY}\npassword: hunter2x\n---\nexport KEY=${KEY}`,
      'scenes/broken.md': `---\na: b: ${KEY}\n---\n`,
      'scenes/wide.md': iconv.encode(`密钥 ${KEY}`, 'utf-16le', { addBOM: true }),
      'transcripts/typed.md': `---\ndevice: x\n---\n${KEY}\n\n**Mei** · user · 2026-01-01T00:00:00Z ^msg-1\n> ${pem}\n> Kept\n`,
      'attachments/env.txt': `TOKEN=${KEY}`,
      '.obsidian/plugins/ai/data.json': ODD_KEY,
      '.env': ODD_KEY,
    },
  });
  symlinkSync(from.put('outside.md', ODD_KEY), join(from.places.vault, 'scenes/link.md'));
  const report = await from.call('export_path', { path: join(scratch(), 'new', 'vault.zip') });
  expect([report.redacted.length, report.left_out.map(({ path }) => path)]).toEqual([5, ['scenes/link.md']]);
  const source = await openSource(report.path, scratch());
  for (const file of source.files)
    expect(String(await headOf(file, 1e6)).replaceAll('\0', '')).not.toMatch(
      new RegExp(`${KEY}|${ODD_KEY}|hunter2x|MIIEvQ`),
    );
  source.close();
  const to = await startImporting();
  await to.importPath(report.path);
  const seen = ({ catalog, said }: Keepsake) => [
    said(),
    [...catalog.all()].map(({ id, title, body }) => [id, title, body]).sort(),
  ];
  expect(seen(to)).toEqual(seen(from));
  await expect(from.call('export_path', { path: report.path })).rejects.toMatchObject({ code: 'conflict' });
  await expect(from.call('export_path', { path: from.places.vault })).rejects.toThrow('inside the vault');
});

it('adds only what is new to a vault in use, and keeps its settings and its edits', async () => {
  const from = await startImporting({
    profile: { user: 'Lin' },
    files: { 'scenes/a.md': '---\nid: a\n---\nFirst' },
  });
  const to = await startImporting({ files: { 'scenes/moved.md': '---\nid: a\n---\nEdited here' } });
  await from.importChat('trip', ['One', 'Two']);
  await to.importPath(await exported(from));
  await from.importChat('trip', ['One', 'Two', 'Three']);
  from.write('scenes/b.md', 'Second');
  const zip = await exported(from);
  expect(await to.importPath(zip)).toMatchObject({
    added: 1,
    records_added: 1,
    skipped: [{ where: 'scenes/a.md' }],
  });
  expect(to.said()).toEqual(['user: One', 'assistant: Two', 'user: Three']);
  expect([to.catalog.get('a')!.body, to.services.vault.settings.names.user]).toEqual(['Edited here', 'Mei']);
  await expect(to.importPath(zip, { space: 'work' })).rejects.toThrow('keep their own spaces');
});
