import { expect, it } from 'vitest';
import { withoutReasoning } from '../../src/base/reasoning.js';
import { proseOf } from '../../src/vault/markdown.js';
import { startKeepsake } from '../support/keepsake.js';
import { startEvents } from './support.js';

const cardsFor = async (k, query: string) => (await k.call('hook_recall', { query })).cards;

it.each([
  [
    '> I was diagnosed with asthma at forty. I carry an inhaler everywhere.\n\nIs this opening too dull?',
    'asthma',
  ],
  ['> I was diagnosed with asthma at forty, and carry an inhaler everywhere.', 'asthma'],
  ['网上看到一段话：\n\n> 我四十岁那年查出了哮喘。我到哪里都带着吸入器。\n\n这样开头行吗？', '哮喘'],
])('keeps the mark of a quotation, in the title too: %s', async (text, word) => {
  const k = await startEvents();
  await k.talk([text, 'Ok.']);
  await k.run();
  const [{ title, body }] = k.active();
  expect(body).toContain(word);
  expect(proseOf(body)).not.toContain(word);
  expect(!title.includes(word) || /^(Quoted|引文): /.test(title), title).toBe(true);
});

const GAME = [
  "Let's pretend I'm a lighthouse keeper in 1890 and you are the inspector.",
  'The inspector climbs the stairs, shaking rain from his coat.',
  'The lamp oil ran short in January, inspector, and the supply boat never came.',
  'I shall note the missing oil in my ledger.',
  'My brother was lost at sea beyond the northern reef, with all his fishing crew.',
  'A grievous loss for any family.',
];

it('keeps a game in its frame, in an excerpt and an Event, and what follows it out', async () => {
  const k = await startEvents();
  await k.talk(GAME.slice(0, 4));
  await k.run();
  await k.talk([...GAME.slice(4), 'Enough pretending. My dentist moved the root canal to Friday.', 'Noted.']);
  const ask = 'Was my brother lost at sea?';
  expect(await cardsFor(k, ask)).toMatchObject([
    { text: expect.stringMatching(/^Mei \(make-believe\): My/) },
  ]);
  await k.run();
  const [game, real] = ['brother', 'dentist'].map(
    (word) => k.active().find(({ body }) => body.includes(word))!,
  );
  expect(k.said(game)).toEqual(GAME);
  expect(game.title).toMatch(/^Make-believe: /);
  expect(game.body).toContain('Mei (make-believe): My brother');
  expect(real.title + real.body).not.toMatch(/make-believe/i);
});

it('keeps what is typed after a long log, and a bare number', async () => {
  const k = await startEvents();
  const log = Array.from(
    { length: 200 },
    (_, i) => `2026-03-02 10:00:${i} WARN worker-${i} retry job_${i * 37}`,
  );
  await k.talk([`${log.join('\n')}\nI am off to Tromsø for my cousin's wedding on Friday.`, 'Safe travels.']);
  await k.talk(["It's my birthday. 32.", 'Happy birthday!'], { conversation: 'other' });
  await k.run();
  const bodies = k.active().map(({ body }) => body);
  expect(bodies.join()).toContain("Tromsø for my cousin's wedding");
  expect(bodies.join()).toContain("It's my birthday. 32.");
  expect(bodies.join().match(/WARN/g)).toHaveLength(1);
});

it.each([false, true])('keeps "he" with the talk that names him (settled between: %s)', async (between) => {
  const k = await startEvents();
  await k.talk([
    'Tobias is coming over for dinner, how much rice should I cook?',
    'About 150 grams of dry rice.',
  ]);
  if (between) await k.run();
  await k.talk([
    "Btw he's my fiancé, we got engaged in Verona last spring.",
    'Congratulations on the engagement!',
  ]);
  await k.run();
  expect(k.active().find(({ body }) => body.includes('fiancé'))!.body).toContain('Tobias');
});

