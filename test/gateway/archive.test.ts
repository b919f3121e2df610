import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isErrand, isHeartbeat, typedIn } from '../../src/features/conversations/typed-text.js';
import { assistant, startGateway, system, user } from '../support/gateway.js';
import { everyFile } from '../support/scratch.js';

const named = { 'x-keepsake-window-id': 'w' };
const TITLE = 'I will give you some dialogue content in the `<content>` block.\n<content>spare key</content>';

it.each([[{}], [named]])(
  'keeps the second of three replies when the chat goes on from it, with headers %o',
  async (headers) => {
    const { send, archived, upstream, call, asked } = await startGateway();
    upstream.script.push('Call the cat Tomasina', 'Call the cat Miso', 'Call the cat Beanbag');
    for (let tries = 0; tries < 3; tries++) await send([user('What should I call the cat?')], headers);
    expect(archived()).toEqual([['What should I call the cat?', 'Call the cat Beanbag']]);
    expect(asked()).not.toContain('Miso');
    await send(
      [user('What should I call the cat?'), assistant('Call the cat Miso'), user('Lovely')],
      headers,
    );
    expect(archived()).toEqual([['What should I call the cat?', 'Call the cat Miso', 'Lovely', 'Reply 4']]);
    expect((await call('source_message_search', { query: 'Beanbag' })).hits).toEqual([]);
  },
);

it('adds nothing for a retry, and keeps one reply of two that race', async () => {
  const { send, archived, upstream, services, window } = await startGateway();
  const chat = window();
  await chat.say('One');
  upstream.script.push('Same', 'Same');
  for (const _try of [1, 2]) await send([...chat.history, user('Two')]);
  expect([...services.vault.archive.conversations()][0]!.files[0]).toMatchObject({
    messages: { length: 4 },
    marks: [],
  });
  await Promise.all([1, 2].map(() => send([...chat.history, user('Two')])));
  expect(archived()).toEqual([['One', 'Reply 1', 'Two', expect.stringMatching(/^Reply [45]/)]]);
});

it('mirrors any seeded run of new turns, regenerations, edits and trimming, in two windows at once', async () => {
  const { send, archived } = await startGateway();
  const step = fc.record({
    window: fc.nat(1),
    act: fc.constantFrom('say', 'say', 'ok', 'again', 'edit', 'amend'),
    back: fc.nat(2),
    keep: fc.constantFrom(7, 99),
  });
  const chats = [[], []];
  for (const [count, { window, act, back, keep }] of fc.sample(step, { seed: 4, numRuns: 90 }).entries()) {
    const history = chats[window];
    if (act === 'again' && history.length > 2) history.pop();
    else {
      if (act === 'edit' && history.length > 2 * back + 2) history.splice(-2 * back - 2);
      if (act === 'amend' && history.length > 2) history.splice(-1, 1, assistant(`Amended ${count}`));
      history.push(user(act === 'ok' && history.length > 0 ? 'ok' : `Message ${count}`));
    }
    history.push(assistant(await send(history.slice(-keep))));
    expect(archived()).toContainEqual(history.map(({ content }) => content));
  }
  expect(archived()).toHaveLength(2);
});

it('keeps apart two chats that open alike', async () => {
  const { window, archived } = await startGateway();
  const [a, b] = [window(), window()];
  await a.say('hi');
  await b.say('hi');
  for (const round of [1, 2])
    for (const [name, chat] of Object.entries({ a, b })) await chat.say(`${name}${round}`);
  expect(archived()).toEqual([a, b].map(({ history }) => history.map(({ content }) => content)));
});

const [TYPO, MENDED] = ['My sister Ana lives in Lisbno', 'My sister Ana lives in Lisbon'];

it.each([
  [named, 1],
  [named, 2],
  [{ 'x-openwebui-chat-id': '5b1c7a52-0c0e-4f7e-9d55-3a1f0c6f9e01' }, 2],
])('supersedes an edited first message with headers %o, after %i turns', async (headers, turns) => {
  const { window, archived } = await startGateway();
  const [before, after] = [window({ headers }), window({ headers })];
  for (const text of [TYPO, 'Where is that?'].slice(0, turns)) await before.say(text);
  for (const text of [MENDED, 'Is it far?', 'Thanks']) await after.say(text);
  expect(archived()).toEqual([after.history.map(({ content }) => content)]);
});

