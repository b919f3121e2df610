import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { VectorIndex } from '../../src/search/vector-index.js';
import { textKey, VectorTable } from '../../src/search/vector-table.js';
import { scratch } from '../support/scratch.js';

function unitVectors(count: number, width: number) {
  const values = fc.sample(fc.noBias(fc.integer({ min: -999, max: 999 })), count * width);
  return Array.from({ length: count }, (_, row) => {
    const vector = Float32Array.from(values.slice(row * width, (row + 1) * width));
    const length = Math.hypot(...vector);
    return vector.map((value) => value / length);
  });
}

function tableOf(vectors: Float32Array[], file = join(scratch(), 'model.vectors')) {
  const table = new VectorTable(file);
  table.add(vectors.map((vector, row) => [textKey(`${row}`), vector]));
  return table;
}

it.each([
  { width: 21, count: 5000, simd: true },
  { width: 384, count: 300, simd: true },
  { width: 21, count: 300, simd: false },
])('scans to the items that one comparison after another finds: %o', ({ width, count, simd }) => {
  if (!simd) vi.spyOn(WebAssembly, 'validate').mockReturnValue(false);
  onTestFinished(() => void vi.restoreAllMocks());
  const vectors = unitVectors(count, width);
  const rowsOf = (item: number) => (item % 3 ? [item] : [item, (item * 7) % count]);
  const index = new VectorIndex<number>(tableOf(vectors), (item) => rowsOf(item).map(String));
  const [query, items] = [vectors[1]!, new Set<number>()];
  const check = () => {
    const cosine = (row: number) => vectors[row]!.reduce((sum, value, i) => sum + value * query[i]!, 0);
    const expected = [...items].filter((item) => item % 5).map((item) => index.similarity(item, query)!);
    const hits = index.search(query, { limit: 8, accept: (item) => item % 5 > 0 });
    expect(hits.map(({ score }) => score)).toEqual(expected.sort((a, b) => b - a).slice(0, 8));
    for (const { item, score } of hits) expect(score).toBeCloseTo(Math.max(...rowsOf(item).map(cosine)), 1.7);
  };
  for (let item = 0; item < count; item++) if (items.add(item)) index.link(item);
  check();
  for (let item = 0; item < count; item++) if (item % 4 && items.delete(item)) index.remove(item);
  check();
  items.add(1);
  index.link(1);
  check();
});

it('does not overflow on the widest vectors that are all alike', () => {
  const flat = new Float32Array(4096).fill(1 / 64);
  const scores = new Float32Array(1);
  tableOf([flat]).rows!.scan(Uint32Array.of(0), flat, scores);
  expect(scores[0]).toBeCloseTo(1, 3);
});

it('loads the sound rows of a damaged cache, and goes on adding to it', async () => {
  const [file, vectors] = [join(scratch(), 'model.vectors'), unitVectors(4, 8)];
  tableOf(vectors, file);
  const bytes = readFileSync(file);
  bytes[60]! ^= 1;
  writeFileSync(file, bytes.subarray(0, -3));
  const held = async () => {
    const table = new VectorTable(file);
    await table.load();
    return { table, rows: [0, 1, 2, 3].filter((row) => table.rowOf(textKey(`${row}`)) !== undefined) };
  };
  const { table, rows } = await held();
  expect(rows).toEqual([0, 2]);
  table.add([[textKey('3'), vectors[3]!]]);
  expect((await held()).rows).toEqual([0, 2, 3]);
});
