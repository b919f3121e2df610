import { expect, it } from 'vitest';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { type Input, note, scriptModel } from './support.js';

const event = (id: string, text: string, date = '2026-06-01', more = 'written_by: extractive\n') => ({
  [`events/${id}.md`]: note(id, date, text, `title: ${text}\n${more}`),
});
const files = {
  'arcs/cello.md': '---\nid: cello\ntitle: Cello\nmaterials: [bow, scales]\n---\n',
  'arcs/move.md': '---\nid: move\ntitle: 搬家\n---\n',
  'scenes/bow.md': note('bow', '2026-01-01', 'Ms Adeyemi corrected my bow hold in the Bach minuet.'),
  'scenes/scales.md': note('scales', '2026-02-01', 'Scales, and the Bach minuet again with Ms Adeyemi.'),
  ...event('named', '今天为搬家订了车。'),
  ...event('alike', 'Played the Bach minuet through for Ms Adeyemi.'),
  ...event('both', '搬家 with the cello.'),
  ...event('neither', 'The dentist found nothing.'),
  ...event('old', 'Cello strings bought.', '2026-03-01'),
  ...event('by-hand', 'Cello case mended.', '2026-06-01', ''),
};

async function start() {
  const keepsake = await startKeepsake({ files, clock: testClock('2026-06-01T12:00:00Z') });
  const held = async (identifier: string) =>
    (await keepsake.call('read_arc_materials', { identifier })).materials.map(({ id }) => id);
  return { ...keepsake, held, run: () => keepsake.call('chores_run', {}) };
}

it("files new Events with no model, and edits neither an Arc nor a person's Event", async () => {
  const { call, set, run, held, read } = await start();
  await run();
  expect(await held('move')).toEqual([]);
  await set('features.arc_filing', true);
  await run();
  expect(await held('move')).toEqual(['named']);
  expect(await held('cello')).toEqual(['bow', 'scales', 'alike']);
  for (const path of ['arcs/cello.md', 'arcs/move.md', 'events/by-hand.md'] as const)
    expect(read(path)).toBe(files[path]);
  await call('arc_update', { identifier: 'move', remove: ['named'] });
  expect(await held('move')).toEqual([]);
  expect((await call('arc_file_event', { identifier: 'old' })).arc).toMatchObject({ id: 'cello' });
});

it('lets a model choose one Arc or none, once, among those that could fit', async () => {
  const keepsake = await start();
  const inputs = await scriptModel(keepsake, 'volumes', ({ arcs }) => ({
    arc: arcs.length > 1 ? arcs.find(({ names }: Input) => names[0] === '搬家').number : null,
  }));
  await keepsake.set('features.arc_filing', true);
  await keepsake.run();
  await keepsake.run();
  expect(await keepsake.held('move')).toEqual(['both']);
  expect(await keepsake.held('cello')).toEqual(['bow', 'scales']);
  expect(inputs).toHaveLength(3);
});

it('proposes relations for a new Scene by itself, on the worker alone', async () => {
  const keepsake = await start();
  const { call, set, run, services } = keepsake;
  await set('worker', 'another-device');
  await set('features.relation_linker', true);
  await call('write_scene', { content: 'I played the Bach minuet at the recital.' });
  const edge = { candidate: 1, type: 'continues', from: 'candidate', reason: 'The same piece.' };
  const inputs = await scriptModel(keepsake, 'relations', () => ({
    relations: [{ ...edge, scene_quote: 'Bach minuet', candidate_quote: 'Bach minuet' }],
  }));
  await run();
  expect(inputs).toEqual([]);
  await set('features.relations_auto_accept', true);
  await set('worker', services.vault.device);
  await expect
    .poll(async () => (await call('relation_list', {})).relations, { timeout: 20_000 })
    .toMatchObject([{ state: 'accepted' }]);
  await run();
  expect(inputs).toHaveLength(1);
});
