import { z } from 'zod';
import { dataFile } from '../vault/data-file.js';

/** Which models had a say: a column of `data/ranking.yaml`. */
export const JUDGES = { keywords: 0, embedder: 1, reranker: 2 } as const;
export type Judge = keyof typeof JUDGES;

export type Signals = Readonly<Record<string, number>>;

const group = z.record(z.string(), z.array(z.number()).length(3));
export const rankingWeights = dataFile(
  'ranking.yaml',
  z.object({ messages: group, records: group, need: group, admission: group }),
);

/** The weighted sum of the signals. One that is absent counts as 0. */
export function weigh(of: keyof ReturnType<typeof rankingWeights>, judge: Judge, signals: Signals): number {
  const [weights, column] = [rankingWeights()[of], JUDGES[judge]];
  let sum = 0;
  for (const name in signals) sum += (weights[name]?.[column] ?? 0) * (signals[name] ?? 0);
  return sum;
}

export const logistic = (value: number): number => 1 / (1 + Math.exp(-value));
