import { expect, it } from 'vitest';
import { jsonl } from '../support/scratch.js';
import { chatGptChat, PNG, simpleChat, startImporting, zipOf } from './support.js';

it("takes the current branch from ChatGPT's zip, with its images and without its machinery", async () => {
  const keepsake = await startImporting();
  const chat = chatGptChat(
    'sea',
    [
      ['a', null, 'system', ''],
      ['b', 'a', 'user', '昨天去看了海'],
      ['c', 'b', 'assistant', 'search("sea")'],
      ['d', 'c', 'tool', 'Results'],
      [
        'e',
        'd',
        'assistant',
        'In \ue200entity\ue202["city","Qingdao",0]\ue201?\ue200cite\ue202turn0search1\ue201',
      ],
      ['f', 'b', 'assistant', 'A reply that was not kept'],
    ],
    'e',
  );
  chat.mapping.c.message.recipient = 'web';
  chat.mapping.b.message.content.parts.unshift({
    content_type: 'image_asset_pointer',
    asset_pointer: 'file-service://file-Ab12',
  });
  const report = await keepsake.bring(
    'export.zip',
    await zipOf({
      'conversations-000.json': JSON.stringify([chat]),
      'conversations-001.json': JSON.stringify([simpleChat('next')]),
      'file-Ab12-shore.png': PNG,
      'file-Cd34-upload.md': '# An upload',
      'user.json': '{"email": "mei@example.com"}',
    }),
  );
  expect(report).toMatchObject({
    format: 'ChatGPT',
    conversations: 2,
    added: 4,
    records: 0,
    files_added: 1,
    first_day: '2024-03-02',
  });
  const [question, answer] = keepsake.archive.conversation({
    source: 'chatgpt',
    conversation: 'sea',
    space: 'main',
  })!.messages;
  expect(question).toMatchObject({
    sourceId: 'b',
    speaker: 'Mei',
    time: '2024-03-02T00:31:00.500+08:00',
    text: '昨天去看了海',
  });
  expect(answer).toMatchObject({ sourceId: 'e', speaker: 'ChatGPT', text: 'In Qingdao?' });
  expect(keepsake.bytes(question!.attachments![0]!.path!)).toEqual(PNG);
});

it('follows a change of branch in a newer export, and is not turned back by an older one', async () => {
  const keepsake = await startImporting();
  const turns: Parameters<typeof chatGptChat>[1] = [
    ['q', null, 'user', 'Name the cat'],
    ['r1', 'q', 'assistant', 'Mochi'],
    ['r2', 'q', 'assistant', 'Tofu'],
    ['q2', 'r2', 'user', 'Tofu it is'],
  ];
  await keepsake.bring('old.json', [chatGptChat('cat', turns.slice(0, 2))]);
  expect(await keepsake.bring('new.json', [chatGptChat('cat', turns)])).toMatchObject({
    added: 2,
    superseded: 1,
  });
  expect(await keepsake.bring('old.json', [chatGptChat('cat', turns.slice(0, 2))])).toMatchObject({
    added: 0,
    superseded: 0,
  });
  expect(keepsake.said()).toEqual(['user: Name the cat', 'assistant: Tofu', 'user: Tofu it is']);
});

it("reads Claude.ai's newest branch, its text blocks and its pasted files", async () => {
  const keepsake = await startImporting();
  const message = (uuid: string, parent: string, sender: string, second: number, more: object) => ({
    uuid,
    parent_message_uuid: parent,
    sender,
    created_at: `2025-01-01T00:00:0${second}.123456Z`,
    ...more,
  });
  const chat_messages = [
    message('1', '0', 'human', 1, {
      text: 'Read this',
      attachments: [{ file_name: 'a.docx', extracted_content: 'Pasted' }],
    }),
    message('2', '1', 'assistant', 2, { text: 'First try' }),
    message('3', '1', 'assistant', 3, {
      text: 'Hmm. Done',
      content: [
        { type: 'thinking', thinking: 'Hmm.' },
        { type: 'text', text: 'Done' },
      ],
    }),
  ];
  await keepsake.bring('conversations.json', [{ uuid: 'c', name: '', chat_messages }]);
  expect(keepsake.said()).toEqual(['user: Read this', 'assistant: Done']);
  const [first] = keepsake.messages();
  expect(first!.time).toBe('2025-01-01T00:00:01.123Z');
  expect(keepsake.read(first!.attachments![0]!.path!)).toBe('Pasted');
});

