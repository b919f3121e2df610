// npm run fit:ranking -- DATA_FOLDER [--groups messages,records] [--reuse] [--without SIGNAL,...]
// Rewrites the weights of data/ranking.yaml, and saves those fitted without each set for `bench:recall --left-out`.
// `--reuse` fits to the signals that the last run saw. `--without` only reports what leaving signals out would do.
// With KEEPSAKE_MODELS=off, only the weights for keywords alone are fitted.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { isSeq, parseDocument } from 'yaml';
import { z } from 'zod';
import { type Example, exampleSchema, fit, outcome, scoreOf, type Task, type Weights } from './fit.js';

const RANKING = 'data/ranking.yaml';
const CACHE = process.env.KEEPSAKE_BENCH_CACHE ?? 'node_modules/.cache/recall';
const FOLDS = join(CACHE, 'left-out.json');
/** The logit of the default `admit_threshold`. */
const bar = Math.log(0.65 / 0.35);

/** In order, since each group sees what those before it make. For each column, a task. */
const TASKS: Record<string, Task[]> = {
  messages: [{ first: 10 }, { first: 10 }],
  reranked_messages: [{ first: 10 }],
  records: [{ first: 5 }, { first: 5 }],
  found: [0.3, 0.22].map((passing) => ({ kind: 'absent', passing, bar: 0 })),
  admission: [0.022, 0.017].map((passing) => ({ kind: 'idle', passing, bar })),
};

const groupSchema = z.record(z.string(), z.array(z.number()));
const foldsSchema = z.record(z.string(), z.record(z.string(), groupSchema));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    groups: { type: 'string', default: Object.keys(TASKS).join() },
    reuse: { type: 'boolean' },
    without: { type: 'string' },
  },
});
const [folder] = positionals;
const groups = values.groups.split(',');
if (!folder || !existsSync(join(folder, 'locomo')) || !groups.every((group) => group in TASKS)) {
  console.error(
    `Give the folder of the sets (see docs/benchmarks.md), and groups among ${Object.keys(TASKS).join(', ')}.`,
  );
  process.exit(2);
}

mkdirSync(CACHE, { recursive: true });
const document = parseDocument(readFileSync(RANKING, 'utf8'));
const folds = foldsSchema.parse(existsSync(FOLDS) ? JSON.parse(readFileSync(FOLDS, 'utf8')) : {});
const shipped = (group: string): Record<string, number[]> => groupSchema.parse(document.toJS()[group]);
const columnOf = (group: Record<string, number[]>, column: number): Weights =>
  Object.fromEntries(Object.entries(group).map(([name, both]) => [name, both[column] ?? 0]));
const rounded = (weight: number): number => Number(weight.toFixed(2));

function examplesOf(group: string, from: string): Example[] {
  const file = join(CACHE, `${group}.json`);
  if (!values.reuse)
    execFileSync(process.execPath, ['test/bench/recall-examples.js', from, group, file], {
      stdio: 'inherit',
    });
  return z.array(exampleSchema).parse(JSON.parse(readFileSync(file, 'utf8')));
}

/** A second stage builds on the first one's sum, which must leave out the same set. */
function afterFirstStage(group: string, examples: Example[], leftOut: string): Example[] {
  const stage = /^reranked_(.*)/.exec(group)?.[1];
  if (!stage) return examples;
  const weights = columnOf(folds[leftOut]?.[stage] ?? shipped(stage), 1);
  return examples.map((example) => ({
    ...example,
    rows: example.rows.map((row) => ({ ...row, signals: { ...row.signals, first: scoreOf(row, weights) } })),
  }));
}

function report(heading: string, outcomes: [Example, number][]): void {
  const labelOf = ({ family, kind, near }: Example): string =>
    kind === 'asked' ? family : `${family} (${kind}${near ? ', near' : ''})`;
  const cells = [...new Set(outcomes.map(([example]) => labelOf(example)))].map((label) => {
    const own = outcomes.filter(([example]) => labelOf(example) === label);
    return `${label} ${((100 * own.reduce((sum, [, value]) => sum + value, 0)) / own.length).toFixed(1)}`;
  });
  console.log(`${heading}, each set left out: ${cells.join('; ')}`);
}

/** By the set that is left out; under '', with none. */
function fitColumn(group: string, task: Task, column: number, examples: Example[]): Map<string, Weights> {
  if (examples.length === 0) return new Map();
  const kept = Object.entries(columnOf(shipped(group), column)).filter(
    ([name]) => !values.without?.split(',').includes(name),
  );
  const isChosen = (name: string): boolean => {
    const node = document.getIn([group, name], true);
    return isSeq(node) && /^\s*Chosen/.test(node.comment ?? '');
  };
  const chosen = Object.fromEntries(kept.filter(([name]) => isChosen(name)));
  let free = Object.fromEntries(kept.filter(([name]) => !isChosen(name)));
  const [fitted, outcomes] = [new Map<string, Weights>(), [] as [Example, number][]];
  for (const leftOut of ['', ...new Set(examples.map(({ set }) => set))]) {
    const all = afterFirstStage(group, examples, leftOut);
    const weights = fit(
      task,
      all.filter(({ set }) => set !== leftOut),
      free,
      chosen,
    );
    if (leftOut === '') free = Object.fromEntries(Object.entries(weights).filter(([name]) => name in free));
    for (const example of all)
      if (example.set === leftOut) outcomes.push([example, outcome(task, example, weights)]);
    fitted.set(leftOut, weights);
  }
  report(`${group}, ${column ? 'with models' : 'by keywords'}`, outcomes);
  return fitted;
}

for (const group of groups) {
  const [examples, tasks = []] = [examplesOf(group, folder), TASKS[group]];
  // The reranker is fitted with an embedder, and has the same weights without one.
  const columns = tasks.map((task, at) => {
    const column = tasks.length === 1 ? 1 : at;
    return fitColumn(
      group,
      task,
      column,
      examples.filter((example) => example.column === column),
    );
  });
  if (values.without !== undefined) continue;
  const before = shipped(group);
  const both = (set: string, name: string): number[] =>
    [columns[0], columns.at(-1)].map((fitted, at) =>
      rounded(fitted?.get(set)?.[name] ?? before[name]?.[at] ?? 0),
    );
  const names = Object.keys(before);
  for (const name of names)
    for (const [at, weight] of both('', name).entries()) document.setIn([group, name, at], weight);
  for (const set of columns[0]?.keys() ?? [])
    if (set)
      folds[set] = {
        ...folds[set],
        [group]: Object.fromEntries(names.map((name) => [name, both(set, name)])),
      };
  writeFileSync(RANKING, document.toString({ lineWidth: 0, flowCollectionPadding: false }));
  writeFileSync(FOLDS, JSON.stringify(folds));
}