it('shows the source words that an Event lacks, unless the person has edited it', async () => {
  const k = await startEvents();
  await k.talk([
    'The sensor gateway keeps rebooting, here is my setup.\n\n```\nbaud_rate = 57600\n```',
    'Check the power.',
  ]);
  await k.run();
  const [{ id, rev, body }] = k.active();
  const ask = 'What baud rate does my sensor gateway use?';
  expect(body).not.toContain('57600');
  expect(await cardsFor(k, ask)).toMatchObject([{ id, text: expect.stringContaining('57600') }]);
  await k.call('edit_memory', { identifier: id, rev, content: 'My sensor gateway keeps rebooting.' });
  expect(JSON.stringify(await cardsFor(k, ask))).not.toContain('57600');
});

it('neither finds nor shows comments, the data of a picture, or a drawing', async () => {
  const picture = `![the hook](data:image/png;base64,${'iVBORw0KGgo+zebra/'.repeat(500)})`;
  const k = await startKeepsake({
    files: {
      'scenes/key.md': `${picture}\n\nThe spare key is with the baker. %% I distrust him %%\n\n<!-- ask Olga -->`,
      'notes/user/tea.md': 'Likes green tea. %% I distrust him %%',
      'plan.md':
        '## Text Elements\nGarden plan\n\n## Drawing\n```json\n{\n"type": "excalidraw", "strokeColor": "crimson"}\n```',
    },
  });
  expect(await cardsFor(k, 'Who has my spare key?')).toMatchObject([
    { text: '🖼 the hook\n\nThe spare key is with the baker.' },
  ]);
  for (const word of ['distrust', 'Olga', 'zebra', 'crimson'])
    expect(await k.searchIds(word), word).toEqual([]);
  expect(await k.searchIds('garden')).toHaveLength(1);
  expect((await k.call('memory_context', {})).text).toMatch(/green tea\.(?![\s\S]*distrust)/);
});

it.each([
  ['The user wants a sum.\n</think>\n\nFour.', 'Four.'],
  ['They want a sum.</think>Four.', 'Four.'],
  ['<think>Hm.</think> Four.', 'Four.'],
  ['Strip the `</think>` tag first.', undefined],
  ['A lone </think> ends the reasoning.', undefined],
  ['It prints:\n```\nHm.\n</think>\n```', undefined],
])('takes the reasoning from %j', (reply, kept) => {
  expect(withoutReasoning(reply)).toBe(kept ?? reply);
});

it.each([
  ["You're the harbour master, I'm a smuggler", 'My nephew was lost at sea.', 'what happened to my nephew?'],
  ['我们玩个游戏，你当警察，我当小偷', '我侄子在海上失踪了。', '我侄子怎么了？'],
])('knows a game by its casting: %s', async (opening, played, asked) => {
  const k = await startEvents();
  await k.talk([opening, 'Ok.', played, 'Ok.']);
  expect(await cardsFor(k, asked)).toMatchObject([
    { text: expect.stringMatching(/^Mei \((make-believe|扮演)\)/) },
  ]);
});

it.each([
  '> [!note] Tip\n> Prune the bonsai in March. %% hidden %%',
  '> Prune the bonsai in March. <!-- hidden -->',
  '# Bonsai %%hidden%%\n\nPrune the bonsai in March.',
  '%%\n# hidden\n%%\nPrune the bonsai in March.',
  'Prune the bonsai in March.\n\n%%\nhidden',
  '%% hidden %% 100%% sure: prune the bonsai in March, see `%%`.',
])('hides a comment wherever it stands: %s', async (text) => {
  const k = await startKeepsake({ files: { 'scenes/tree.md': text } });
  const cards = JSON.stringify(await cardsFor(k, 'When do I prune the bonsai?'));
  expect(cards).toContain('in March');
  expect(cards).not.toContain('hidden');
  expect(await k.searchIds('hidden')).toEqual([]);
});
