import { expect, it } from 'vitest';
import { inflected, mistyped } from '../../src/search/spelling.js';
import { fold } from '../../src/search/tokenizer.js';
import { startKeepsake } from '../support/keepsake.js';
import { sceneFiles } from '../support/scratch.js';

const vaultOf = (texts: Record<string, string>) => startKeepsake({ files: sceneFiles(texts) });

it('brings a memory whatever the grammar, capitals or slips of the message', async () => {
  const keepsake = await vaultOf({
    marta: 'Marta works at the city archive.',
    key: 'The spare key is with the baker.',
    钥匙: '备用钥匙放在楼下面包店。',
    port: 'The staging database listens on port 5544.',
  });
  for (const [query, id] of [
    ['Where does Marta work?', 'marta'],
    ['where does marta work?', 'marta'],
    ['WHERE DOES MARTA WORK', 'marta'],
    ['Find my spare key', 'key'],
    ['find my sapre key', 'key'],
    ['帮我找备用钥匙', '钥匙'],
    ['Write a connection string for the staging database', 'port'],
    ['conect to the stagign databse', 'port'],
  ])
    expect(await keepsake.recalledIds(query), query).toEqual([id]);
});

it('finds a word in another form or script, and brings its card', async () => {
  const memories = {
    simplified: ['护照放在书房的抽屉里。', '護照', '我的護照放在哪裡？'],
    traditional: ['我的腳踏車停在圖書館後面。', '图书馆', '我的脚踏车停在哪里？'],
    korean: ['여분 열쇠는 빵집 주인에게 맡겼다.', '열쇠를', '내 여분 열쇠가 어디에 있어?'],
    russian: ['Запасные ключи лежат у соседки.', 'ключом', 'Где мой запасной ключ?'],
    arabic: ['تركت المفتاح الاحتياطي عند الجار.', 'مفتاحي', 'أين مفتاحي الاحتياطي؟'],
    german: ['Die Ersatzschlüssel liegen beim Nachbarn.', 'Ersatzschlüsseln', 'Wo ist mein Ersatzschlüssel?'],
    turkish: ['Yedek anahtarı komşuya bıraktım.', 'anahtarlar', 'Yedek anahtarım nerede?'],
    finnish: ['Passi on makuuhuoneen laatikossa.', 'laatikosta', 'Missä minun passini on?'],
  };
  const keepsake = await vaultOf(
    Object.fromEntries(Object.entries(memories).map(([id, [text]]) => [id, text])),
  );
  for (const [id, [, word, question]] of Object.entries(memories)) {
    expect.soft((await keepsake.searchIds(word))[0], word).toBe(id);
    expect.soft(await keepsake.recalledIds(question), question).toEqual([id]);
  }
  for (const query of ['Какая столица Франции?', '오늘 날씨 어때?', 'ما هي عاصمة فرنسا؟', 'Wie spät ist es?'])
    expect.soft(await keepsake.recalledIds(query), query).toEqual([]);
});

it('folds Traditional characters to Simplified ones, and leaves those alone', () => {
  expect(fold('妳為什麼睡不著')).toBe('你为什么睡不着');
  expect(fold('你为什么睡不着')).toBe('你为什么睡不着');
});

it.each([
  ['sapr', 'spare', false],
  ['adress', 'address', true],
  ['recieve', 'receive', true],
  ['anahtarim', 'anahtar', true],
  ['cat', 'car', false],
  ['marta', 'marathon', false],
])('takes %s for %s: %s', (a, b, alike) => {
  expect(mistyped(a, b) || inflected(a, b)).toBe(alike);
});

it('answers a follow-up from its own subject, and never from another', async () => {
  const keepsake = await vaultOf({
    visa: 'For the embassy I need to bring two photos.',
    camp: 'The campsite at Loch Morlich has no shop, so we carry all our food.',
  });
  const after = (content: string) =>
    keepsake.recalledIds('What do I need to bring?', {
      recent_messages: [
        { role: 'user', content },
        { role: 'assistant', content: 'That sounds fun.' },
      ],
    });
  expect(await after('We leave for the Loch Morlich campsite on Friday.')).toEqual(['camp']);
  expect(await after('I am going to a potluck.')).toEqual([]);
});

it('finds nothing, and not the nearest stranger, for what is absent', async () => {
  const keepsake = await vaultOf({ phone: "The plumber's number is on the fridge.", tea: '我平时喝绿茶。' });
  for (const query of ['my passport number', '茶几的尺寸'])
    expect(await keepsake.searchIds(query), query).toEqual([]);
  for (const query of ['number', 'plumber contact details'])
    expect(await keepsake.searchIds(query), query).toEqual(['phone']);
});

it('finds what is related to a stretch of talk, though it holds few of the words', async () => {
  const keepsake = await vaultOf({ lake: 'We hired a canoe at the lake.', tax: 'The tax return is filed.' });
  const talk =
    'Guess what my neighbour bought at the auction? A battered canoe, green paint, two paddles, and a trailer. ' +
    'Is the wood sound? Mostly, but the varnish peels and the seats wobble.';
  expect(await keepsake.searchIds(talk)).toEqual(['lake']);
});

