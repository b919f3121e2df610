import { expect, it } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { CAT, startEvents, startWithModels } from './support.js';

it('tags without a chat model, writes into no file, and tags again after an edit', async () => {
  const k = await startEvents({
    files: { 'scenes/mine.md': 'We took the dog for a walk in Lisbon with Mei.\n' },
  });
  const { id, rev } = await k.call('write_scene', {
    content: 'The deploy of Atlas broke the server.',
    domain: 'inner',
  });
  const before = k.files();
  await k.tick();
  expect(k.files()).toEqual(before);
  const mine = () => k.call('read_memory', { identifier: 'scenes/mine.md' });
  expect(await mine()).toMatchObject({ domain: 'life', entities: [{ name: 'Lisbon', body_only: true }] });
  expect(await k.call('read_memory', { identifier: id })).toMatchObject({
    rev,
    domain: 'inner',
    entities: [{ name: 'Atlas' }],
  });

  k.write('scenes/mine.md', 'We took the dog for a walk in Porto.\n');
  await k.settle();
  expect(await mine()).toMatchObject({ domain: 'life', entities: [] });
  await k.tick();
  await k.stop();
  const again = await startEvents({ root: k.root });
  expect(again.vault.catalog.at('scenes/mine.md')).toMatchObject({ domain: 'life', entities: ['Porto'] });
});

it("keeps only a model's entities that are there verbatim, and they feed recall until their source changes", async () => {
  const entities = ['Mochi', 'mochi', 'Moch', 'Garfield', 'Lindenhof', 'Mei'];
  const k = await startWithModels({ tagging: () => ({ domain: 'Relationship', entities }) }, ['tagging']);
  await k.set('facts.learn', false);
  await k.set('events.automatic', false);
  const [source] = await k.talk(CAT);
  const { id } = await k.call('write_scene', {
    content: 'The cat was brave at the Lindenhof clinic.',
    evidence: [source!],
  });
  expect(await k.searchIds('Mochi')).toEqual([]);
  await k.tick();
  await k.tick();
  expect(await k.call('read_memory', { identifier: id })).toMatchObject({
    domain: 'relationship',
    entities: [
      { name: 'Mochi', body_only: false },
      { name: 'Lindenhof', body_only: true },
    ],
  });
  expect([await k.searchIds('Mochi'), k.model.asked.length]).toEqual([[id], 1]);
  await k.stop();

  const again = await startEvents({ root: k.root, clock: k.clock });
  expect(again.vault.catalog.get(id)!.entities).toEqual(['Mochi', 'Lindenhof']);
  await again.call('unbind_evidence', { identifier: id, evidence: [source!] });
  expect(again.vault.catalog.get(id)!.entities).toEqual([]);
  k.model.script.tagging = () => ({ domain: 'tech', entities });
  await again.tick();
  expect(again.vault.catalog.get(id)).toMatchObject({ domain: 'relationship', entities: ['Lindenhof'] });
});

it('spends no tokens on old Scenes unless asked, and gives up on a model that cannot tag', async () => {
  const k = await startWithModels({}, ['tagging']);
  k.write('scenes/old.md', '---\ndate: 2019-01-01\n---\nAn old bug in the code.\n');
  await k.settle();
  await k.run();
  expect(await k.call('events_tag', {})).toMatchObject({ records: 1, calls: 1, tagged: 0 });
  expect(k.model.asked).toEqual([]);
  expect(await k.call('events_tag', { confirm: true })).toMatchObject({ tagged: 1 });

  k.model.script.tagging = () => 'I cannot.';
  const { id } = await k.call('write_scene', { content: 'A new bug in the code of Atlas.' });
  for (let day = 0; day < 5; day++) {
    await k.tick();
    k.clock.advance(DAY_MS);
  }
  expect(k.model.asked).toHaveLength(1 + 3);
  expect(k.vault.catalog.get(id)).toMatchObject({ domain: 'tech', entities: ['Atlas'] });
});

it('nominates an Event for words that only its bound messages have', async () => {
  const k = await startWithModels({
    writer: () => ({ title: 'A worry', body: 'Mei was worried about her pet.' }),
  });
  await k.talk(CAT);
  await k.run();
  const { debug } = await k.call('hook_recall', {
    query: 'Do you remember the cracked tooth?',
    simulation: true,
  });
  expect(JSON.stringify(debug)).toContain(k.active()[0]!.id);
});
