// How two texts are compared, and whether a fact bears on a request.

import { affinityVector } from '../../../search/classifiers/affinity.js';
import { type Features, predict, type Scores, trainedModel } from '../../../search/classifiers/model.js';
import { rowOf } from '../../../search/classifiers/model-file.js';
import { isHan } from '../../../search/classifiers/ngrams.js';
import { agreement, type Reading } from '../../../search/classifiers/reading.js';
import { cosine, roughVector } from '../../../search/classifiers/word-vectors.js';
import { queryTerms } from '../../../search/query-terms.js';
import { wording } from '../wording.js';

export interface Statement {
  text: string;
  aspects: Scores;
  flags: Scores;
  displaces: number;
  /** From the embedder that the classifiers were trained on. */
  vector: Float32Array | undefined;
  terms: ReadonlyMap<string, number>;
  rough: Float32Array;
  affinity: Float32Array;
}

export interface Request {
  needs: Scores;
  asksNumber: boolean;
  terms: ReadonlyMap<string, number>;
  affinity: Float32Array;
}

export const numbersIn = (text: string): string[] =>
  text.match(/\d+|[两二三四五六七八九十]+|\b(?:two|three|four|five|six|seven|eight|nine|ten)\b/gi) ?? [];

/** A term that the training examples have often says little when two texts share it. */
export function weightedTerms(text: string): Map<string, number> {
  const table = trainedModel('rarity');
  const { ofFeatures } = table;
  const rarity = (term: string): number => {
    const row = rowOf(table, term);
    return row === undefined ? 1 : (ofFeatures.rows[row] ?? 0) * ofFeatures.scale;
  };
  const worth = (term: string): number => (isHan(term) ? 0.7 : 1) * rarity(term) ** 2;
  return new Map([...queryTerms(text)].map(([term, weight]) => [term, Math.min(1, weight) * worth(term)]));
}

export const requestOf = ({ needs, text, affinity }: Reading): Request => ({
  needs,
  asksNumber: wording().asks_number.test(text),
  terms: weightedTerms(text),
  affinity,
});

/** Only its likely aspects are kept, so that thousands of statements compare quickly. */
export function statementOf({
  text,
  aspects,
  flags,
  displaces,
  vector,
}: Omit<Statement, 'terms' | 'rough' | 'affinity'>): Statement {
  const likely = Object.entries(aspects).filter(([, chance]) => chance > 0.01);
  return {
    text,
    aspects: Object.fromEntries(likely),
    flags,
    displaces,
    vector,
    terms: weightedTerms(text),
    rough: roughVector(text),
    affinity: affinityVector(text),
  };
}

/** The weight of the terms that both have, and its share of each one's own. */
export function overlap(
  a: Request['terms'],
  b: Request['terms'],
): { shared: number; ofA: number; ofB: number } {
  let [shared, inA, inB] = [0, 0, 0];
  for (const [term, weight] of a) {
    inA += weight;
    if (b.has(term)) shared += weight;
  }
  if (shared > 0) for (const weight of b.values()) inB += weight;
  return { shared, ofA: shared && shared / inA, ofB: shared && Math.min(1, shared / inB) };
}

/** `closeness` is the calibrated cosine of the two, when there is an embedder. */
export function bearingFeatures(request: Request, fact: Statement, closeness?: number): Features {
  const { shared, ofA } = overlap(request.terms, fact.terms);
  const agreed = agreement(request.needs, fact.aspects);
  return new Map([
    ['agreement', Math.log(0.0005 + agreed) / 3],
    ['shared', Math.sqrt(Math.min(2, shared))],
    ['coverage', ofA],
    ['affinity', 4 * cosine(request.affinity, fact.affinity)],
    ['rule', fact.flags.rule ?? 0],
    ['other', fact.flags.other ?? 0],
    ['closeness', 4 * ((closeness ?? 0.4) - 0.4)],
  ]);
}

/** Log odds for a statement that has a number, when the request asks for one. */
const NUMBER_ODDS = 1.5;

/** The log odds that a fact bears on a request. */
export function bearing(request: Request, fact: Statement, closeness?: number): number {
  const model = trainedModel(closeness === undefined ? 'bearing' : 'bearing-embedded');
  const { bears = 0 } = predict(model, bearingFeatures(request, fact, closeness));
  return (
    Math.log(bears / (1 - bears)) + (request.asksNumber && numbersIn(fact.text).length > 0 ? NUMBER_ODDS : 0)
  );
}