it('keeps every chat of an app that always sends one window id, and every turn of one that sends no history', async () => {
  const { window, send, archived } = await startGateway();
  for (const opening of [TYPO, 'What shall I cook tonight?', MENDED]) {
    const chat = window({ headers: named });
    for (const text of [opening, 'Go on']) await chat.say(text);
  }
  for (const text of [TYPO, MENDED]) await send([user(text)], { 'x-keepsake-window-id': 'bare' });
  expect(archived().map(({ length }) => length)).toEqual([12, 4]);
});

it('keeps both copies of a forked chat that go on, and what they share once', async () => {
  const { window, archived, conversations } = await startGateway();
  const original = window();
  for (const text of ['One', 'Two', 'Three', 'Four', 'Five']) await original.say(text);
  const copy = window({ history: original.history.slice(0, 8) });
  for (const text of ['Copy 1', 'Copy 2']) await copy.say(text);
  for (const round of [3, 4, 5]) {
    await original.say(`Original ${round}`);
    await copy.say(`Copy ${round}`);
  }
  expect(archived()).toEqual(
    [copy.history, original.history.slice(8)].map((history) => history.map(({ content }) => content)),
  );
  expect(conversations()[1]!.messages.filter(({ timeUnknown }) => timeUnknown)).toEqual([]);
});

it('supersedes an edit that the person tried once and left', async () => {
  const { window, send, archived } = await startGateway();
  const chat = window();
  for (const text of ['One', 'Two', 'Three']) await chat.say(text);
  await send([...chat.history.slice(0, 4), user('Tried')]);
  await chat.say('Four');
  expect(archived()).toEqual([chat.history.map(({ content }) => content)]);
});

it('appends under a window id when the client sends no history', async () => {
  const { send, archived, conversations } = await startGateway();
  for (const text of ['One', 'Two', 'One'])
    await send([user(text)], { 'x-serein-window-id': Buffer.from('窗口').toString('latin1') });
  expect(archived()).toEqual([['One', 'Reply 1', 'Two', 'Reply 2', 'One', 'Reply 3']]);
  expect(conversations()[0]!.head.conversation).toBe('窗口');
});

