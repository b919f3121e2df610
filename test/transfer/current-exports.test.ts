import { expect, it } from 'vitest';
import { digest } from '../../src/base/hash.js';
import { appendMessages } from '../../src/vault/transcript/append.js';
import { jsonl } from '../support/scratch.js';
import { ODD_KEY, PNG, simpleChat, sqliteOf, startImporting, zipOf } from './support.js';

const metadata = (version: number) => JSON.stringify({ version, appName: 'Cherry Studio' });
const SKILL = { 'Data/Skills/pdf/SKILL.md': '# Reading PDFs' };

it("reads the chosen branch of Cherry Studio's version 7, zipped or unpacked, and none of its keys", async () => {
  const { bring, importPath, putFolder, said, messages, vaultText } = await startImporting();
  const row = (id, parent_id, role, ...parts) => ({
    id,
    parent_id,
    topic_id: 't',
    role,
    data: { parts },
    created_at: 1773451800000,
  });
  const text = (text) => ({ type: 'text', text });
  const picture = {
    type: 'file',
    url: 'file:///C:/Cherry/Data/Files/f1.png',
    filename: 'cat.png',
    mediaType: 'image/png',
  };
  const { bytes } = sqliteOf({
    topic: [
      { id: 't', name: 'Mochi', active_node_id: 'a1', assistant_id: 's' },
      { id: 'gone', deleted_at: 1 },
    ],
    assistant: [{ id: 's', name: 'Ash' }],
    user_provider: [{ api_keys: ODD_KEY }],
    message: [
      row('r', null, 'root'),
      row('u', 'r', 'user', text('Who is this?'), picture),
      row('a1', 'u', 'assistant', { type: 'reasoning', text: 'Hmm' }, text('Mochi.')),
      row('a2', 'u', 'assistant', text('A dog.')),
    ],
  });
  const files = {
    'metadata.json': metadata(7),
    'Data/cherrystudio.sqlite': bytes,
    'Data/Files/f1.png': PNG,
    ...SKILL,
  };
  expect(await bring('b.zip', await zipOf(files))).toMatchObject({
    format: 'Cherry Studio',
    records: 0,
    files_added: 1,
    skipped: [],
  });
  expect(said()).toEqual(['user: Who is this?', 'assistant: Mochi.']);
  expect(messages()).toMatchObject([
    { time: '2026-03-14T09:30:00+08:00', attachments: [{ name: 'cat.png' }] },
    { speaker: 'Ash' },
  ]);
  expect(await importPath(putFolder('unpacked', files))).toMatchObject({ messages: 2, added: 0, records: 0 });
  expect(vaultText()).not.toContain(ODD_KEY);
});

it('fails, and writes nothing, when the chats of an export cannot be read', async () => {
  const { bring, catalog } = await startImporting();
  const exports = [
    [
      { 'metadata.json': metadata(6), 'IndexedDB/file__0.indexeddb.leveldb/000003.log': PNG },
      /version 6.*Update Cherry Studio/,
    ],
    [{ 'metadata.json': metadata(8) }, /version 8/],
    [{ 'data.json': '{"time": 1, "indexedDB": {' }, /data\.json/],
    [{ 'conversations.json': '[{"turns": []}]' }, /conversations\.json.*keys: turns/],
    [{ 'database/kelivo.db': sqliteOf({ other: [{ id: 1 }] }).bytes }, /kelivo\.db.*tables: other/],
    [{ 'My Activity/Gemini Apps/MyActivity.html': '<html></html>' }, /format of My Activity to JSON/],
  ];
  for (const [files, cause] of exports)
    await expect(bring('x.zip', await zipOf({ ...files, ...SKILL }))).rejects.toThrow(cause);
  expect(catalog.ofKind('document')).toEqual([]);
  const shards = {
    'conversations-000.json': JSON.stringify([simpleChat('a')]),
    'conversations-001.json': 'rubbish',
  };
  expect(await bring('y.zip', await zipOf(shards))).toMatchObject({
    added: 2,
    skipped: [{ where: 'conversations-001.json' }],
  });
});

it.each(['Prompted ', '送信したメッセージ: '])(
  "reads Gemini's Takeout, with prompts after %j",
  async (label) => {
    const { bring, said, messages } = await startImporting();
    const entry = (time, title, html?) => ({
      header: 'Gemini Apps',
      title,
      time: `2026-03-14T${time}:00Z`,
      safeHtmlItem: html && [{ html }],
    });
    const activity = [
      entry('09:00', `${label}晚饭吃什么`, '<p>面条</p>'),
      entry('01:06', 'Used Gemini Apps'),
      entry('01:05', `${label}And in code?`, '<pre><code>a &lt; b_c</code></pre>'),
      entry('01:00', `${label}Is 2*3 more?`, '<p>Yes, 2*3 &gt; <b>5</b>.</p><ul><li>Six</li></ul>'),
    ];
    const search = [{ header: 'Search', title: 'Searched for gemini', time: '2026-03-14T01:00:00Z' }];
    const zip = await zipOf({
      'Takeout/My Activity/Gemini Apps/MyActivity.json': JSON.stringify(activity),
      'Takeout/My Activity/Search/MyActivity.json': JSON.stringify(search),
    });
    expect(await bring('takeout.zip', zip)).toMatchObject({
      format: 'Gemini',
      conversations: 2,
      skipped: [],
    });
    expect(said()).toEqual([
      'user: Is 2*3 more?',
      'assistant: Yes, 2*3 > **5**.\n\n- Six',
      'user: And in code?',
      'assistant: ```\na < b_c\n```',
      'user: 晚饭吃什么',
      'assistant: 面条',
    ]);
    expect(messages()[0].at).toBe(Date.parse('2026-03-14T01:00:00Z'));
    expect((await bring('takeout.zip', zip)).added).toBe(0);
  },
);