it("tells DeepSeek's two layouts from ChatGPT's", async () => {
  const keepsake = await startImporting();
  const fragments = (...pairs: string[][]) => pairs.map(([type, content]) => ({ type, content }));
  const node = (parent: string, minute: number, ...pairs: string[][]) => ({
    parent,
    message: { inserted_at: `2025-02-01T10:0${minute}:00.000000+08:00`, fragments: fragments(...pairs) },
  });
  const mapping = {
    root: { parent: null, message: null },
    1: node('root', 0, ['REQUEST', '几点了']),
    3: node('1', 2, ['RESPONSE', '十点'], ['THINK', '看表']),
    2: node('1', 1, ['RESPONSE', '不知道']),
  };
  expect((await keepsake.bring('conversations.json', [{ id: 'a', mapping }])).format).toBe('DeepSeek');
  const chat_messages = [
    {
      message_id: 1,
      parent_id: null,
      role: 'USER',
      inserted_at: 1763826114.5,
      fragments: fragments(['REQUEST', 'Hi']),
    },
    { message_id: 2, parent_id: 1, role: 'ASSISTANT', inserted_at: 1763826115, content: 'Kept' },
    { message_id: 3, parent_id: 1, role: 'ASSISTANT', inserted_at: 1763826116, content: 'Not kept' },
  ];
  await keepsake.bring('web.json', {
    data: { biz_data: { chat_session: { id: 'b', current_message_id: 2 }, chat_messages } },
  });
  expect(keepsake.said()).toEqual(['user: 几点了', 'assistant: 十点', 'user: Hi', 'assistant: Kept']);
});

it('reads Open WebUI without its folded reasoning, as a list and as one chat', async () => {
  const keepsake = await startImporting();
  const chat = (id: string) => ({
    id: '',
    history: {
      currentId: `${id}2`,
      messages: {
        [`${id}2`]: {
          parentId: `${id}1`,
          role: 'assistant',
          model: 'qwen',
          timestamp: 1700000001,
          content: '<details type="reasoning" done="true">\n> So\n</details>\nYes <details>really</details>',
        },
        [`${id}1`]: { parentId: null, role: 'user', timestamp: 1700000000, content: id },
        [`${id}3`]: { parentId: `${id}1`, role: 'assistant', timestamp: 1700000002, content: 'No' },
      },
    },
  });
  await keepsake.bring('all.json', [{ id: 'a', chat: chat('a') }]);
  await keepsake.bring('one.json', chat('b'));
  const reply = 'assistant: Yes <details>really</details>';
  expect(keepsake.said()).toEqual(['user: a', reply, 'user: b', reply]);
});

const tavern = (metadata: object, ...lines: object[]) =>
  jsonl([{ user_name: 'unused', character_name: 'unused', chat_metadata: metadata }, ...lines]);

it("reads all of SillyTavern's date spellings", async () => {
  const keepsake = await startImporting();
  const spellings = {
    'June 19, 2023 2:20pm': '2023-06-19T14:20:00+08:00',
    'June 19, 2023 12:05am': '2023-06-19T00:05:00+08:00',
    '2024-09-28@14h20m05s': '2024-09-28T14:20:05+08:00',
    '2024-09-28@14h20m05s123ms': '2024-09-28T14:20:05.123+08:00',
    '2023-5-2 @21h 3m 9s 45ms': '2023-05-02T21:03:09.045+08:00',
    '2025-01-02T03:04:05.678Z': '2025-01-02T03:04:05.678Z',
  };
  const dates = [...Object.keys(spellings), 1700000000123];
  await keepsake.bring(
    'chat.jsonl',
    tavern({}, ...dates.map((send_date) => ({ name: 'Lin', is_user: true, send_date, mes: 'Hi' }))),
  );
  expect(keepsake.messages().map(({ time }) => time)).toEqual([
    ...Object.values(spellings),
    '2023-11-15T06:13:20.123+08:00',
  ]);
});

it('knows a chat that has no id again when its dates are spelled another way', async () => {
  const keepsake = await startImporting();
  for (const [time, added] of [
    ['2024-09-28T06:20:05Z', 1],
    ['2024-09-28T14:20:05+08:00', 0],
    [1727504405000, 0],
  ]) {
    expect(
      (await keepsake.bring('a.jsonl', tavern({}, { is_user: true, send_date: time, mes: 'Hi' }))).added,
    ).toBe(added);
    expect((await keepsake.bring('b.json', [{ role: 'user', time, content: 'Hi' }])).added).toBe(added);
  }
});

