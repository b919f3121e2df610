// Timing and printing, for every row of the speed benchmark.

export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];

export const figure = (value) =>
  value >= 100 ? Math.round(value).toLocaleString('en') : value.toPrecision(3);
export const spread = (times) => `${figure(quantile(times, 0.5))} / ${figure(quantile(times, 0.95))} ms`;
/** How many times as long the first took as the second, at the median and at p95. */
export const ratios = (times, base) =>
  [0.5, 0.95].map((share) => `${figure(quantile(times, share) / quantile(base, share))}×`).join(' / ');

export const report = (label, ...cells) => console.log(`  ${label.padEnd(38)}${cells.join('   ')}`);

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The time of each input but the first tenth, which warms up. A slow contender stops at the budget. */
export async function timesOf(inputs, work, budgetMs = 10_000) {
  const times = [];
  for (
    let spent = 0;
    times.length < inputs.length && (spent < budgetMs || times.length < 3);
    spent += times.at(-1)
  )
    times.push(await timed(() => work(inputs[times.length], times.length)));
  return times.slice(Math.floor(times.length / 10));
}

/** Runs a rival, and says so if it cannot be run here. */
export async function orNotRun(name, work) {
  try {
    await work();
  } catch (error) {
    report(name, `not run: ${error.message.trim().split('\n').at(-1)}`);
  }
}
