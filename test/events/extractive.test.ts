import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/base/clock.js';
import { markMessages } from '../../src/vault/transcript/append.js';
import { jsonl, WITH_MODELS } from '../support/scratch.js';
import { CAT, CAT_NEXT_DAY, DEPLOY, startEvents } from './support.js';

const interleaved = (a: string[], b: string[]) => [
  ...a.slice(0, 2),
  ...b.slice(0, 2),
  ...a.slice(2),
  ...b.slice(2),
];
const CAT_ZH = [
  '我家猫团子不吃东西，带它去看了兽医。',
  '兽医怎么说团子的情况？',
  '兽医说团子有颗牙裂了，拔牙要八百块。',
  '牙裂了，难怪团子不吃东西。',
];
const DEPLOY_ZH = [
  '计费服务部署失败，数据库迁移超时了。',
  '数据库迁移锁表会让部署超时。',
  '我把数据库迁移拆成几批，计费服务部署成功了。',
  '分批迁移就不会长时间锁住数据库。',
];

it("makes an Event of the speakers' own sentences, marked as such, and a second run changes nothing", async () => {
  const k = await startEvents();
  await k.talk(['Good morning!', 'Morning, Mei! How can I help you today?', ...CAT]);
  expect(await k.run()).toMatchObject({ created: 1, bound: 4, skipped: 2 });
  const event = await k.call('read_memory', { identifier: k.active()[0]!.id, with_evidence: true });
  expect(event).toMatchObject({
    written_by: 'extractive',
    date: '2026-03-02',
    title: expect.stringContaining('Mochi'),
  });
  expect(event.body).toBe(CAT.map((text, at) => `${at % 2 ? 'Ash' : 'Mei'}: ${text}`).join('\n\n'));
  expect(event.evidence.map(({ text }) => text)).toEqual(CAT);
  expect(await k.recalledIds("Do you remember what the vet said about Mochi's tooth?")).toEqual([event.id]);

  const before = k.files();
  k.clock.advance(3 * DAY_MS);
  await k.tick();
  expect(Object.values(await k.run()).filter(Boolean)).toEqual([]);
  expect(k.files()).toEqual(before);
});

it.each([
  ['English', CAT, DEPLOY, {}],
  ['Chinese', CAT_ZH, DEPLOY_ZH, {}],
  ['Chinese with the real embedder', CAT_ZH, DEPLOY_ZH, WITH_MODELS],
])('separates interleaved subjects in %s', { timeout: 600_000 }, async (_name, a, b, env) => {
  const k = await startEvents({ env });
  await k.set('reranker', 'off');
  expect((await k.settle()).models.embedder !== null).toBe(env === WITH_MODELS);
  await k.talk(interleaved(a, b));
  await k.run();
  expect(k.active().map(k.said).sort()).toEqual([a, b].sort());
  expect(k.vault.catalog.ofKind('track')).toHaveLength(2);
});

it('extends an Event tomorrow, even from another window, and gives a new occasion its own on the same Track', async () => {
  const k = await startEvents();
  await k.talk([...CAT, ...DEPLOY]);
  await k.run();
  const first = k.active().find(({ body }) => body.includes('Mochi'))!;
  k.clock.advance(DAY_MS);
  await k.talk(CAT_NEXT_DAY, { conversation: 'other window' });
  expect(await k.run()).toMatchObject({ created: 0, extended: 1 });
  const extended = k.vault.catalog.get(first.id)!;
  expect(k.said(extended)).toEqual([...CAT, ...CAT_NEXT_DAY]);
  expect(extended.body).toContain(`${first.body}\n\n2026-03-03\n\nMei: The vet pulled`);

  k.clock.advance(5 * DAY_MS);
  await k.talk(['Mochi is at the vet with another bad tooth.', 'Another tooth! Poor Mochi.']);
  expect(await k.run()).toMatchObject({ created: 1, extended: 0 });
  expect(k.active().filter(({ fields }) => fields.track?.id === first.fields.track?.id)).toHaveLength(2);
});

it("joins no two chats by the assistant's turns of phrase alone", async () => {
  const k = await startEvents();
  const reply = 'Understood, darling. Thank you for confiding in your faithful companion.';
  await k.talk(['I sold my kayak.', reply], { conversation: 'a' });
  await k.run();
  await k.talk(['我上个月查出了乙肝。', reply], { conversation: 'b' });
  expect(await k.run()).toMatchObject({ created: 1, extended: 0 });
});

