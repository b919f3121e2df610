import fc from 'fast-check';
import { expect, it } from 'vitest';
import { affinityTo, affinityVector, topicsAround } from '../../src/search/classifiers/affinity.js';
import { SketchColumn } from '../../src/search/sketch-column.js';
import { startKeepsake } from '../support/keepsake.js';
import { sceneFiles } from '../support/scratch.js';

const NOTES = {
  printer: 'The Brother laser takes TN-760 toner.',
  dog: 'Biscuit is a beagle, and gets hives from chicken.',
  knee: '我左膝半月板有损伤，医生不让深蹲。',
  rent: '房东姓顾，每月五号前转三千二。',
};
const ASKED = {
  printer: 'my printouts are faint, order a cartridge',
  dog: 'pick some treats for my dog',
  knee: '给我排个不伤腿的健身计划',
  rent: '提醒我交租金',
};
const text = fc
  .array(fc.oneof(fc.constantFrom(...Object.values(NOTES)), fc.string({ unit: 'grapheme' })))
  .map((parts) => parts.join(' '));

it.each(Object.entries(ASKED))('puts the note on the %s nearest to "%s"', (id, message) => {
  const affinity = ([, note]) => affinityTo(affinityVector(message), note);
  expect(Object.entries(NOTES).sort((a, b) => affinity(b) - affinity(a))[0][0]).toBe(id);
});

it('gives any two texts an affinity from 0 to 1, and any query topics of length 1 or none', () => {
  fc.assert(
    fc.property(text, text, (asked, other) => {
      const affinity = affinityTo(affinityVector(asked), other);
      expect(affinity).toBeGreaterThanOrEqual(0);
      expect(affinity).toBeLessThan(1.0001);
      const topics = topicsAround(asked);
      expect(Math.hypot(...topics.values())).toBeCloseTo(Number(topics.size > 0));
    }),
  );
});

it('finds each text by its own sketch, also when loaded, and never one that is cleared or refused', () => {
  const notes = Object.values(NOTES);
  const numbers = fc.uniqueArray(fc.integer({ min: 1, max: 500 }), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(numbers, fc.nat(3), (places, sought) => {
      const [column, loaded, own] = [new SketchColumn(), new SketchColumn(), places[sought]];
      for (const [at, note] of notes.entries()) column.set(places[at], note);
      loaded.load(column.save(Math.max(...places)));
      const nearest = (among, accept = (_) => true) =>
        among.nearest(affinityVector(notes[sought]), 4, accept);
      const [number, estimate] = nearest(column)[0];
      expect(number).toBe(own);
      expect(Math.abs(estimate - 0.85)).toBeLessThan(0.1);
      expect(nearest(loaded)).toEqual(nearest(column));
      const others = nearest(column).slice(1);
      expect(nearest(column, (number) => number !== own)).toEqual(others);
      column.clear(own);
      expect(nearest(column)).toEqual(others);
    }),
  );
});

it('brings a memory in other words from among a thousand with no models, also after a restart from a snapshot', async () => {
  const chores = [
    'Sent the invoice',
    'Watered the ferns',
    'Order the train tickets',
    '开了周会',
    '提醒我买菜',
  ];
  const crowd = Array.from({ length: 1000 }, (_, at) => [`n${at}`, `${chores[at % 5]} ${at}`]);
  const first = await startKeepsake({ files: sceneFiles({ ...NOTES, ...Object.fromEntries(crowd) }) });
  const ids = ['dog', 'knee'];
  const recalled = ({ recalledIds }) => Promise.all(ids.map((id) => recalledIds(ASKED[id])));
  expect(await recalled(first)).toEqual(ids.map((id) => [id]));
  await first.services.indexSnapshot.save();
  await first.stop();
  first.write('scenes/dog.md', `---\nid: dog\nsurface: false\n---\n${NOTES.dog}`);
  expect(await recalled(await startKeepsake({ root: first.root }))).toEqual([[], ['knee']]);
});
