import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LargeMap } from '../../src/base/large-map.js';

it('behaves as a Map does across its segments, in order too', () => {
  const step = fc.tuple(fc.nat(12), fc.option(fc.nat(3), { freq: 3 }));
  fc.assert(
    fc.property(fc.array(step, { minLength: 20, maxLength: 60 }), (steps) => {
      const [large, plain] = [new LargeMap<number, number>(3), new Map()];
      for (const [key, value] of steps) {
        expect([large.get(key), large.has(key)]).toEqual([plain.get(key), plain.has(key)]);
        for (const map of [large, plain]) value === null ? map.delete(key) : map.set(key, value);
        expect([large.size, ...large.values()]).toEqual([plain.size, ...plain.values()]);
      }
    }),
  );
});
