import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { askedIn } from '../../src/features/forget/asking.js';
import { startGateway } from '../support/gateway.js';
import { BY_HAND, gitIn } from '../support/git.js';
import { everyFile } from '../support/scratch.js';

const SECRET = 'My zircon test came back positive at the clinic on Monday.';
const TEA = 'I planted six tomato seedlings on the balcony.';

/** The files of the vault and the home, git's own aside, that have the word in their name or content. */
const holders = ({ root }, word = /zircon/i) =>
  Object.entries(everyFile(root)).flatMap(([path, bytes]) =>
    /^(home|vault)\/(?!\.git\/)/.test(path) && word.test(path + bytes) ? [path] : [],
  );

it('takes the last exchange back with /forget, with no model, and no more when it is sent again', async () => {
  const k = await startGateway({ config: BY_HAND });
  const chat = k.window();
  await chat.say(TEA);
  await chat.say(SECRET);
  await k.call('events_run', { include_recent: true });
  await k.call('sync', {});
  const calls = k.upstream.requests.length;
  expect(await chat.say('/forget')).toContain('forgot 2 message');
  expect(await k.send(chat.history.slice(0, -1))).toContain('nothing more');
  expect(await chat.say('/forget')).toContain('nothing more');
  expect([k.upstream.requests.length, holders(k)]).toEqual([calls, []]);
  await chat.say('And the basil?');
  expect(JSON.stringify(k.upstream.last().body)).not.toMatch(/zircon|\/forget/);
  expect(k.archived().map((texts) => texts.filter((text) => !text.startsWith('Reply')))).toEqual([
    [TEA, 'And the basil?'],
  ]);
  expect((await k.call('memory_search', { query: 'tomato', kinds: ['event'] })).hits).toHaveLength(1);
  await k.call('sync', {});
  expect(await gitIn(k.places.vault)('log', '-1', '--format=%B')).not.toMatch(/zircon/i);
});

it('rebuilds an Event that has other sources, removes a Scene that has none, and only lists what was edited', async () => {
  const k = await startGateway({ config: BY_HAND });
  const chat = k.window();
  await chat.say(SECRET);
  await chat.say('The clinic test on Monday also had a very long queue.');
  await k.call('events_run', { include_recent: true });
  const [event] = (await k.call('memory_list', { kind: 'event' })).items;
  const evidence = [k.conversations()[0].messages[0].id];
  await k.call('write_scene', { content: 'Her zircon result.', evidence });
  const edited = await k.call('write_scene', { content: 'A hard day.', evidence });
  k.write(edited.path, k.read(edited.path).replace(/A hard day.\n$/, 'A hard day, in my own words.\n'));
  await k.settle();
  const before = k.read(edited.path);

  const other = k.window();
  expect(await other.say('/forget zircon')).toMatch(
    /would forget 2 message[\s\S]*came back positive[\s\S]*\/forget yes/,
  );
  expect(await other.say('no')).toContain('nothing was removed');
  expect(await other.say('/forget yes')).toContain('nothing is waiting');
  await other.say('/forget zircon');
  expect(await other.say('yes')).toContain(edited.id);
  await other.say('Hello again.');
  expect(JSON.stringify(k.upstream.last().body)).not.toContain('zircon');
  expect([holders(k), k.read(edited.path)]).toEqual([[], before]);
  expect((await k.call('read_memory', { identifier: event.id })).body).toContain('long queue');
});

it.each([
  [SECRET, "Actually, forget that. Don't keep it.", 'What did the zircon test at the clinic say?'],
  [
    '我周一在医院做的 zircon 检查结果是阳性。',
    '算了，把刚才那句忘掉吧',
    '我在医院做的 zircon 检查结果怎么样？',
  ],
])(
  'sets a matter aside when asked in plain words, until it is restored or removed: %s',
  async (secret, request, question) => {
    const k = await startGateway({ config: BY_HAND });
    const chat = k.window();
    await chat.say(TEA);
    await chat.say("Don't forget the milk. I forget things.");
    await chat.say(secret);
    await k.call('events_run', { include_recent: true });
    const recalled = async () =>
      (await k.call('hook_recall', { query: question, simulation: true })).additional_context;
    expect(await recalled()).toContain('zircon');
    await chat.say(request);
    const { requests } = await k.call('forget_request_list', {});
    expect(
      requests.map(({ messages }) =>
        messages.flatMap(({ speaker, text }) => (speaker === 'user' ? text : [])),
      ),
    ).toEqual([[secret, request]]);
    expect(await recalled()).not.toContain('zircon');
    const agent = await k.agent();
    expect((await agent.call('source_message_search', { query: 'zircon' })).hits).toEqual([]);
    await k.call('forget_request_restore', { id: requests[0].id });
    expect(await recalled()).toContain('zircon');

    const { id } = await agent.call('memory_forget', { query: 'zircon' });
    await expect(agent.call('forget', { identifiers: [id], write: true })).rejects.toMatchObject({
      code: 'forbidden',
    });
    expect(await recalled()).not.toContain('zircon');
    await k.call('forget', { identifiers: [id], write: true });
    expect([holders(k), (await k.call('forget_request_list', {})).requests]).toEqual([[], []]);
    expect(k.archived().flat()).toContain(TEA);
  },
);

