import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ListCache } from '../../src/search/list-cache.js';

it('overwrites no list before the running code waits, and never gives one term the list of another', async () => {
  const lengths = fc.array(fc.constantFrom(1, 300, 200_000, 600_000), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(fc.array(lengths, { maxLength: 6 }), async (queries) => {
      const cache = new ListCache();
      let terms = 0;
      for (const query of queries) {
        const held = query.map(
          (length) => [++terms, cache.add(`${terms}`, length, (list) => list.fill(terms))] as const,
        );
        const cached = Array.from({ length: terms }, (_, at) => [at + 1, cache.get(`${at + 1}`)] as const);
        for (const [term, list] of [...held, ...cached])
          if (list) expect([list[0], list.at(-1)]).toEqual([term, term]);
        await Promise.resolve();
      }
    }),
    { numRuns: 30 },
  );
});
