import { expect, it } from 'vitest';
import { impliedCoverage } from '../../src/search/languages.js';

it('lets meaning stand in for words only where a text is nearer than chance brings many', () => {
  const few = impliedCoverage([0.75, 0.7, 0.4, undefined], 20);
  const crowded = impliedCoverage([0.95, 0.75, ...Array(50).fill(0.72), 0.4], 20);
  expect(few(0.75)).toBeCloseTo(0.5);
  expect(few(0.4)).toBe(0);
  expect(crowded(0.72)).toBe(0);
  expect(crowded(0.75)).toBeLessThan(0.1);
  expect(crowded(0.95)).toBeGreaterThan(0.4);
});
