// Scores for a grouping of messages. A grouping is a list with one label for each message.

/** Beeferman et al., 1999: how often two messages k apart are wrongly put in one segment or in two. Lower is better. */
export function pk(gold, guess) {
  const cuts = (labels) => labels.map((label, at) => at > 0 && label !== labels[at - 1]);
  const [wanted, made] = [cuts(gold), cuts(guess)];
  const k = Math.max(2, Math.round(gold.length / (wanted.filter(Boolean).length + 1) / 2));
  const apart = (marks, at) => marks.slice(at + 1, at + k + 1).includes(true);
  const probes = gold.slice(k).map((_, at) => Number(apart(wanted, at) !== apart(made, at)));
  return probes.reduce((sum, miss) => sum + miss, 0) / probes.length;
}

/** Elsner and Charniak, 2008: the messages that agree when threads are paired off in the best possible way. */
export function oneToOne(gold, guess) {
  const [rows, columns] = [[...new Set(gold)], [...new Set(guess)]];
  const shared = rows.map(() => columns.map(() => 0));
  for (const [at, label] of gold.entries()) shared[rows.indexOf(label)][columns.indexOf(guess[at])]++;
  // Each round adds the augmenting path that gains most, found by Bellman-Ford, until none gains.
  const rowOf = columns.map(() => -1);
  for (let total = 0; ; ) {
    const gain = rows.map((_, row) => (rowOf.includes(row) ? Number.NEGATIVE_INFINITY : 0));
    const reached = columns.map(() => ({ gain: Number.NEGATIVE_INFINITY, from: -1 }));
    for (let changed = true; changed; ) {
      changed = false;
      for (const [row, counts] of shared.entries())
        for (const [column, count] of counts.entries()) {
          if (count === 0 || rowOf[column] === row || gain[row] + count <= reached[column].gain) continue;
          reached[column] = { gain: gain[row] + count, from: row };
          if (rowOf[column] !== -1)
            gain[rowOf[column]] = reached[column].gain - shared[rowOf[column]][column];
          changed = true;
        }
    }
    const free = reached.map((end, column) => (rowOf[column] === -1 ? end.gain : 0));
    const best = Math.max(...free);
    if (best <= 0) return total;
    total += best;
    for (let column = free.indexOf(best); column !== -1; ) {
      const row = reached[column].from;
      const left = rowOf.indexOf(row);
      rowOf[column] = row;
      column = left;
    }
  }
}