it("puts the person's words before their echo, and a note before the neighbours of a better one", async () => {
  const keepsake = await startKeepsake();
  const notes = [
    'descale kettle',
    'dentist on Tuesday',
    'lent Raj my ladder',
    'boiler service due',
    'buy stamps',
  ];
  await keepsake.importChat(
    'notes',
    notes.flatMap((note) => [note, `Noted: ${note}.`]),
  );
  await keepsake.importChat('later', [
    'Bea borrowed a ladder too, the short wooden one from our shed.',
    'Okay.',
  ]);
  const { hits } = await keepsake.call('source_message_search', { query: 'Who have I lent a ladder to?' });
  const own = hits.filter(({ role }) => role === 'user').map(({ text }) => text);
  expect(hits[0].text).toBe('lent Raj my ladder');
  expect(own[1]).toContain('Bea');
});

it("puts the person's words first in a search for bare words, however often the reply repeats them", async () => {
  const keepsake = await startKeepsake();
  const said = ['I took up sea kayaking last spring', 'Sea kayaking! Sea kayaking is the best kayaking.'];
  await keepsake.importChat('hobby', said);
  const { hits } = await keepsake.call('source_message_search', { query: 'sea kayaking' });
  expect(hits.map(({ text }) => text)).toEqual(said);
});

it.each([
  ['who is my cousin', 'Went climbing with Dario', "he's my cousin by the way", 'Dario'],
  ['我表姐是谁', '周末和许诺去看展了', '她是我表姐', '许诺'],
])('says in an excerpt whom a pronoun stands for: %s', async (query, naming, telling, name) => {
  const keepsake = await startKeepsake();
  await keepsake.importChat('chat', [naming, '…', telling, '…']);
  const { cards } = await keepsake.call('hook_recall', { query });
  expect(cards.map(({ text }) => text)).toEqual([expect.stringMatching(`${name}[^]*${telling}`)]);
});

it('takes no name for a form of an English word', async () => {
  const keepsake = await vaultOf({ boat: 'The boat is called Petrel.' });
  expect(await keepsake.searchIds('Callum')).toEqual([]);
});

it('reads shorthand as the words that it stands for', async () => {
  const keepsake = await vaultOf({
    game: 'lets say im a smuggler and ur the innkeeper',
    rent: 'Rent is 900.',
  });
  const recent_messages = [
    { role: 'user', content: 'im off to a potluck' },
    { role: 'assistant', content: 'Fun!' },
  ];
  expect(await keepsake.recalledIds('what do i need to bring', { recent_messages })).toEqual([]);
  expect(await keepsake.recalledIds('whats my rent pls')).toEqual(['rent']);
});

it('brings a card for an everyday question in a language that has no wording here', async () => {
  const keepsake = await vaultOf({
    korean: '제 여권은 침실 서랍에 있습니다.',
    russian: 'Моя сестра работает врачом в Казани.',
    spanish: 'Ayer, antes de salir corriendo hacia la oficina, guardé el pasaporte en el cajón azul.',
    arabic: 'أخي يعمل مهندسا في دبي.',
  });
  for (const [query, id] of [
    ['여권 어디에 뒀지?', 'korean'],
    ['кем работает моя сестра?', 'russian'],
    ['¿dónde dejé mi pasaporte?', 'spanish'],
    ['أين يعمل أخي؟', 'arabic'],
  ])
    expect.soft(await keepsake.recalledIds(query), query).toEqual([id]);
  for (const query of ['¿Cuál es la capital de Perú?', 'Wie hoch ist die Zugspitze?', 'Ile żyje kot domowy?'])
    expect.soft(await keepsake.recalledIds(query), query).toEqual([]);
});

it.each([
  [
    'who has the better job, ilse or tom',
    'Ilse says her job is tiring, day',
    'Tom started at the patent office',
  ],
  ['what pets do tom and ilse keep', 'Ilse keeps pets, and fed them on day', 'Tom adopted a beagle'],
  ['小周和阿美都养了什么宠物', '小周养的宠物又生病了，第', '阿美家有两只鹦鹉'],
])('finds both of two people, though the vault is full of one: %s', async (query, much, little) => {
  const keepsake = await startKeepsake();
  const said = [little, ...Array.from({ length: 14 }, (_, day) => `${much} ${day}`)];
  for (const [at, text] of said.entries()) await keepsake.importChat(`chat${at}`, [text]);
  const { hits } = await keepsake.call('source_message_search', { query, limit: 10 });
  expect(hits.map(({ text }) => text)).toContain(little);
  const { cards } = await keepsake.call('hook_recall', { query });
  expect(cards.map(({ text }) => text.includes(little)).sort()).toEqual([false, true]);
});

it('neither finds nor quotes the reasoning in an imported reply', async () => {
  const keepsake = await startKeepsake();
  await keepsake.importChat('glue', ['What glue mends my teapot?', 'They want zebrafish.</think>Use epoxy.']);
  expect((await keepsake.call('source_message_search', { query: 'zebrafish' })).hits).toEqual([]);
  const told = async () =>
    (await keepsake.call('hook_recall', { query: 'my teapot glue' })).additional_context;
  expect(await told()).toMatch(/: Use epoxy/);
  await keepsake.call('events_run', { include_recent: true });
  expect(await told()).toMatch(/: Use epoxy/);
});