it('archives a history that it first meets once, with unknown times', async () => {
  const { window, conversations, archived } = await startGateway();
  const chat = window({
    history: [system('Card'), assistant('Greeting of the card'), user('Old'), assistant('Older')],
  });
  await chat.say('New');
  await chat.say('Newer');
  expect(archived()).toEqual([['Old', 'Older', 'New', 'Reply 1', 'Newer', 'Reply 2']]);
  expect(conversations()[0]!.messages.map(({ timeUnknown }) => timeUnknown ?? false)).toEqual([
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});

it.each([[{}], [named]])('continues the imported copy of a chat, with headers %o', async (headers) => {
  const { window, importChat, archived } = await startGateway();
  await importChat('trip', ['I kept the ticket', 'Where is it?', 'In the tin', 'Safe, then']);
  const chat = window({
    headers,
    history: [user('In the tin'), assistant('Safe, then\n'), user('Since the export'), assistant('Yes')],
  });
  await chat.say('Next');
  await chat.say('Last');
  expect(archived()).toEqual([
    [
      'I kept the ticket',
      'Where is it?',
      'In the tin',
      'Safe, then',
      'Since the export',
      'Yes',
      'Next',
      'Reply 1',
      'Last',
      'Reply 2',
    ],
  ]);
});

it('makes no memory of a character card that the assistant echoes', async () => {
  const { window, upstream, call, archived } = await startGateway();
  const card = 'Aria is a lighthouse keeper with silver hair.';
  const chat = window({ history: [system(card)] });
  for (let turn = 0; turn < 30; turn++) {
    upstream.script.push(`${card} (${turn})`);
    await chat.say(`Small talk ${turn}`);
  }
  await window({ history: [system(card)] }).say('Is Aria a lighthouse keeper?');
  expect(upstream.last().raw).not.toContain('keepsake_context');
  expect(archived().flat()).not.toContain(card);
  expect((await call('vault_status', {})).records).toBe(0);
});

it('archives only typed text when the augmented message comes back', async () => {
  const { send, upstream, call, archived } = await startGateway();
  await call('write_scene', { content: 'The spare key is with the baker.', cues: ['spare key'] });
  await send([user('Who has my spare key?')]);
  const [augmented] = upstream.last().body.messages;
  await send([
    augmented,
    assistant('Reply 1'),
    user('<time_reminder>Monday</time_reminder>'),
    user('Thanks'),
  ]);
  expect(upstream.last().body.messages[0]).toEqual(augmented);
  expect(archived()).toEqual([['Who has my spare key?', 'Reply 1', 'Thanks', 'Reply 2']]);
});

it.each([[[TITLE, 'Who has my spare key?']], [['Who has my spare key?', TITLE]]])(
  'gives a title request no memory, in either order',
  async (texts) => {
    const { send, upstream, call, archived } = await startGateway();
    await call('write_scene', { content: 'The spare key is with the baker.', cues: ['spare key'] });
    for (const text of texts) await send([user(text)], named);
    expect(upstream.requests.map(({ raw }) => raw.includes('baker'))).toEqual(
      texts.map((text) => text !== TITLE),
    );
    expect(archived()).toEqual([['Who has my spare key?', expect.any(String)]]);
  },
);

it('neither recalls for nor archives 48 heartbeats', async () => {
  const { window, call, archived } = await startGateway({ settings: { 'gateway.ignore': '[cron]' } });
  const chat = window();
  for (let beat = 0; beat < 48; beat++)
    await chat.say('Read HEARTBEAT.md. If nothing needs attention, reply HEARTBEAT_OK.');
  await chat.say('[cron] tick');
  expect((await call('recall_traces', {})).traces).toEqual([]);
  await chat.say('I am back');
  expect(archived()).toEqual([['I am back', 'Reply 50']]);
});

it('keeps nothing of a private stretch, also after trimming and a restart', async () => {
  const first = await startGateway();
  const before = first.window({ keep: 5 });
  await before.say('Hello there');
  expect(await before.say('/private')).toContain('no longer archived');
  for (const count of [1, 2, 3]) await before.say(`Hushhush ${count}`);
  await first.stop();
  const { window, archived, root, stop } = await startGateway({ root: first.root, upstream: first.upstream });
  const after = window({ history: before.history, keep: 5 });
  for (const text of ['Hushhush 4', '/private off', 'Open again', 'Still open']) await after.say(text);
  expect(archived()).toEqual([['Hello there', 'Reply 1', 'Open again', 'Reply 6', 'Still open', 'Reply 7']]);
  await stop();
  expect(JSON.stringify(everyFile(root))).not.toContain('Hushhush');
});

it('joins a prefill to its reply, and stores attachments by hash under the limit', async () => {
  const { send, conversations } = await startGateway();
  const image = (bytes: number) => ({
    type: 'image_url',
    image_url: { url: `data:image/png;base64,${Buffer.alloc(bytes).toString('base64')}` },
  });
  const text = '## user sent a file: a.txt\n<content>\n```\nbody\n```\n</content>\nLook';
  await send([user([{ type: 'text', text }, image(9), image(11 << 20)]), assistant('Well: ')]);
  expect(conversations()[0]!.messages).toMatchObject([
    {
      text: 'Look',
      attachments: [
        { name: 'a.txt', path: expect.stringMatching(/\.txt$/) },
        { path: expect.stringMatching(/^attachments\/.*\.png$/) },
        { type: 'image/png' },
      ],
    },
    { text: 'Well: Reply 1' },
  ]);
  expect(conversations()[0]!.messages[0]!.attachments![2]!.path).toBeUndefined();
});

it.each([
  ['<worldbook>lore</worldbook>\n你好 <attachment id="1" type="x">battery</attachment>', '你好'],
  ['<proxy_sender name="a"/>Hi', 'Hi'],
  [
    '### Task:\nRespond to the user query using it.\n<context>x</context>\n<user_query>\nWhy?\n</user_query>',
    'Why?',
  ],
  ['[Start a new Chat]', ''],
  [' Fix:\n```xml\n<attachment>a</attachment>\n```\n', ' Fix:\n```xml\n<attachment>a</attachment>\n```\n'],
])('reads %j as typed %j', (sent, typed) => expect(typedIn(sent).text).toBe(typed));

it.each([
  ['### Task:\nSuggest 3-5 relevant follow-up questions', true],
  ['Summarize the conversation into a title in English', true],
  ['Generate a short title for this conversation.', true],
  ['总结给出的会话，将其总结为语言为中文的 10 字内标题', true],
  ['Suggest a title for my novel about a lighthouse', false],
  ['帮我给这篇文章起个标题', false],
  ['My heartbeat was fast today', false],
  ['Heartbeat is my favourite song', false],
  ['心跳好快', false],
])('takes %j for a machine: %s', (text, machine) =>
  expect(isErrand(text) || isHeartbeat(text)).toBe(machine),
);
