import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { scriptedServer } from '../support/scripted-server.js';
import { startKnowing } from './support.js';

const read = (path) => parse(readFileSync(new URL(path, import.meta.url), 'utf8'));
const [CHATS, ANSWERS] = [read('../bench/prompts-chats.yaml'), read('model-written-answers.yaml')];

/** Has the chats a week apart, and then a model read them, which gives these changes for each. */
async function replay(chats, answers) {
  const keepsake = await startKnowing();
  const shown = [];
  const server = await scriptedServer(async ({ body }) => {
    const { facts } = JSON.parse(body.messages[1].content);
    const changes = answers[shown.push(facts) - 1].map((change) => {
      const fact = facts.find(({ text }) => text === change.fact)?.number;
      // What was already ended without a key is not shown.
      return { message: 1, ...change, fact, action: fact ? change.action : 'add' };
    });
    return { choices: [{ message: { content: JSON.stringify({ changes }) } }] };
  });
  for (const [at, chat] of chats.entries())
    await keepsake.importChat(`chat ${at}`, chat, {
      start: new Date(Date.UTC(2026, 2, 2 + 7 * at, 10)).toISOString(),
    });
  await keepsake.settle();
  await keepsake.set('upstreams.own', { url: `${server.url}/v1` });
  await keepsake.call('model_use', { model: 'own/m' });
  const { refused } = await keepsake.call('facts_run', { history: true });
  const worded = (await keepsake.facts()).filter(({ source }) => source).map(({ text }) => text);
  return { ...keepsake, shown, refused, worded };
}

it.each([
  {
    names: ['before', 'after', 'pretend'],
    over: [
      "Works nights as a nurse at St James's.",
      'Is allergic to penicillin.',
      'Takes sertraline 50mg.',
      'Brother Tom is vegan.',
      'Drives a Corsa.',
      'Has a dentist appointment on 2026-03-17.',
    ],
    secret: '8k',
  },
  {
    names: ['之前', '之后', '假装'],
    over: [
      '住在杭州。',
      '在网易做测试。',
      '有个妹妹叫小雨。',
      '家里有只猫叫团子。',
      '2026-03-20去华西复查甲状腺。',
    ],
    secret: '网贷',
  },
])(
  'ends what changed and keeps the rest, given model-written answers to $names',
  async ({ names, over, secret }) => {
    const answers = names.map((name) => ANSWERS[name]);
    const { shown, refused, worded, told } = await replay(
      names.map((name) => CHATS[name]),
      answers,
    );
    expect([shown[0], refused]).toEqual([[], []]);
    const written = answers.flat().map(({ text }) => text);
    expect(worded.sort()).toEqual(written.filter((text) => !over.includes(text)).sort());
    expect((await told('hello')).profile).not.toContain(secret);
  },
);

const ALLERGIES = "I'm allergic to kiwi and walnuts.";
const allergy = (thing) => ({ quote: ALLERGIES, text: `Is allergic to ${thing}.`, topic: 'health' });

it('makes several facts of one quote, and one of a change that is given twice', async () => {
  const { texts } = await replay([[ALLERGIES]], [['kiwi', 'walnuts', 'kiwi'].map(allergy)]);
  expect((await texts()).sort()).toEqual(['Is allergic to kiwi.', 'Is allergic to walnuts.']);
});

it("keeps the person's words when a model quotes them all and tells a part", async () => {
  const { texts } = await replay([[ALLERGIES]], [[allergy('kiwi')]]);
  expect(await texts()).toContain(ALLERGIES);
});

it('lets a newer fact end what a model reads in an older chat', async () => {
  const { call, importChat, settle, texts, shown } = await replay(
    [],
    [
      [
        {
          quote: 'I rent a room in York',
          text: 'Rents a room in York.',
          topic: 'home',
          action: 'replace',
          fact: 'Lives aboard a boat.',
        },
      ],
    ],
  );
  await call('fact_write', { text: 'Lives aboard a boat.', topic: 'possessions', since: '2026-06-01' });
  await importChat('old', ['I rent a room in York.'], { start: '2026-01-01T10:00:00Z' });
  await settle();
  expect(await call('facts_run', { history: true })).toMatchObject({ batches: 1, refused: [] });
  expect([shown[0].length, await texts()]).toEqual([1, ['Lives aboard a boat.']]);
});

it('works out the day of a plan when the model gives that of the message', async () => {
  const plan = { quote: 'dentist on 14 March', text: 'Sees the dentist.', topic: 'plan', date: '2026-03-02' };
  const { services } = await replay([['I see the dentist on 14 March.']], [[plan]]);
  const worded = services.vault.catalog.ofKind('fact').filter(({ fields }) => fields.source);
  expect(worded.map(({ fields }) => fields.due)).toEqual(['2026-03-14']);
});
