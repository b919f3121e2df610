import { expect, it } from 'vitest';
import { ODD_KEY, sqliteOf, startImporting, zipOf } from './support.js';

async function start() {
  const keepsake = await startImporting();
  const facts = () =>
    keepsake.catalog
      .ofKind('fact')
      .map(({ fields, body }) => `${fields.source}: ${body}`)
      .sort();
  return { ...keepsake, facts };
}

const claudeChat = { uuid: 'c', chat_messages: [{ uuid: 'm', sender: 'human', text: 'Hello' }] };
const memories = JSON.stringify([
  {
    conversations_memory:
      '**Work context**\nMei is a nurse. That means night shifts. She is allergic to peanuts.\n\n**Top of mind**\n\n-\u00a0在学大提琴',
    project_memories: { p1: '**Purpose**\n\nMei works as the treasurer of a choir.' },
    memory_files: [
      {
        path: '/people/amy.md',
        content: '---\nname: amy\n---\n- [stated] Teaches chemistry',
        updated_at: '2026-03-01T00:00:00Z',
      },
    ],
  },
]);

it("makes facts of Claude's memory, once, after a preview that writes none", async () => {
  const { bring, facts, call } = await start();
  const zip = await zipOf({ 'conversations.json': JSON.stringify([claudeChat]), 'memories.json': memories });
  expect([(await bring('c.zip', zip, { write: false })).kinds, facts()]).toEqual([{ fact: 5 }, []]);
  expect(await bring('c.zip', zip)).toMatchObject({ added: 1, records_added: 5, skipped: [] });
  expect(facts()).toEqual([
    'claude: Mei is a nurse. That means night shifts.',
    'claude: Mei works as the treasurer of a choir.',
    'claude: She is allergic to peanuts.',
    'claude: Teaches chemistry',
    'claude: 在学大提琴',
  ]);
  const { text } = await call('profile_read', {});
  expect([text.includes('peanuts'), text.includes('choir')]).toEqual([true, false]);
  expect((await call('fact_list', { about: 'amy' })).facts).toMatchObject([{ text: 'Teaches chemistry' }]);
  expect(await bring('c.zip', zip)).toMatchObject({ records_added: 0, skipped: [] });
  const broken = await zipOf({ 'conversations.json': '[{"turns": []}]', 'memories.json': memories });
  await expect(bring('d.zip', broken)).rejects.toThrow('The chats of this export cannot be read');
});

it("dates mem0's memories, lets an old one give way to the present, and refuses several users'", async () => {
  const { bring, call, facts } = await start();
  await call('fact_write', { text: 'I moved to Lisbon.', topic: 'home', since: '2026-02-01' });
  const entry = (memory, user_id = 'mei') => ({
    id: memory,
    memory,
    user_id,
    created_at: '2024-07-20T01:30:36.275141-07:00',
  });
  await bring('m.json', { results: [entry('Lives in Berlin'), entry('Is allergic to walnuts')] });
  expect(facts()).toEqual(expect.arrayContaining(['mem0: Is allergic to walnuts', 'mem0: Lives in Berlin']));
  const texts = async (input) => (await call('fact_list', input)).facts.map(({ text }) => text).sort();
  expect(await texts({})).toEqual(['I moved to Lisbon.', 'Is allergic to walnuts']);
  expect(await texts({ at: '2025-01-01' })).toContain('Lives in Berlin');
  await expect(bring('n.json', [entry('Has a dog'), entry('Has a cat', 'bo')])).rejects.toThrow('2 users');
});

it("takes Kelivo's memories from its tables or its settings, into the space that is named", async () => {
  const { bring, facts, catalog, vaultText } = await start();
  const { bytes } = sqliteOf({
    conversation_rows: [{ id: 'c' }],
    message_rows: [{ id: 'm', conversation_id: 'c', role: 'user', content: 'Hello', message_order: 0 }],
    memory_entry_rows: [
      { status: 'active', content: '用户对花生过敏', entry_updated_at: 1773451800000000 },
      { status: 'archived', content: '用户住在北京' },
    ],
    assistant_memory_rows: [{ payload: { id: 1, content: 'Likes oolong' } }],
  });
  const report = await bring('k.zip', await zipOf({ 'database/kelivo.db': bytes }), { space: 'ash' });
  expect(report.left_out).toContainEqual({ what: 'archived memories', count: 1 });
  expect(catalog.ofKind('fact')).toContainEqual(
    expect.objectContaining({ space: 'ash', date: '2026-03-14' }),
  );
  const settings = JSON.stringify({
    key: ODD_KEY,
    assistant_memories_v1: JSON.stringify([{ content: 'Rides a bike' }]),
  });
  await bring(
    'old.zip',
    await zipOf({ 'chats.json': '{"conversations": [], "messages": []}', 'settings.json': settings }),
  );
  expect(facts()).toEqual(['kelivo: Likes oolong', 'kelivo: Rides a bike', 'kelivo: 用户对花生过敏']);
  expect(vaultText()).not.toContain(ODD_KEY);
});

it("reads a pasted list of ChatGPT's memories by its name or its wording, and any list on request", async () => {
  const { bring, facts } = await start();
  await bring(
    'pasted.txt',
    'Here is what I remember:\r\n\r\n1. [2025-05-02]. User has a cat named Mochi.\r\n2. Is vegetarian.\r\n- Prefers metric units.\r\n',
  );
  await bring('我的记忆.txt', '已保存的记忆\n喜欢喝乌龙茶。\n\n全部删除');
  await bring('mine.md', '# Me\n- Left-handed', { notes_as: 'fact' });
  expect(facts()).toEqual([
    'chatgpt: Is vegetarian.',
    'chatgpt: Prefers metric units.',
    'chatgpt: User has a cat named Mochi.',
    'chatgpt: 喜欢喝乌龙茶。',
    'list: Left-handed',
  ]);
  expect((await bring('memories.md', '# Memories of Rome\nWe walked all day.\nIt rained.')).format).toBe(
    'Markdown notes',
  );
});
