// How one column of one group of weights is fitted to examples, and judged on them.
import { z } from 'zod';
import { type Choice, regress, yesOrNo } from './regression.js';

export const exampleSchema = z.object({
  /** What is left out together. */
  set: z.string(),
  /** The kind of vault that it was asked of. */
  family: z.string(),
  /** It needs a memory, needs none, or asks for one that is not there. */
  kind: z.enum(['asked', 'idle', 'absent']),
  /** It has no memory, and was written to resemble one. Such examples do not set a threshold. */
  near: z.boolean().default(false),
  column: z.number(),
  golds: z.number(),
  rows: z.array(z.object({ gold: z.boolean(), signals: z.record(z.string(), z.number()) })),
});

export type Example = z.output<typeof exampleSchema>;
export type Weights = Record<string, number>;
type Row = Example['rows'][number];

/** An order is judged by its first few. A gate is moved until a share of one kind of example passes it. */
export type Task = { first: number } | { kind: Example['kind']; passing: number; bar: number };

/** Only the best candidates have these signals, and the others would show nothing of their worth. */
const LATE = ['reranker', 'aspect', 'affinity'];

const RIDGE = { order: 0.002, gate: 0.0001 };
/** Against a missed memory. A wrong card beside the right one is often a fair one that has no label. */
const COST = { idle: 4, absent: 5, asked: 0.2 };

/** Against the other examples of its kind. */
const NEAR_COST = { idle: 2, absent: 0.4, asked: 1 };

export function scoreOf({ signals }: Row, weights: Weights): number {
  // A candidate that the reranker did not read keeps its first verdict.
  if ('first' in weights && !('reranker' in signals)) return signals.first ?? 0;
  let sum = 0;
  for (const name in weights) sum += (weights[name] ?? 0) * (signals[name] ?? 0);
  return sum;
}

const bestOf = (rows: readonly Row[], weights: Weights): number =>
  Math.max(...rows.map((row) => scoreOf(row, weights)));

/** A set counts by the root of its size, so that the largest does not decide alone. */
function balancer(examples: readonly Example[]): (example: Example) => number {
  const keyOf = ({ family, kind }: Example): string => family + kind;
  const sizes = new Map<string, number>();
  for (const example of examples) sizes.set(keyOf(example), (sizes.get(keyOf(example)) ?? 0) + 1);
  return (example) => 1 / Math.sqrt(sizes.get(keyOf(example)) ?? 1);
}

function passingShare(examples: readonly Example[], weights: Weights, bar: number): number {
  return examples.filter(({ rows }) => bestOf(rows, weights) >= bar).length / examples.length;
}

/** The weights of the `free` signals, beside those that are `chosen`. */
export function fit(task: Task, examples: readonly Example[], free: Weights, chosen: Weights): Weights {
  const [names, balance] = [Object.keys(free), balancer(examples)];
  const vectorOf = ({ signals }: Row): Float64Array => Float64Array.from(names, (name) => signals[name] ?? 0);
  const choices = examples.flatMap((example): Choice[] => {
    const late = LATE.filter((name) => name in free && example.rows.some(({ signals }) => name in signals));
    const rows = example.rows.filter(({ signals }) => late.every((name) => name in signals));
    const [golds, weight] = [rows.filter(({ gold }) => gold), balance(example)];
    if ('first' in task) {
      const [offsets, targets] = [
        rows.map((row) => scoreOf(row, chosen)),
        rows.map(({ gold }) => Number(gold) / golds.length),
      ];
      return golds.length > 0 ? [{ rows: rows.map(vectorOf), offsets, targets, weight }] : [];
    }
    // One right card is enough, so only the first is asked for.
    return rows
      .filter((row) => !row.gold || row === golds[0])
      .map((row) =>
        yesOrNo(
          vectorOf(row),
          scoreOf(row, chosen),
          row.gold,
          weight * (row.gold ? 1 : COST[example.kind] * (example.near ? NEAR_COST[example.kind] : 1)),
        ),
      );
  });
  const found = regress(
    choices,
    Float64Array.from(Object.values(free)),
    RIDGE['first' in task ? 'order' : 'gate'],
  );
  const weights = { ...chosen, ...Object.fromEntries(names.map((name, i) => [name, found[i] ?? 0])) };
  if ('first' in task) return weights;
  const judged = examples.filter(({ kind, near }) => kind === task.kind && !near);
  for (let step = 4; step > 0.01; step /= 2)
    weights.base =
      (weights.base ?? 0) + (passingShare(judged, weights, task.bar) > task.passing ? -step : step);
  return weights;
}

/** For an order, the share of the gold among its first few. For a gate, whether the gold passes, or else anything. */
export function outcome(task: Task, { kind, rows, golds }: Example, weights: Weights): number {
  if ('bar' in task)
    return Number(
      bestOf(
        rows.filter(({ gold }) => gold || kind !== 'asked'),
        weights,
      ) >= task.bar,
    );
  const ordered = rows
    .map((row) => ({ ...row, score: scoreOf(row, weights) }))
    .sort((a, b) => b.score - a.score);
  return Math.min(1, ordered.slice(0, task.first).filter(({ gold }) => gold).length / golds);
}
