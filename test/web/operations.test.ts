import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { newestFirst } from '../../src/access/record-indexes.js';
import { Catalog } from '../../src/vault/catalog.js';
import { byNewest } from '../../src/vault/record.js';
import { planGarden, plantAt, project } from '../../web/src/views/garden/plan.js';
import { followPace } from '../../web/src/views/garden/quality.js';
import { startKeepsake } from '../support/keepsake.js';

it('keeps the order of the catalog as a fresh sort would, through any changes', () => {
  const change = fc.record({
    file: fc.nat(8),
    id: fc.nat(10),
    day: fc.option(fc.integer({ min: 1, max: 4 })),
    removed: fc.boolean(),
    read: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(change, { maxLength: 60 }), (changes) => {
      const catalog = new Catalog();
      for (const { file, id, day, removed, read } of [
        ...changes,
        { file: 0, id: 0, removed: true, read: true },
      ]) {
        const record = {
          id: `id${id}`,
          kind: 'scene',
          path: `${file}.md`,
          date: day ? `2026-01-0${day}` : undefined,
          evidence: [],
        };
        catalog.apply(record.path, removed ? undefined : { record, declaredId: record.id });
        if (read) expect(newestFirst(catalog)).toEqual([...catalog.all()].sort(byNewest));
      }
    }),
  );
});

it('browses by page and filter, and shows nothing that is sealed or of another space', async () => {
  const scene = (day, more = '') =>
    `---\nid: day${day}\ndate: 2026-01-0${day}\n${more}\n---\n# Day ${day}\n\nA **walk** by the [river](https://example.com).\n`;
  const keepsake = await startKeepsake({
    files: {
      'scenes/1.md': scene(1, 'domain: life\nfavorite: true'),
      'scenes/2.md': scene(2, 'space: work'),
      'events/3.md': scene(3),
      'scenes/4.md': scene(4, 'status: archived'),
      'scenes/5.md': scene(5, 'unlock_at: 2999-01-01\ndomain: hidden'),
    },
  });
  const ids = async (input) => (await keepsake.call('memory_browse', input)).items.map(({ id }) => id);
  expect(await keepsake.call('memory_browse', { offset: 1, limit: 1 })).toMatchObject({
    total: 3,
    items: [{ id: 'day2', snippet: 'A walk by the river.' }],
  });
  expect(await ids({ space: 'main' })).toEqual(['day3', 'day1']);
  expect(await ids({ query: 'river', favorite: true, domain: 'life' })).toEqual(['day1']);
  expect(await ids({ statuses: ['archived'], since: '2026-01-04' })).toEqual(['day4']);
  const everything = await Promise.all(
    [
      ['memory_titles', {}],
      ['memory_titles', { ids: ['day5'] }],
      ['garden_list', {}],
      ['app_overview', {}],
    ].map(([name, input]) => keepsake.call(name, input)),
  );
  expect(JSON.stringify(everything)).not.toMatch(/day5|Day 5|hidden/);
  rmSync(join(keepsake.places.vault, 'events/3.md'));
  await keepsake.settle();
  expect(await ids({})).toEqual(['day2', 'day1']);
});

it('lists conversations by their last message, and reads around one', async () => {
  const keepsake = await startKeepsake();
  const long = await keepsake.importChat('long', ['one', 'two', 'three', 'four', 'five']);
  await keepsake.importChat('later', ['hello'], { start: '2026-04-01T10:00:00Z', space: 'work' });
  const { id } = await keepsake.call('write_scene', { content: 'Counting.', evidence: [long[2].id] });
  expect((await keepsake.call('conversation_list', {})).items).toMatchObject([
    { conversation: 'later' },
    { id: long[0].id, opening: 'one', messages_count: 5 },
  ]);
  expect((await keepsake.call('conversation_list', { space: 'main' })).total).toBe(1);
  expect(await keepsake.call('conversation_read', { id: long[2].id, before: 1, after: 0 })).toMatchObject({
    ...{ earlier: 1, later: 2, last_id: long[4].id },
    messages: [
      { text: 'two', cited_by: [] },
      { text: 'three', cited_by: [{ id }] },
    ],
  });
});

it('never moves a flower because others come or go, and finds the one that is touched', () => {
  const seed = fc.record({
    id: fc.uuid(),
    kind: fc.constantFrom('scene', 'event'),
    domain: fc.constantFrom(undefined, 'life', 'inner', '旅行', 'constructor'),
    date: fc.integer({ min: 10, max: 28 }).map((day) => `2026-02-${day}`),
  });
  fc.assert(
    fc.property(seed, fc.array(seed), (own, others) => {
      const [alone] = planGarden([own], '2026-03-01');
      const plants = planGarden([...others, own], '2027-01-01');
      expect(plants).toContainEqual(alone);
      const view = { x: 0, z: alone.z + 6, width: 1000, height: 700 };
      const { x, y } = project(view, alone.x, alone.height, alone.z);
      expect(plantAt(plants, view, x, y).id).toBe(own.id);
    }),
  );
});

it('shrinks a crowd of flowers without moving one, so that together they cover little', () => {
  const seeds = Array.from({ length: 10_000 }, (_, i) => ({
    ...{ id: `m${i}`, kind: 'scene', domain: 'life' },
    date: new Date(Date.UTC(2026, 0, i % 365)).toISOString().slice(0, 10),
  }));
  const plants = planGarden(seeds, '2027-01-01');
  const [{ size, stemmed, ...place }] = planGarden([seeds[100]], '2027-01-01');
  expect([size, stemmed]).toEqual([1, true]);
  expect(plants.find(({ id }) => id === 'm100')).toMatchObject(place);
  expect(plants.reduce((sum, plant) => sum + plant.size ** 2, 0)).toBeLessThan(900);
});

it('draws less on a slow device, down to a floor, and no less for one stutter or at 30 frames a second', () => {
  const after = (frames) => frames.map(followPace(3)).at(-1);
  const steady = (rate, seconds) => Array(rate * seconds).fill(1 / rate);
  expect(after([...steady(60, 2), 0.25, ...steady(60, 2), ...steady(30, 20)])).toEqual({
    ratio: 2,
    scenery: 1,
  });
  expect(after([...steady(10, 1), 0.1, ...steady(60, 5)])).toEqual({ ratio: 1.5, scenery: 1 });
  expect(after(Array.from({ length: 500 }, (_, i) => (i % 2 ? 0.016 : 0.1)))).toEqual({
    ratio: 0.6,
    scenery: 0.3,
  });
});

it('pages the mailbox by offset and by cursor alike', async () => {
  const days = [1, 2, 3, 4, 5];
  const keepsake = await startKeepsake({
    files: Object.fromEntries(
      days.map((n) => [`events/${n}.md`, `---\nid: e${n}\ndate: 2026-01-0${n}\n---\nA walk.`]),
    ),
  });
  const list = (input) => keepsake.call('list_event_mailbox', { limit: 2, ...input });
  await list({});
  await keepsake.call('promote_event_to_scene', { candidate_id: 'e4' });
  const first = await list({});
  expect(first).toMatchObject({ total: 4, items: [{ id: 'e5' }, { id: 'e3' }] });
  for (const input of [{ offset: 2 }, { cursor: first.next_cursor }])
    expect(await list(input)).toMatchObject({
      total: 4,
      items: [{ id: 'e2' }, { id: 'e1' }],
      next_cursor: null,
    });
});
