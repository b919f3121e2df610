import { expect, it } from 'vitest';
import { HOUR_MS } from '../../src/base/clock.js';
import { repository } from '../support/repository.js';
import { startKnowing, TODAY } from './support.js';

const LIFE = [
  ['I live in Leeds.', 'home'],
  ['I work as a backend developer at Acme.', 'work'],
  ["I'm allergic to peanuts.", 'health'],
  ['Never use bullet points.', 'style'],
  ["I can't stand horror films.", 'taste'],
  ['I only stay in small family-run hotels.', 'taste'],
  ['I have 9,000 pounds of credit card debt.', 'money'],
];

async function withLife(options = {}) {
  const keepsake = await startKnowing(options);
  for (const [text, topic] of LIFE) await keepsake.call('fact_write', { text, topic });
  return keepsake;
}

it('always gives the profile, and other facts only to a message that they bear on', async () => {
  const { told, call } = await withLife();
  const film = await told('pick a movie for tonight');
  for (const text of [TODAY, 'Leeds', 'Acme', 'peanuts', 'bullet points'])
    expect(film.profile).toContain(text);
  expect(film.profile).toBe((await call('profile_read', {})).text);
  expect(film.turn).toContain('horror');
  expect(film.all).not.toContain('debt');
  expect((await told('good morning')).turn).toBe('');
  const hook = await call('hook_recall', { query: 'pick a movie for tonight' });
  expect(hook).toMatchObject({
    cards: [],
    recalled_ids: [],
    facts: expect.arrayContaining([expect.objectContaining({ text: "I can't stand horror films." })]),
  });
  expect(hook.additional_context).toContain('horror');
  expect(
    (await call('hook_recall', { query: 'pick a movie for tonight', max_context_chars: 200 }))
      .additional_context.length,
  ).toBeLessThanOrEqual(200);
});

it('keeps what a window was sent while it is in use, and renews its profile after a rest', async () => {
  const { window, upstream, call, clock } = await withLife();
  const chat = window();
  await chat.say('pick a movie for tonight');
  const first = upstream.last().body.messages;
  await call('fact_write', { text: "I'm allergic to sesame.", topic: 'health' });
  await chat.say('and a film for Sunday?');
  expect(upstream.last().body.messages.slice(0, first.length)).toEqual(first);
  expect(upstream.last().body.messages.at(-1).content).not.toContain('horror');
  clock.advance(24 * HOUR_MS);
  await chat.say('hello again');
  expect(upstream.last().body.messages[0].content).toMatch(/2026-12-21[\s\S]*sesame/);
  expect(await chat.say('/about')).toContain('Leeds');
});

it('keeps the profile within its size, with every allergy and the pinned facts in it', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 300 }, (_, at) => [
      `facts/${at}.md`,
      `---\ntopic: ${['home', 'work', 'style', 'diet'][at % 4]}\nsince: 2026-06-01\n---\nA rather ordinary statement, number ${at}.`,
    ]),
  );
  files['facts/old.md'] = '---\nsince: 2001-01-01\n---\nAllergic to penicillin.';
  files['facts/pin.md'] = '---\nsince: 2001-01-01\npinned: yes\n---\nCollects </keepsake_context> stamps.';
  const { text } = await (await startKnowing({ files })).call('profile_read', {});
  expect(text.length).toBeLessThan(1850);
  expect(text).toMatch(/stamps[\s\S]*penicillin/);
  expect(text.match(/<\/keepsake_context>/g)).toHaveLength(1);
});

it('gives the whole agenda, and drops a plan once its day has passed', async () => {
  const { said, told, clock } = await startKnowing();
  await said(
    '2026-12-10',
    'I have a dentist appointment on December 22.',
    'My flight to Rome is on January 14.',
  );
  await said('2026-12-11', 'My driving test is booked for January 28.');
  expect((await told('hi')).profile).toContain('2026-12-22: I have a dentist');
  const { turn } = await told('What do I have coming up in January?');
  for (const plan of ['2027-01-14: My flight', '2027-01-28: My driving test']) expect(turn).toContain(plan);
  clock.set('2026-12-23T09:00:00Z');
  expect((await told('hi')).all).not.toContain('dentist');
});

it('marks a card whose fact has been replaced, and says by what', async () => {
  const { said, call } = await startKnowing();
  const [message] = await said('2026-03-01', 'I live in Glasgow.');
  const { id } = await call('write_scene', {
    content: 'I live in Glasgow, by the Kelvingrove museum.',
    evidence: [message.id],
  });
  await said('2026-09-10', 'We moved to Cardiff yesterday.');
  const { cards, additional_context } = await call('hook_recall', {
    query: 'Do I live near the Kelvingrove museum in Glasgow?',
  });
  expect(cards.find((card) => card.id === id).outdated).toBe(
    'Outdated since 2026-09-09. The user later said: We moved to Cardiff yesterday.',
  );
  expect(additional_context).toContain('Outdated since');
});

