import { expect, it } from 'vitest';
import { everyFile } from '../support/scratch.js';
import { ODD_KEY, PNG, sqliteOf, startImporting, zipOf } from './support.js';

async function importBackup(files: Parameters<typeof zipOf>[0]) {
  const keepsake = await startImporting();
  const report = await keepsake.bring('backup.zip', await zipOf(files));
  expect(keepsake.vaultText() + JSON.stringify(everyFile(keepsake.places.home))).not.toContain(ODD_KEY);
  return {
    keepsake,
    report,
    lines: keepsake.messages().map(({ speaker, time, text }) => `${time} ${speaker}: ${text}`),
  };
}

it("reads a Cherry Studio backup's blocks and names, and none of its keys", async () => {
  const createdAt = '2025-05-01T08:00:00.000Z';
  const persisted = {
    llm: JSON.stringify({ providers: [{ apiKey: ODD_KEY }] }),
    assistants: JSON.stringify({ assistants: [{ name: '默认助手', topics: [{ id: 't', name: '旅行' }] }] }),
  };
  const messages = [
    { id: '1', role: 'user', createdAt, content: '去哪', blocks: [] },
    { id: '2', role: 'assistant', askId: '1', createdAt, blocks: ['b0'] },
    { id: '3', role: 'assistant', askId: '1', useful: true, createdAt, blocks: ['b1', 'b2', 'b3'] },
  ];
  const message_blocks = [
    { id: 'b0', type: 'main_text', content: '北京' },
    { id: 'b1', type: 'thinking', content: '想想' },
    { id: 'b2', type: 'main_text', content: '青岛' },
    { id: 'b3', type: 'image', file: { id: 'f', ext: '.png', name: 'f.png', origin_name: 'map.png' } },
  ];
  const indexedDB = { topics: [{ id: 'broken' }, { id: 't', messages }], message_blocks };
  const data = {
    time: 1,
    version: 5,
    localStorage: { 'persist:cherry-studio': JSON.stringify(persisted) },
    indexedDB,
  };
  const { keepsake, report, lines } = await importBackup({
    'data.json': JSON.stringify(data),
    'Data/Files/f.png': PNG,
  });
  expect(lines).toEqual([`${createdAt} Mei: 去哪`, `${createdAt} 默认助手: 青岛`]);
  expect(keepsake.messages()[1]).toMatchObject({
    head: { title: '旅行' },
    attachments: [{ name: 'map.png', type: 'image/png', path: expect.any(String) }],
  });
  expect(report.skipped).toEqual([
    { where: 'data.json, topic broken', reason: 'It has no list of "messages".' },
  ]);
});

it("reads RikkaHub's chosen messages and memories, also those that are only in its log", async () => {
  const said = (id: string, role: string, text: string, ...more: object[]) => ({
    id,
    role,
    createdAt: '2025-06-01T21:30:00.123456',
    parts: [{ type: 'reasoning', reasoning: 'Hmm' }, { type: 'text', text }, ...more],
  });
  const node = (node_index: number, select_index: number, ...messages: object[]) => ({
    conversation_id: 'c',
    node_index,
    select_index,
    messages,
  });
  const { bytes, log } = sqliteOf(
    {
      ConversationEntity: [{ id: 'c', assistant_id: 'a', title: 'Night', nodes: '[]', create_at: 1 }],
      message_node: [node(1, 0, said('2', 'assistant', 'Kept'), said('3', 'assistant', 'Not kept'))],
      MemoryEntity: [{ id: 1, content: 'Allergic to peanuts' }],
    },
    {
      message_node: [
        node(0, 0, said('1', 'user', 'Hi', { type: 'document', url: 'file:///data/settings.json' })),
      ],
    },
  );
  const settings = JSON.stringify({
    providers: [{ apiKey: ODD_KEY }],
    assistants: [{ id: 'a', name: 'Rikka' }],
  });
  const { keepsake, lines } = await importBackup({
    'rikka_hub.db': bytes,
    'rikka_hub-wal': log,
    'settings.json': settings,
  });
  expect(lines).toEqual([
    '2025-06-01T21:30:00.123+08:00 Mei: Hi',
    '2025-06-01T21:30:00.123+08:00 Rikka: Kept',
  ]);
  expect(keepsake.catalog.ofKind('memory')).toMatchObject([{ body: 'Allergic to peanuts', date: undefined }]);
});

it("reads Kelivo's JSON and SQLite backups as the same messages", async () => {
  const settings = JSON.stringify({
    provider_configs_v1: ODD_KEY,
    assistants_v1: JSON.stringify([{ id: 'a', name: 'Kel' }]),
  });
  const rows = [
    { id: '1', role: 'user', content: 'Look', group: '1', version: 0 },
    { id: '2', role: 'assistant', content: 'First', group: '2', version: 0 },
    { id: '3', role: 'user', content: 'Thanks', group: '3', version: 0 },
    { id: '4', role: 'assistant', content: 'Chosen', group: '2', version: 1 },
    { id: '5', role: 'assistant', content: 'Last', group: '2', version: 2 },
  ];
  const chats = {
    conversations: [
      {
        id: 'c',
        title: 'T',
        assistantId: 'a',
        messageIds: ['1', '2', '3', '4', '5'],
        versionSelections: { 2: 1 },
      },
    ],
    messages: rows.toReversed().map(({ group, content, ...row }) => ({
      ...row,
      groupId: group,
      conversationId: 'c',
      timestamp: '2025-09-01T10:00:00.000',
      content: row.id === '1' ? `${content}\n[image:/data/upload/p.png]` : content,
    })),
  };
  const { bytes } = sqliteOf({
    conversation_rows: [{ id: 'c', title: 'T', assistant_id: 'a', version_selections_json: { 2: 1 } }],
    message_rows: rows.map(({ id, role, group, version }, message_order) => ({
      id,
      role,
      version,
      message_order,
      group_id: group,
      conversation_id: 'c',
      timestamp: 1756692000000000,
    })),
    message_part_rows: rows.map(({ id, content }) => ({
      conversation_id: 'c',
      revision_id: id,
      ordinal: 0,
      kind: 'text',
      payload: content,
    })),
  });
  const older = await importBackup({
    'chats.json': JSON.stringify(chats),
    'settings.json': settings,
    'upload/p.png': PNG,
  });
  const newer = await importBackup({
    'database/kelivo.db': bytes,
    'settings.json': settings,
    'manifest.json': '{}',
  });
  expect(older.lines).toEqual(
    ['Mei: Look', 'Kel: Chosen', 'Mei: Thanks'].map((line) => `2025-09-01T10:00:00+08:00 ${line}`),
  );
  expect(older.report.files_added).toBe(1);
  expect(newer.lines).toEqual(older.lines);
  expect(newer.keepsake.messages().map(({ id }) => id)).toEqual(
    older.keepsake.messages().map(({ id }) => id),
  );
});
