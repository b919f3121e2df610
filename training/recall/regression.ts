// Regularised softmax and logistic regression, by Newton's method.

/** Rows of signals that compete, and how the right answer is shared among them. */
export interface Choice {
  rows: readonly Float64Array[];
  /** For each row, what is added to its weighted sum. */
  offsets: readonly number[];
  targets: readonly number[];
  weight: number;
}

const MAX_STEPS = 30;
const SETTLED = 0.003;
/** No weight moves further in one step, since far from the optimum Newton's method overshoots. */
const LONGEST_STEP = 2;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] ?? 0) * (b[i] ?? 0);
  return sum;
}

/** A yes or no is a choice between the row and a row of zeros. */
export const yesOrNo = (row: Float64Array, offset: number, yes: boolean, weight: number): Choice => ({
  rows: [row, new Float64Array(row.length)],
  offsets: [offset, 0],
  targets: [Number(yes), Number(!yes)],
  weight,
});

function addScaled(to: Float64Array, values: Float64Array, factor: number): void {
  if (factor !== 0) for (let i = 0; i < values.length; i++) to[i] = (to[i] ?? 0) + factor * (values[i] ?? 0);
}

/** Gauss-Jordan elimination of a positive definite matrix, whose rows end in the right-hand side. */
function solve(system: Float64Array[]): number[] {
  for (const [i, pivot] of system.entries())
    for (const row of system) if (row !== pivot) addScaled(row, pivot, -(row[i] ?? 0) / (pivot[i] ?? 1));
  return system.map((row, i) => (row.at(-1) ?? 0) / (row[i] ?? 1));
}

/** The weights that make the targets likeliest. `ridge` pulls each towards 0, against choices that weigh 1 in all. */
export function regress(choices: readonly Choice[], start: Float64Array, ridge: number): Float64Array {
  const [weights, size] = [start.slice(), start.length];
  const total = choices.reduce((sum, { weight }) => sum + weight, 0);
  for (let step = 0; step < MAX_STEPS; step++) {
    const gradient = weights.map((weight) => ridge * weight);
    const hessian = Array.from({ length: size }, (_, i) => new Float64Array(size + 1).fill(ridge, i, i + 1));
    const addSquare = (row: Float64Array, factor: number): void => {
      for (const [i, line] of hessian.entries()) addScaled(line, row, factor * (row[i] ?? 0));
    };
    for (const { rows, offsets, targets, weight } of choices) {
      const scores = rows.map((row, at) => dot(row, weights) + (offsets[at] ?? 0));
      const best = Math.max(...scores);
      const odds = scores.map((score) => Math.exp(score - best));
      const [sum, share, mean] = [odds.reduce((a, b) => a + b), weight / total, new Float64Array(size)];
      for (const [at, row] of rows.entries()) {
        const chance = (odds[at] ?? 0) / sum;
        addScaled(mean, row, chance);
        addScaled(gradient, row, share * (chance - (targets[at] ?? 0)));
        addSquare(row, share * chance);
      }
      addSquare(mean, -share);
    }
    for (const [i, line] of hessian.entries()) line[size] = gradient[i] ?? 0;
    const change = Float64Array.from(solve(hessian));
    const longest = Math.max(...change.map(Math.abs));
    addScaled(weights, change, -Math.min(1, LONGEST_STEP / longest));
    if (longest < SETTLED) break;
  }
  return weights;
}
