import fc from 'fast-check';
import { expect, it } from 'vitest';
import { nameTable, placeIn } from '../../src/base/name-table.js';
import { topicsOf } from '../../src/search/topics.js';
import { startKeepsake } from '../support/keepsake.js';
import { sceneFiles } from '../support/scratch.js';

const NOTES = {
  heart: 'Dad takes apixaban and ramipril every morning.',
  bins: 'Recycling is collected on Tuesdays, glass once a month.',
  filter: '厨房的净水器三个月换一次滤芯。',
  cello: 'The cello exam is on 18 June.',
  jam: 'Plum jam needs less sugar than the label says.',
};
const files = sceneFiles(NOTES);
const found = async ({ call }, query, more = {}) =>
  (await call('memory_search', { query, ...more })).hits.map(({ id }) => id);

it('finds a memory in other words with no models, also after an edit and a restart from a snapshot', async () => {
  const first = await startKeepsake({ files });
  expect((await found(first, 'blood thinner tablets'))[0]).toBe('heart');
  expect((await found(first, '直饮水 反渗透'))[0]).toBe('filter');
  await first.services.indexSnapshot.save();
  await first.stop();
  first.write('scenes/bins.md', '---\nid: bins\n---\nThe violin is due at the luthier.');
  const second = await startKeepsake({ root: first.root });
  expect((await found(second, 'blood thinner tablets'))[0]).toBe('heart');
  expect(await found(second, 'rubbish wheelie bin')).toEqual([]);
});

it('keeps to the words in a lexical search and for one word, and finds nothing on a subject that is absent', async () => {
  const keepsake = await startKeepsake({ files });
  expect(await found(keepsake, 'blood thinner tablets', { method: 'lexical' })).toEqual([]);
  expect(await found(keepsake, 'warfarin')).toEqual([]);
  expect(await found(keepsake, 'passport renewal date')).toEqual([]);
});

it('gives any text topics whose squares sum to 1 at most, whatever its capitals', () => {
  const word = fc.constantFrom(...Object.values(NOTES).flatMap((text) => text.split(' ')), 'on call', '面试');
  fc.assert(
    fc.property(fc.array(fc.oneof(word, fc.string({ unit: 'grapheme' }))), fc.array(word), (any, plain) => {
      expect(Math.hypot(...topicsOf(any.join(' ')).values())).toBeLessThan(1.0001);
      expect(topicsOf(plain.join(' ').toUpperCase())).toEqual(topicsOf(plain.join(' ')));
    }),
  );
});

it('finds each name of a table at its first place, and no other', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ maxLength: 3 })), fc.string({ maxLength: 3 }), (names, other) => {
      const table = nameTable(names);
      for (const name of [...names, other]) expect(placeIn(table, name) ?? -1).toBe(names.indexOf(name));
    }),
  );
});
