// npm run bench:recall -- DATA_FOLDER [--left-out] [--rows message,cards] [--runs bm25,none,embedder,default]
//   [--sample N] [--embedder MODEL] [--reranker MODEL] [--without SIGNAL,...] [--sizes 0,10000]
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { rankingWeights } from '../../dist/search/weights.js';
import { CACHE, closeModels } from './recall-models.js';
import { ROWS } from './recall-rows.js';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'left-out': { type: 'boolean' },
    rows: text(Object.keys(ROWS).join()),
    runs: text('bm25,none,default'),
    sample: text('Infinity'),
    embedder: text('default'),
    reranker: text('default'),
    without: text(''),
    sizes: text('0,10000'),
  },
});
const [folder] = positionals;
const foldsFile = join(CACHE, 'left-out.json');
if (!folder || !existsSync(join(folder, 'locomo')) || (values['left-out'] && !existsSync(foldsFile))) {
  console.error(
    'Give the folder of the sets; for --left-out, run fit:ranking first. See docs/benchmarks.md.',
  );
  process.exit(2);
}

const { embedder, reranker } = values;
const RUNS = {
  bm25: { label: 'BM25' },
  none: { label: 'No models', models: {} },
  embedder: { label: 'Embedder alone', models: { embedder } },
  default: { label: 'Both models', models: { embedder, reranker } },
};
const runs = Object.fromEntries(values.runs.split(',').map((name) => [name, RUNS[name]]));

const shipped = structuredClone(rankingWeights());
const folds = values['left-out'] ? JSON.parse(readFileSync(foldsFile, 'utf8')) : {};
for (const group of [shipped, ...Object.values(folds)].flatMap(Object.values))
  for (const signal of values.without.split(',')) if (Array.isArray(group[signal])) group[signal] = [0, 0];
/** The owner runs in this process, so each question can be given the weights that were fitted without its set. */
const prepare = ({ set }) => Object.assign(rankingWeights(), shipped, folds[set]);

const options = { runs, prepare, sample: Number(values.sample), sizes: values.sizes.split(',').map(Number) };
const percent = (results) =>
  ((100 * results.reduce((sum, value) => sum + value, 0)) / results.length).toFixed(1);
console.log(
  `| Percent | Cases | ${Object.values(runs)
    .map(({ label }) => label)
    .join(' | ')} |`,
);
console.log(`|---|---|${'---|'.repeat(Object.keys(runs).length)}`);
for (const row of values.rows.split(',')) {
  const table = new Map();
  await ROWS[row](folder, options, (name, run, value) => {
    if (!table.has(name)) table.set(name, Object.fromEntries(Object.keys(runs).map((key) => [key, []])));
    table.get(name)[run].push(Number(value));
  });
  for (const [name, byRun] of table) {
    const columns = Object.values(byRun);
    console.log(`| ${name} | ${columns[0].length} | ${columns.map(percent).join(' | ')} |`);
  }
}
closeModels();
