import { z } from 'zod';
import { dataFile } from '../vault/data-file.js';
import type { Anchors, Embedder, Reranker } from './types.js';

export interface Pair {
  query: string;
  memory: string;
}

type Given = { [K in keyof Anchors]?: number | undefined };

export const calibrationExamples = dataFile(
  'calibration.yaml',
  z.object({
    pairs: z.array(z.object({ query: z.string(), memory: z.string(), cue: z.string() })),
    silent: z.array(z.string()),
  }),
);

/** For a model that the examples cannot place, such as one made for another language. */
const USUAL = { cosine: { unrelated: 0.2, relevant: 0.7 }, logit: { unrelated: -4, relevant: 0 } };
/** A smaller share of the usual gap is taken for noise. */
const LEAST_GAP = 0.06;
/** A language whose gap is a smaller share of the other's is one that the model cannot read, and is left out. */
const LEAST_SHARE = 1 / 3;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

const gapOf = ({ relevant, unrelated }: Anchors): number => relevant - unrelated;

const anchorsOf = (scores: number[][]): Anchors => ({
  relevant: mean(scores.map(([own = 0]) => own)),
  unrelated: mean(scores.map(([, other = 0]) => other)),
});

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] ?? 0) * (b[i] ?? 0);
  return sum;
}

/** Scores each example query against its own memory and against the next one's, unless both are given. */
async function measure(
  given: Given,
  usual: Anchors,
  scorePairs: (pairs: Pair[]) => Promise<number[][]>,
): Promise<Anchors> {
  if (given.unrelated !== undefined && given.relevant !== undefined && given.relevant > given.unrelated)
    return { unrelated: given.unrelated, relevant: given.relevant };
  const { pairs } = calibrationExamples();
  const scores = await scorePairs(pairs);
  const languages = [true, false].map((chinese) =>
    scores.filter((_, i) => /\p{sc=Han}/u.test(pairs[i]?.query ?? '') === chinese),
  );
  const gaps = languages.map((rows) => gapOf(anchorsOf(rows)));
  const read = languages.filter((_, i) => (gaps[i] ?? 0) >= LEAST_SHARE * Math.max(...gaps));
  const found = anchorsOf(read.flat());
  return gapOf(found) >= LEAST_GAP * gapOf(usual) ? found : usual;
}

const ownAndNext = <T>(items: T[], index: number): T[] => [...items, ...items].slice(index, index + 2);

export function measureEmbedder(embed: Embedder['embed'], given: Given): Promise<Anchors> {
  return measure(given, USUAL.cosine, async (pairs) => {
    const queries = await embed(
      pairs.map(({ query }) => query),
      'query',
    );
    const memories = await embed(
      pairs.map(({ memory }) => memory),
      'passage',
    );
    return queries.map((query, index) => ownAndNext(memories, index).map((memory) => dot(query, memory)));
  });
}

export function measureReranker(score: Reranker['score'], given: Given): Promise<Anchors> {
  return measure(given, USUAL.logit, async (pairs) => {
    const memories = pairs.map(({ memory }) => memory);
    const scores: number[][] = [];
    for (const [index, { query }] of pairs.entries())
      scores.push(await score(query, ownAndNext(memories, index)));
    return scores;
  });
}