it("gives ChatGPT's .dat assets their names and types", async () => {
  const { bring, messages } = await startImporting();
  const chat = simpleChat('a');
  const { message } = chat.mapping['a-1'];
  message.content.parts.push({ content_type: 'image_asset_pointer', asset_pointer: 'sediment://file_00ab' });
  message.metadata.attachments = [{ id: 'file-Cd9' }];
  const names = { 'file_00ab.dat': 'user-1/猫.png', 'file-Cd9.dat': 'lease.pdf' };
  const assets = {
    'file_00ab.dat': PNG,
    'file-Cd9.dat': '%PDF-1.4',
    'conversation_asset_file_names.json': JSON.stringify(names),
  };
  await bring('x.zip', await zipOf({ 'conversations.json': JSON.stringify([chat]), ...assets }));
  expect(messages()[0].attachments).toMatchObject([
    { name: '猫.png', type: 'image/png', path: expect.stringMatching(/\.png$/) },
    { name: 'lease.pdf', type: 'application/pdf', path: expect.stringMatching(/\.pdf$/) },
  ]);
});

it('reads a chat headed Prompt and Response, and leaves a note about requests a note', async () => {
  const { bring, said, messages } = await startImporting();
  const head =
    '# Bread\n\n**User:** Anonymous\n**Created:** 3/14/2026 9:30:00\n**Link:** [x](https://example.com)\n\n';
  const turns =
    '## Prompt:\n3/14/2026, 9:31:05 AM\n\nHow long?\n\n## Response:\nAn hour.\nUser: still the answer\n\n---\nPowered by [An exporter](https://example.com)';
  await bring('bread.md', head + turns);
  expect(said()).toEqual(['user: How long?', 'assistant: An hour.\nUser: still the answer']);
  expect(messages()[0]).toMatchObject({ speaker: 'Mei', time: '2026-03-14T09:31:05+08:00' });
  expect(
    (await bring('api.md', '## Request:\nGET /a\n## Response:\n200\n## Request:\nGET /b\n## Response:\n404'))
      .format,
  ).toBe('Markdown notes');
});

it('reads JSON in a fence, and names the fault of other JSON there', async () => {
  const { bring, said } = await startImporting();
  const fenced = (value) => `Here it is:\n\n\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\`\n`;
  await bring('a.txt', fenced([simpleChat('a', '你好')]));
  await bring('b.md', fenced([simpleChat('b')]));
  expect(said()).toEqual(['user: 你好', 'assistant: Answer a', 'user: Question b', 'assistant: Answer b']);
  await expect(bring('c.json', fenced({ port: 1 }))).rejects.toThrow('JSON with the keys: port');
  expect((await bring('d.md', fenced({ port: 1 }))).format).toBe('Markdown notes');
});

it.each([
  ['[3/14/26, 9:30 AM] ', '[4/1/26, 9:31\u202fPM] ', '2026-04-01T21:31'],
  ['14/03/2026, 09:30 - ', '04/01/2026, 21:31 - ', '2026-01-04T21:31'],
  ['[14.03.26, 09:30:00] ', '[21:31] ', '2026-03-14T21:31'],
])('reads the times of a log that begins %j', async (first, second, time) => {
  const { bring, messages } = await startImporting();
  expect((await bring('a.txt', `${first}Mei: Hi\n${second}Assistant: Hello`)).notes).toEqual([]);
  expect(messages().map(({ time }) => time.slice(0, 16))).toEqual(['2026-03-14T09:30', time]);
});

it('says so when no date of a log tells day from month', async () => {
  const { bring } = await startImporting();
  const { notes } = await bring('a.txt', '[3/4/26, 9:30 AM] Mei: Hi\n[3/4/26, 9:31 AM] Assistant: Hello');
  expect(notes).toEqual([expect.stringContaining('day first or month first')]);
});

it('makes one conversation of a name in either composition, also beside what the first release stored', async () => {
  const { bring, said, archive, services } = await startImporting();
  const [composed, decomposed] = ['NFC', 'NFD'].map((form) => 'café'.normalize(form));
  const line = (conversation, id) => ({
    conversation,
    id,
    role: 'user',
    time: '2026-03-14T09:30:00Z',
    text: id,
  });
  const id = `msg-${digest(`${JSON.stringify(['jsonl', decomposed])}["old"]`)}`;
  const head = { source: 'jsonl', conversation: decomposed, space: 'main', imported: true };
  await appendMessages(services.vault, head, [{ ...line('', 'old'), id, speaker: 'Mei' }]);
  await bring('a.jsonl', jsonl([line(decomposed, 'old'), line(composed, 'a'), line(decomposed, 'b')]));
  await bring('b.jsonl', jsonl([line(composed, 'old'), line(decomposed, 'a'), line(composed, 'b')]));
  expect([[...archive.conversations()].length, said()]).toEqual([1, ['user: old', 'user: a', 'user: b']]);
});