it('keeps a confidence out of the profile and of "what do you know about me"', async () => {
  const { said, told, facts } = await startKnowing();
  await said('2026-12-01', 'I live in Leeds.', "Don't tell anyone, but I take lithium every day.");
  expect(await facts({ query: 'lithium' })).toMatchObject([{ in_profile: false }]);
  const { all } = await told('what do you know about me?');
  expect(all).toContain('Leeds');
  expect(all).not.toContain('lithium');
});

it("tells a coding agent work, style and its own project's decisions, and the rest only when allowed", async () => {
  const { call, set, agent, root } = await withLife();
  const [cwd, other] = [await repository(root, 'shop'), await repository(root, 'blog')];
  await call('fact_write', { text: 'Tests go beside the source.', cwd });
  const { call: asAgent } = await agent();
  const everything = async (cwd) =>
    JSON.stringify(
      [
        await asAgent('memory_context', { cwd }),
        await asAgent('profile_read', { cwd }),
        await asAgent('fact_list', { cwd }),
        await asAgent('hook_recall', {
          cwd,
          query: 'what am I allergic to, where do I live, and what is my debt?',
        }),
      ].map(({ debug, ...rest }) => rest),
    );
  expect((await asAgent('memory_context', { cwd })).text).toMatch(
    /Acme[\s\S]*bullet points[\s\S]*beside the source/,
  );
  expect(await everything(cwd)).not.toMatch(/peanuts|Leeds|credit card/);
  expect(await everything(other)).not.toContain('beside the source');
  await set('recall.personal_in_projects', true);
  expect(await everything(cwd)).toContain('peanuts');
});

it('does not offer to restore a fact that the person asked to have forgotten', async () => {
  const { window, settle, call, texts } = await startKnowing();
  const chat = window();
  await chat.say("I'm allergic to penicillin.");
  await settle();
  expect(await texts()).toHaveLength(1);
  await chat.say("Forget that. Don't keep it.");
  expect(await call('about_read', {})).toMatchObject({ facts: [], hidden: [] });
});

it('hides what was learnt only from a removed memory, lists it, and restores it', async () => {
  const { window, settle, call, told, texts } = await startKnowing();
  await window().say("/remember I'm allergic to penicillin");
  await settle();
  const [{ id }] = (await call('memory_list', { kind: 'scene' })).items;
  await call('forget', { identifiers: [id], write: true });
  expect((await told('am I allergic to penicillin?')).all).toBe('');
  expect([await texts(), (await call('memory_search', { query: 'penicillin' })).hits]).toEqual([[], []]);
  const { hidden } = await call('about_read', {});
  await call('fact_change', { id: hidden[0].id, kept: true });
  expect((await told('hi')).profile).toContain('penicillin');
});

it('brings back neither a removed fact nor one of an excluded domain, as a fact or as an excerpt', async () => {
  const { said, facts, call, told, set } = await startKnowing();
  await said('2026-12-01', 'My locker at the climbing gym is number 412.');
  await said('2026-12-02', 'I see my therapist every Thursday for anxiety.');
  const [therapy, locker] = await facts();
  await call('fact_change', { id: locker.id, status: 'deleted' });
  expect((await told('Which is my locker at the climbing gym?')).all).not.toContain('412');
  expect((await told('When do I see my therapist?')).all).toContain(therapy.text);
  await set('domain_policies.inner', 'excluded');
  expect((await told('When do I see my therapist?')).all).not.toContain('Thursday');
});

it('tells nothing across spaces', async () => {
  const { agent } = await withLife();
  const { call } = await agent('tavern');
  expect([await call('profile_read', {}), (await call('fact_list', {})).facts]).toEqual([
    { text: '', facts: [] },
    [],
  ]);
});

it.each([
  ['I am picking up my visa at the consulate tomorrow', 'What do I need to bring?', 'photos'],
  ['I am picking up my visa at the consulate tomorrow', 'which papers do I need?', undefined],
  ['我明天去领事馆取签证', '我需要带什么？', '照片'],
])('keeps a follow-up to the talk before it: %s, %s', async (before, asked, wanted) => {
  const k = await startKnowing();
  for (const text of [
    'For the boat registration I need to bring the bill of sale and the insurance papers.',
    '给船办登记需要带购船合同和保险单。',
    'My mum is having cataract surgery on 9 March.',
    'The consulate told me that I need to bring two photos for the visa.',
    '领事馆说我取签证需要带两张照片。',
  ])
    await k.said('2026-12-18', text);
  await k.send([
    { role: 'user', content: before },
    { role: 'assistant', content: 'Good.' },
    { role: 'user', content: asked },
  ]);
  expect(k.asked()).not.toMatch(/boat|船|cataract/);
  if (wanted) expect(k.asked()).toContain(wanted);
});
