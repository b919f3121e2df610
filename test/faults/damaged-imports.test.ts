import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { damaged, torn } from '../support/mutation.js';
import { jsonl } from '../support/scratch.js';
import { simpleChat, sqliteOf, startImporting, tarOf, zipOf } from '../transfer/support.js';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 10);
const time = '2025-05-01T08:00:00Z';
const both = <T>(make: (id: string, role: string, text: string, parent: string | null) => T) => [
  make('1', 'user', 'Where is the key?', null),
  make('2', 'assistant', '在面包师那里。', '1'),
];

const DOCUMENTS = {
  ChatGPT: [simpleChat('a')],
  'Claude.ai': [
    {
      uuid: 'c',
      name: 'Key',
      created_at: time,
      chat_messages: both((uuid, sender, text, parent_message_uuid) => ({
        ...{ uuid, sender, parent_message_uuid, created_at: time },
        content: [{ type: 'text', text }],
        attachments: [{ file_name: 'a.txt', extracted_content: 'Pasted' }],
      })),
    },
  ],
  DeepSeek: {
    chat_session: { id: 'd', title: 'Key', current_message_id: '2' },
    chat_messages: both((message_id, role, content, parent_id) => ({
      ...{ message_id, role, parent_id, inserted_at: 1763826114 },
      fragments: [{ type: 'RESPONSE', content }],
    })),
  },
  'Open WebUI': {
    id: 'o',
    title: 'Key',
    history: {
      currentId: '2',
      messages: Object.fromEntries(
        both((id, role, content, parentId) => [
          id,
          { role, content, parentId, model: 'm', timestamp: 1.7e9 },
        ]),
      ),
    },
  },
  'Cherry Studio': {
    indexedDB: {
      topics: [{ id: 't', messages: both((id, role) => ({ id, role, createdAt: time, blocks: [id] })) }],
      message_blocks: both((id, _role, content) => ({ id, type: 'main_text', content })),
    },
  },
  Kelivo: {
    conversations: [{ id: 'k', title: 'Key', messageIds: ['1', '2'], versionSelections: { 2: 0 } }],
    messages: both((id, role, content) => ({
      ...{ id, role, content },
      ...{ groupId: id, version: 0, conversationId: 'k', timestamp: time },
    })),
  },
  Operit: {
    memories: both((uuid, title, content) => ({ uuid, title, content, createdAt: 1.7e12, tagNames: ['a'] })),
    links: [{ sourceUuid: '1', targetUuid: '2', type: 'answers', weight: 1 }],
  },
  'plain messages': { messages: both((_id, role, content) => ({ role, content, time })) },
};

const LOGS = {
  'chat JSONL': both((id, role, text) => ({ conversation: 'j', id, role, speaker: 'Mei', time, text })),
  SillyTavern: [
    { user_name: 'Mei', character_name: 'Lin', chat_metadata: {} },
    ...both((_id, name, mes) => ({
      name,
      is_user: name === 'user',
      send_date: time,
      mes,
      swipes: [mes, 'No'],
    })),
  ],
  'Claude Code': both((uuid, type, text, parentUuid) => ({
    ...{ uuid, type, parentUuid, sessionId: 's', timestamp: time },
    message: { id: uuid, content: [{ type: 'text', text }] },
  })),
  Codex: [
    { type: 'session_meta', timestamp: time, payload: { id: 'x' } },
    ...both((_id, role, text) => ({
      ...{ type: 'response_item', timestamp: time },
      payload: { type: 'message', role, content: [{ type: 'input_text', text }] },
    })),
  ],
};

const exported = { 'conversations.json': JSON.stringify([simpleChat('a'), simpleChat('b')]) };
const BYTES = {
  'a.json': async () => Buffer.from(exported['conversations.json']),
  'a.txt': async () =>
    Buffer.from('[2024-03-02 09:30] 我: 看这个\n```\nUser: no\n```\n[09:31] Assistant: 好\n'),
  'a.md': async () =>
    Buffer.from('---\ntitle: "Key"\ntags: [a, b]\ndate: 2025-05-01\n---\n# 钥匙\n\n[[b]] has it.\n'),
  'a.zip': () => zipOf(exported, { mtime: new Date(time) }),
  'a.tar.gz': async () => gzipSync(tarOf(exported)),
  'rikka_hub.db': async () =>
    sqliteOf({
      ConversationEntity: [{ id: 'c', assistant_id: 'a', title: 'Key', nodes: '[]', create_at: 1 }],
      message_node: both((id, role, text) => ({
        ...{ conversation_id: 'c', node_index: Number(id), select_index: 0 },
        messages: [{ id, role, createdAt: time, parts: [{ type: 'text', text }] }],
      })),
    }).bytes,
};

/** Signs of a reader that trusts its input. An object with a key `toString` may skip its item in JavaScript's words. */
const RAW_FAULT =
  /Cannot (read|destructure|convert undefined)|is not (a function|iterable)|Invalid time|call stack/;

/** Each variant is imported or refused with a cause, leaves a sound vault, and adds nothing the second time. */
async function survives(
  name: string,
  sound: string | Buffer,
  variants: fc.Arbitrary<string | Buffer>,
  numRuns = RUNS,
) {
  const keepsake = await startImporting();
  const whole = await keepsake.bring(name, sound);
  expect([whole.added + whole.records_added > 0, whole.skipped]).toEqual([true, []]);
  let spaces = 0;
  await fc.assert(
    fc.asyncProperty(variants, async (content) => {
      const space = `s${spaces++}`;
      const first = await keepsake.bring(name, content, { space }).catch((error) => error);
      expect(first.message ?? JSON.stringify(first.skipped)).not.toMatch(RAW_FAULT);
      if (first instanceof Error) return void expect(first).toMatchObject({ code: 'invalid' });
      expect(await keepsake.bring(name, content, { space })).toMatchObject({ added: 0, records_added: 0 });
    }),
    { numRuns },
  );
  const live = await keepsake.settle();
  expect(live.problems).toEqual([]);
  await keepsake.call('reindex', {});
  expect(await keepsake.settle()).toMatchObject({ records: live.records, messages: live.messages });
}

describe('an import survives', () => {
  it.each(Object.keys(DOCUMENTS))('odd values in %s', (format) =>
    survives(
      'a.json',
      JSON.stringify(DOCUMENTS[format]),
      damaged(DOCUMENTS[format]).map((value) => JSON.stringify(value)),
    ),
  );

  it.each(Object.keys(LOGS))('odd values in %s', (format) =>
    survives('a.jsonl', jsonl(LOGS[format]), damaged(LOGS[format]).map(jsonl)),
  );

  it.each(Object.keys(BYTES))('a torn %s', async (name) => {
    const bytes = await BYTES[name]();
    // Each archive or database starts a thread.
    await survives(name, bytes, torn(bytes), /zip|gz|db/.test(name) ? Math.ceil(RUNS / 10) : RUNS);
  });
});
