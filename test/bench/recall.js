// npm run bench:recall -- DATA_FOLDER [--rows message,cards] [--runs bm25,none,embedder,default]
//   [--embedder MODEL] [--reranker MODEL] [--without SIGNAL,...] [--settings JSON] [--sizes 10,10000]
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { rankingWeights } from '../../dist/search/weights.js';
import { ROWS } from './recall-rows.js';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rows: text(Object.keys(ROWS).join()),
    runs: text('bm25,none,default'),
    embedder: text('default'),
    reranker: text('default'),
    without: text(''),
    settings: text('{}'),
    sizes: text('10,10000'),
  },
});
const [folder] = positionals;
if (!folder || !existsSync(join(folder, 'locomo'))) {
  console.error(
    'Give the folder that holds locomo/, madial/, memorybank/ and no-memory/. See docs/benchmarks.md.',
  );
  process.exit(2);
}

const extra = JSON.parse(values.settings);
const RUNS = {
  bm25: ['BM25', undefined],
  none: ['No models', { ...extra, embedder: 'off', reranker: 'off' }],
  embedder: ['Embedder alone', { embedder: values.embedder, ...extra, reranker: 'off' }],
  default: ['Both models', { embedder: values.embedder, reranker: values.reranker, ...extra }],
};

// The owner runs in this process, so a signal is switched off by taking away its weight.
for (const group of Object.values(rankingWeights()))
  for (const signal of values.without.split(','))
    if (signal in group) group[signal] = group[signal].map(() => 0);

const percent = (results) =>
  ((100 * results.reduce((sum, { value }) => sum + value, 0)) / results.length).toFixed(1);
const runs = values.runs.split(',').map((name) => RUNS[name]);
console.log(`| Percent: all (second half) | Cases | ${runs.map(([label]) => label).join(' | ')} |`);
console.log(`|---|---|${'---|'.repeat(runs.length)}`);
for (const row of values.rows.split(',')) {
  const table = new Map();
  for (const [column, [, settings]] of runs.entries()) {
    const add = (name, half, value) => {
      if (!table.has(name))
        table.set(
          name,
          runs.map(() => []),
        );
      table.get(name)[column].push({ half, value: Number(value) });
    };
    await ROWS[row](folder, settings, add, values);
  }
  for (const [name, columns] of table) {
    const cells = columns.map((results) =>
      results.length === 0 ? '' : `${percent(results)} (${percent(results.filter(({ half }) => half))})`,
    );
    console.log(`| ${name} | ${columns.at(-1).length} | ${cells.join(' | ')} |`);
  }
}