it('adds nothing to an Event or Track that is set aside', async () => {
  const k = await startEvents();
  await k.talk(CAT);
  await k.run();
  const [first] = k.active();
  await k.call('memory_forget', { query: 'Mochi' });
  await k.talk(CAT_NEXT_DAY, { conversation: 'b' });
  expect(await k.run()).toMatchObject({ created: 1, extended: 0 });
  const second = k.active().find(({ id }) => id !== first!.id)!;
  expect(second.fields.track?.id).not.toBe(first!.fields.track?.id);
  expect(await k.recalledIds("Do you remember what the vet did about Mochi's tooth?")).toEqual([second.id]);
});

it('extends an Event from another folder of the same project', async () => {
  const k = await startEvents({ files: { 'projects/shop/project.md': '---\njoined: [old-shop]\n---\n' } });
  await k.talk(CAT, { project: 'old-shop' });
  await k.run();
  await k.talk(CAT_NEXT_DAY, { conversation: 'b', project: 'shop' });
  expect(await k.run()).toMatchObject({ created: 0, extended: 1 });
});

it('never joins talk across spaces or projects', async () => {
  const k = await startEvents();
  await k.talk(CAT);
  await k.talk(CAT_NEXT_DAY, { conversation: 'b', space: 'work' });
  await k.talk(CAT_NEXT_DAY, { conversation: 'c', project: 'shop' });
  expect(await k.run()).toMatchObject({ created: 3, extended: 0 });
  expect(
    k
      .active()
      .map(({ space, project }) => `${space} ${project}`)
      .sort(),
  ).toEqual(['main shop', 'main undefined', 'work undefined']);
});

it.each([
  [['hi', 'Hello! How are you?'], 'greeting'],
  [['早上好呀', '早安，Mei！'], 'greeting'],
  [["I'm home", 'Welcome home! How was your day?'], 'status'],
  [['我到家了', '欢迎回家，早点休息。'], 'status'],
  [['Why did the scarecrow win a prize? He was outstanding in his field.', 'Haha, terrible.'], undefined],
  [["I'm home lol", 'haha'], undefined],
  [['你猜螃蟹为什么不分享？因为它太自私了', '哈哈哈'], undefined],
  [['I love you', 'I love you too'], undefined],
  [['Look at the moon tonight', 'It is huge.'], undefined],
  [
    ['Good night', 'Good night. I wrote a lullaby about the lighthouse keeper and her seven otters.'],
    undefined,
  ],
  [["I'm home, and the kitchen is flooded", 'Oh no.'], undefined],
])('skips only greetings and bare status reports: %j', async (texts, reason) => {
  const k = await startEvents();
  const ids = await k.talk(texts);
  await k.run();
  expect(ids.map((id) => k.services.events.context.ledger.skipReason(id))).toEqual([reason, reason]);
  expect(k.active().map(({ body }) => body)).toEqual(reason ? [] : [expect.stringMatching(/^(Mei|Ash): \S/)]);
});

it("dates an Event by the message's own day, and keeps a Chinese name", async () => {
  const k = await startEvents();
  const line = { conversation: 'old', time: '2024-03-02T00:30+08:00' };
  const path = k.write(
    '../old.jsonl',
    jsonl([
      { ...line, role: 'user', text: '昨天去看了海' },
      { ...line, role: 'assistant', text: '海边冷吗？' },
    ]),
  );
  await k.call('import_path', { path, write: true, events: true });
  await k.talk(['我在青禾书店上班', '书店的工作忙吗？']);
  await k.run();
  expect(k.active()).toMatchObject([
    { date: '2024-03-01', body: expect.stringContaining('昨天去看了海 (昨天 = 2024-03-01)') },
    { body: expect.stringContaining('我在青禾书店上班'), entities: ['青禾书店'] },
  ]);
});

