import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createVault } from '../../src/vault/create-vault.js';
import { note, twoMachines } from '../support/git.js';
import { startKeepsake } from '../support/keepsake.js';
import { filesIn, scratch } from '../support/scratch.js';
import { startKnowing } from './support.js';

it('computes what held on a day, and revives a fact when the one that replaced it goes', async () => {
  const { call, texts, facts, read, places, settle } = await startKnowing();
  const berlin = await call('fact_write', { text: 'Lives in Berlin.', topic: 'home', since: '2020-01-01' });
  const before = read(berlin.path);
  const lisbon = await call('fact_write', {
    text: 'Lives in Lisbon.',
    since: '2026-10-03',
    replaces: berlin.id,
  });
  expect(read(berlin.path)).toBe(before);
  expect(await facts()).toMatchObject([
    { text: 'Lives in Lisbon.', topic: 'home', about: 'user', replaces: berlin.id, until: null },
  ]);
  expect(await texts({ at: '2026-08-15' })).toEqual(['Lives in Berlin.']);
  expect(await texts({ at: '2019-12-31' })).toEqual([]);
  expect((await facts({ history: true })).map(({ until }) => until)).toEqual([null, '2026-10-03']);
  expect((await call('memory_search', { query: 'lives' })).hits.map(({ id }) => id)).toEqual([lisbon.id]);
  rmSync(join(places.vault, lisbon.path));
  await settle();
  expect(await texts()).toEqual(['Lives in Berlin.']);
});

it('withdraws a corrected fact from the past too, and keeps a chain whole when its middle is deleted', async () => {
  const { call, texts } = await startKnowing();
  const write = (text, since, more = {}) => call('fact_write', { text, since, topic: 'work', ...more });
  const first = await write('Works at Acme.', '2020-01-01');
  const second = await write('Works at Borax.', '2023-01-01', { replaces: first.id });
  await write('Works at Corvid.', '2025-01-01', { replaces: second.id });
  await call('fact_change', { id: second.id, status: 'deleted' });
  expect(await texts()).toEqual(['Works at Corvid.']);
  const wrong = await write('Is a nurse.', '2020-01-01');
  await write('Is a midwife.', '2026-01-01', { replaces: wrong.id, corrects: true });
  expect(await texts({ at: '2021-01-01' })).toEqual(['Works at Acme.']);
});

it('reads facts and people as a person types them, and finds them by either name', async () => {
  const { texts, facts, told } = await startKnowing({
    files: {
      'facts/health/nuts.md': 'Cashews make my throat close.',
      'facts/wedding.md':
        '---\r\nTopic: Plan\r\nabout: [[Amy]]\r\nuntil: 2026/12/27\r\n---\r\nGets married in Porto.\r\n',
      'facts/over.md': '---\ntopic: plan\nuntil: 2026-12-19\n---\nDentist.',
      'people/Amy.md': '---\nrelation: sister\naliases: 小美\n---\n',
    },
  });
  expect(await facts({ topic: 'health' })).toMatchObject([{ text: 'Cashews make my throat close.' }]);
  for (const about of ['Amy', 'my sister', '妹妹', '小美'])
    expect(await texts({ about })).toEqual(['Gets married in Porto.']);
  const { profile } = await told('hello');
  expect(profile).toContain('Cashews make my throat close.');
  expect(profile).toContain('2026-12-27: Amy: Gets married in Porto.');
  expect(profile).not.toContain('Dentist');
});

it('reports a circle of replaces and a broken file, and loses neither', async () => {
  const { texts, settle } = await startKnowing({
    files: {
      'facts/a.md': note('a', 'Drives a Fiat.', 'replaces: b\n'),
      'facts/b.md': note('b', 'Drives a Skoda.', 'replaces: a\n'),
      'facts/c.md': note('c', 'Likes jazz.', 'topic: noise\n'),
      'facts/d.md': '---\nsince: [\n---\nBroken.',
    },
  });
  expect((await settle()).problems.map(({ path }) => path).sort()).toEqual(
    ['a', 'b', 'c', 'd'].map((name) => `facts/${name}.md`),
  );
  expect((await texts()).sort()).toEqual(['Drives a Fiat.', 'Drives a Skoda.', 'Likes jazz.']);
});

it('always leaves something holding, whatever the links between facts', async () => {
  const { write, settle, facts } = await startKnowing();
  const links = fc.array(fc.subarray([0, 1, 2, 3, 4]), { minLength: 5, maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(links, async (replaced) => {
      for (const [at, others] of replaced.entries())
        write(
          `facts/${at}.md`,
          note(`f${at}`, `Fact ${at}.`, `replaces: [${others.map((other) => `f${other}`)}]\n`),
        );
      await settle();
      const holding = (await facts()).map(({ id }) => id);
      expect(holding.length).toBeGreaterThan(0);
      for (const at of replaced.keys())
        if (!replaced.flat().includes(at)) expect(holding).toContain(`f${at}`);
    }),
    { seed: 5, numRuns: 25 },
  );
});

it.each(['adopted', 'upgraded'])(
  'leaves the notes in Facts and People of an %s vault as documents',
  async (how) => {
    const root = scratch();
    const { write } = filesIn(join(root, 'vault'));
    write('Facts/Octopus.md', '---\ntopic: health\n---\nAn octopus has three hearts.');
    write('people/Ada Lovelace.md', 'Wrote the first program.');
    if (how === 'adopted') await createVault(join(root, 'vault'));
    else write('keepsake.yaml', 'format: 1\n');
    const { call, settle, read } = await startKeepsake({ root });
    write('Facts/Mine.md', 'I keep bees.');
    await settle();
    const texts = async () => (await call('fact_list', {})).facts.map(({ text }) => text).sort();
    expect(await texts()).toEqual(['I keep bees.']);
    expect((await call('memory_list', { kind: 'document' })).items).toHaveLength(2);
    await call('fact_write', { text: 'Plays the oboe.' });
    expect(readdirSync(join(root, 'vault')).filter((name) => /^facts$/i.test(name))).toEqual(['Facts']);
    write('own-notes.txt', read('own-notes.txt').replace('Facts/Octopus.md\n', ''));
    await settle();
    expect(await texts()).toEqual(['An octopus has three hearts.', 'I keep bees.', 'Plays the oboe.']);
  },
);

it('makes one copy when two machines learn from one history, and neither learns a deleted fact again', async () => {
  const { a, b, exchange } = await twoMachines();
  for (const machine of [a, b]) {
    await machine.importChat('intro', ['I live in Leeds.', 'Noted.', 'My sister Amy is a vet.', 'Nice.']);
    await machine.settle();
  }
  await exchange();
  const { facts } = await a.call('fact_list', {});
  expect(facts.map(({ text }) => text)).toEqual(['My sister Amy is a vet.', 'I live in Leeds.']);
  expect((await b.settle()).conflicts).toEqual([]);
  expect(b.tree()).toEqual(a.tree());
  rmSync(a.file(facts[1].path));
  await a.settle();
  await exchange();
  await b.stop();
  rmSync(b.places.home, { recursive: true });
  const again = await startKeepsake({ root: b.root });
  await again.settle();
  expect((await again.call('fact_list', {})).facts.map(({ text }) => text)).toEqual([
    'My sister Amy is a vet.',
  ]);
});
