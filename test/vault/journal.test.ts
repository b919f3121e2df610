import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { Journal } from '../../src/base/journal.js';
import { scratch } from '../support/scratch.js';

it('keeps its newest entries in order and no more than twice as many, through restarts and looks', () => {
  const steps = fc.array(fc.constantFrom('append', 'append', 'append', 'restart', 'look'), { minLength: 30 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 5 }), steps, (keep, plan) => {
      const file = join(scratch(), 'journal.jsonl');
      const open = () => new Journal(file, z.string(), keep);
      let journal = open();
      const written = [];
      for (const step of [...plan, 'look']) {
        if (step === 'restart') journal = open();
        else if (step === 'append') journal.append(written[written.push(`第 ${written.length}\n`) - 1]);
        else {
          const { entries } = journal;
          expect(entries).toEqual(written.slice(written.length - entries.length));
          expect(entries.length).toBeGreaterThanOrEqual(Math.min(keep, written.length));
          expect(entries.length).toBeLessThanOrEqual(2 * keep);
          expect(open().read()).toEqual(entries);
        }
      }
    }),
    { numRuns: 30 },
  );
});

it('drops a torn last line with its oldest entries', () => {
  const file = join(scratch(), 'journal.jsonl');
  appendFileSync(file, '"a"\n"b"\n"c"\n"d"\n"tor');
  new Journal(file, z.string(), 2).append('e');
  expect(new Journal(file, z.string(), 2).entries).toEqual(['c', 'd', 'e']);
});