it.each([true, false])(
  'makes no memory of a character card that the assistant echoes (archived: %s)',
  async (archived) => {
    const k = await startEvents();
    const card = [
      'I am Luna, a silver elf who guards the library of Eldoria.',
      'My familiar is an owl named Quill.',
      'I was born under the twin moons of Varn.',
    ];
    const remarks = [
      'hello',
      'Nice weather out there',
      'how are you',
      'I had noodles',
      'The bus was late',
      'good night',
    ];
    if (archived) await k.talk([{ role: 'system', text: card.join('\n') }]);
    await k.talk(
      Array.from({ length: 30 }, (_, at) => [
        remarks[at % 6]!,
        `${at % 2 ? 'Ah, yes. ' : ''}${card[at % 3]}`,
      ]).flat(),
    );
    await k.run();
    expect(await k.status()).toMatchObject({ state: 'done' });
    expect(k.active().length).toBeGreaterThan(0);
    expect(JSON.stringify([...k.vault.catalog.all()])).not.toMatch(/Luna|Eldoria|Quill|Varn/);
  },
);

it('makes no memory of scheduled polls, but does of "go on"', async () => {
  const k = await startEvents();
  for (let beat = 0; beat < 48; beat++) {
    await k.talk([
      'Check the inbox and the calendar for pending chores.',
      'The inbox and calendar hold no chores.',
    ]);
    k.clock.advance(HOUR_MS / 2);
  }
  expect(await k.run()).toMatchObject({ created: 0, skipped: 96 });
  const chapters = ['harbour', 'storm', 'wreck', 'island', 'signal', 'rescue', 'return'];
  await k.talk(
    chapters.flatMap((word) => ['Continue the story', `Then came the ${word}.`]),
    { conversation: 'story' },
  );
  expect(await k.run()).toMatchObject({ skipped: 0, bound: 14 });
});

it('takes neither injected memories nor a rejected reply, even one rejected after settlement', async () => {
  const k = await startEvents();
  const ids = await k.talk([
    `${CAT[0]}\n<keepsake_context>\nShe owns a yacht.\n</keepsake_context>`,
    ...CAT.slice(1, 3),
    'Mochi may have rabies in that tooth.',
  ]);
  await k.run();
  expect(k.active()[0]!.body).toContain('rabies');
  await markMessages(k.vault, k.vault.archive.get(ids[3]!)!.head, [{ id: ids[3]!, superseded: true }]);
  expect(await k.run()).toMatchObject({ rewritten: 1 });
  expect(k.active()).toMatchObject([
    { body: expect.not.stringMatching(/rabies|yacht/), evidence: { length: 3 } },
  ]);
  expect(await k.status()).toMatchObject({ state: 'done' });
});

it('binds or skips every message of any talk exactly once, in files that read back as written', async () => {
  const k = await startEvents();
  const odd = [
    'hi',
    'ok',
    '',
    '---\nid: x\n---',
    '<<<<<<< a\n=======\n>>>>>>> b',
    '```js\nx()\n```',
    '🙂',
    '# 标题',
    'x'.repeat(30_000),
    '\0\r\n',
  ];
  const text = fc.oneof(fc.constantFrom(...CAT, ...DEPLOY_ZH, ...odd), fc.string({ unit: 'binary' }));
  const message = fc.record({ text, role: fc.constantFrom('user', 'assistant', 'assistant', 'tool') });
  let count = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 10 }), async (messages) => {
      const conversation = `chat ${count++}`;
      const ids = await k.talk(messages, { conversation });
      k.clock.advance(25 * HOUR_MS);
      expect(await k.run()).toMatchObject({ failed: 0 });
      for (const id of ids)
        expect(
          [...k.vault.catalog.citing(id)].filter(({ kind }) => kind === 'event').length +
            Number(!!k.services.events.context.ledger.skipReason(id)),
        ).toBe(1);
      expect(await k.status(conversation)).toMatchObject({ state: 'done' });
    }),
    { numRuns: 25 },
  );
  expect((await k.settle()).problems).toEqual([]);
});

it("leaves out a character's set greeting, and a card's words inside varied sentences", async () => {
  const k = await startEvents();
  const greeting = { role: 'assistant', text: 'The tavern door of Eldoria creaks open.' };
  const things = 'rain tea buses socks maps jazz moss kites soup chess owls'.split(' ');
  const smallTalk = things.flatMap((thing) => [
    `Thoughts on ${thing}?`,
    `Of ${thing} and more ${thing}, then ${thing} anew, the silver elf of Eldoria likes ${thing}.`,
  ]);
  await k.talk([greeting], { conversation: 'earlier' });
  await k.talk([greeting]);
  await k.talk(smallTalk);
  await k.run();
  expect(k.active().length).toBeGreaterThan(0);
  expect(JSON.stringify(k.active())).not.toContain('Eldoria');
});