it("keeps SillyTavern's chosen swipe, follows a later swipe, and does not repeat a branch's opening", async () => {
  const keepsake = await startImporting();
  const hello = { name: 'Lin', is_user: true, is_system: true, send_date: 1700000000000, mes: 'Hello' };
  const reply = (swipe_id: number) => {
    const [swipes, swipe_info] = [
      ['One', 'Two'],
      [{ send_date: 1700000001000 }, { send_date: 1700000002000 }],
    ];
    return {
      name: 'Sera',
      is_user: false,
      ...swipe_info[swipe_id],
      mes: swipes[swipe_id],
      swipes,
      swipe_id,
      swipe_info,
    };
  };
  await keepsake.bring('Sera.jsonl', tavern({}, hello, reply(0)));
  await keepsake.importPath(
    keepsake.putFolder('chats', {
      'Branch 1.jsonl': tavern({ main_chat: 'Renamed' }, hello, reply(1), { ...hello, mes: 'Elsewhere' }),
      'Renamed.jsonl': tavern({}, hello, reply(1), {
        name: 'SillyTavern System',
        is_system: true,
        mes: 'Help',
      }),
    }),
  );
  expect(keepsake.messages().map(({ speaker, text }) => `${speaker}: ${text}`)).toEqual([
    'Lin: Hello',
    'Sera: Two',
    'Lin: Elsewhere',
  ]);
});

it.each([
  [
    'a list',
    [
      { role: 'system', content: 'Be kind' },
      { role: 'user', content: 'Hi' },
      { role: 'assistant', content: [{ type: 'text', text: 'Hello' }] },
    ],
  ],
  [
    'an object',
    {
      messages: [
        { Role: 'Human', text: 'Hi' },
        { role: 'model', parts: [{ text: 'Hello' }] },
      ],
    },
  ],
  [
    'ShareGPT lines',
    jsonl([
      {
        conversations: [
          { from: 'human', value: 'Hi' },
          { from: 'gpt', value: 'Hello' },
        ],
      },
    ]),
  ],
  ['plain prefixes', 'User: Hi\r\nAssistant: Hello\r\n'],
  ['Chinese prefixes', '聊天记录\n\n用户：Hi\n\n助手： Hello'],
  ['bold prefixes', '# A chat\n\n**Mei:** Hi\n\n---\n\n**ChatGPT**: Hello\n'],
  ['headings', '## User\n\nHi\n\n## Assistant\n\nHello\n'],
  ['a copied page', 'You said:\nHi\nChatGPT said:\nHello'],
])('reads undated messages given as %s, and adds nothing the second time', async (_name, content) => {
  const keepsake = await startImporting();
  expect(await keepsake.bring('chat', content)).toMatchObject({
    added: 2,
    first_day: null,
    skipped_count: 0,
  });
  expect(keepsake.said()).toEqual(['user: Hi', 'assistant: Hello']);
  expect(keepsake.messages().map(({ timeUnknown }) => timeUnknown)).toEqual([true, true]);
  expect((await keepsake.bring('renamed', content)).added).toBe(0);
});

it('reads the times and names of prefixed text, and takes no label inside code for a turn', async () => {
  const keepsake = await startImporting();
  const lines = [
    '[2024-03-02 09:30] 我: 看这个',
    '```',
    'User: not a turn',
    '```',
    'Note: nor this',
    '[09:31] 小满: 好',
    '我 (2024年3月3日 下午3点)：再见',
    '[01/02/2024] 小满: 再见',
  ];
  const { notes } = await keepsake.bring('chat.txt', lines.join('\n'));
  expect(
    keepsake.messages().map(({ speaker, time, text, timeUnknown }) => [speaker, time, text, timeUnknown]),
  ).toEqual([
    ['Mei', '2024-03-02T09:30:00+08:00', '看这个\n```\nUser: not a turn\n```\nNote: nor this', undefined],
    ['小满', '2024-03-02T09:31:00+08:00', '好', undefined],
    ['Mei', '2024-03-03T15:00:00+08:00', '再见', undefined],
    ['小满', '2024-03-03T15:00:00+08:00', '再见', true],
  ]);
  expect(notes.join()).toContain('could be day first or month first');
});