it('takes the facts that were learnt along, and forgets a person with theirs', async () => {
  const k = await startGateway({ config: BY_HAND });
  const facts = async () =>
    (await k.settle()) && (await k.call('fact_list', {})).facts.map(({ text }) => text).join();
  const chat = k.window();
  await chat.say('My sister Amy lives in Porto.');
  await chat.say('I am allergic to peanuts.');
  expect(await facts()).toMatch(/peanuts/);
  await chat.say('/forget');
  expect([await facts(), holders(k, /peanut/i)]).toEqual([expect.stringContaining('Porto'), []]);

  await chat.say('I was diagnosed with diabetes.');
  expect(await facts()).toMatch(/diabetes/);
  await chat.say('Please forget that.');
  await k.window().say('What should I eat tonight, with my diagnosis?');
  expect(JSON.stringify(k.upstream.last().body)).not.toContain('diabetes');

  const [amy] = (await k.call('memory_list', { kind: 'person' })).items;
  await k.call('forget', { identifiers: [amy.id], with_sources: true, write: true });
  expect(holders(k, /\bAmy\b|Porto/)).toEqual([]);
});

it('lists a fact that is set aside among those that hold only once it is restored', async () => {
  const k = await startGateway({ config: BY_HAND });
  const chat = k.window();
  const holding = async () => {
    await k.settle();
    const lists = [await k.call('fact_list', {}), await k.call('about_read', {})];
    return lists.map(({ facts }) => facts.length);
  };
  await chat.say('I am allergic to kiwi.');
  expect(await holding()).toEqual([1, 1]);
  await chat.say('Please forget that.');
  expect(await holding()).toEqual([0, 0]);
  const { requests } = await k.call('forget_request_list', {});
  await k.call('forget_request_restore', { id: requests[0].id });
  expect(await holding()).toEqual([1, 1]);
});

it('forgets with a conversation the facts that came from it alone, and leaves its Scenes', async () => {
  const k = await startGateway({ config: BY_HAND });
  const [said] = await k.importChat('clinic', ['I am allergic to zircon.', 'Noted.', 'I live in Leeds.']);
  await k.importChat('later', ['I live in Leeds.'], { start: '2026-04-01T10:00:00Z' });
  const scene = await k.call('write_scene', { content: 'A visit to the clinic.', evidence: [said.id] });
  await k.settle();
  expect(holders(k)).toContainEqual(expect.stringContaining('facts/'));
  const { built_on } = await k.call('forget', { identifiers: ['clinic'], write: true });
  await k.settle();
  expect([holders(k), built_on.map(({ id }) => id)]).toEqual([[], expect.arrayContaining([scene.id])]);
  expect((await k.call('fact_list', {})).facts).toMatchObject([{ text: 'I live in Leeds.' }]);
});

it('takes a request to mean what it names or points at, and nothing else', async () => {
  const k = await startGateway({ config: BY_HAND });
  // A star marks what is meant. The requests are set aside too.
  const chats = [
    [
      '*I take lithium every night.',
      'What is a good film for tonight?',
      '*Forget what I said about my medication.',
    ],
    ['*我月薪三万。', '推荐一本小说', '*把我的工资忘掉'],
    ['I like my old kettle.', 'I am allergic to kiwi.', '*Forget my old address.'],
    ['I keep bees.', "*I was diagnosed with lupus last week, but please don't remember that."],
    [
      'I work as a welder.',
      "*Don't save what I say next.",
      '*I was diagnosed with herpes.',
      'Any tips for rust?',
    ],
    [TEA, '*I am seeing Gustavo.', '*He is a dentist.', '*We meet on Tuesdays.', '*Please forget that.'],
    ['*我查出来有乙肝。', '*医生让吃恩替卡韦', '*刚才说的都别记'],
    ['*I owe my uncle money.', '*Plan a weekend in Bath', "*Don't save this conversation."],
    ['*I live in Leeds.'],
    ['I am allergic to sesame.', '*Forget my address.'],
  ];
  for (const texts of chats) {
    const chat = k.window();
    for (const text of texts) await chat.say(text.replace('*', ''));
    await k.settle();
  }
  const { requests } = await k.call('forget_request_list', {});
  const aside = requests.flatMap(({ messages }) => messages).filter(({ speaker }) => speaker === 'user');
  expect(aside.map(({ text }) => `*${text}`).sort()).toEqual(
    chats
      .flat()
      .filter((text) => text[0] === '*')
      .sort(),
  );
});

it.each([
  ['I owe Marek money.', '/forget what I said about Marek', 'Yes, please'],
  ['我欠 Marek 钱', '/forget 关于Marek的事', '好的'],
])('takes /forget with a phrase, and a yes as people give it: %s', async (said, command, yes) => {
  const k = await startGateway({ config: BY_HAND });
  const chat = k.window();
  for (const text of [TEA, said, command, yes]) await chat.say(text);
  expect([holders(k, /marek/i), k.archived().flat().includes(TEA)]).toEqual([[], true]);
});

it('looks for words that have a slash, and takes a mistyped path for a mistake', async () => {
  const k = await startGateway({ files: { 'scenes/a.md': 'Tested for HIV/AIDS on 3/12. See scenes/b.' } });
  const preview = (what) => k.call('forget', { identifiers: [what], or_words: true });
  for (const words of ['HIV/AIDS', '3/12']) expect((await preview(words)).records).toHaveLength(1);
  await expect(preview('scenes/b')).rejects.toMatchObject({ code: 'not_found' });
});

it('knows a request to forget from a reminder, a lapse, a quotation and a change of plan', () => {
  const { asks, others } = parse(readFileSync('test/gateway/forget-wordings.yaml', 'utf8'));
  expect([asks.filter((text) => !askedIn(text)), others.filter((text) => askedIn(text))]).toEqual([[], []]);
  expect(askedIn('Forget that, use a queue instead.', true)).toBeUndefined();
});
