// The features by which two texts are compared: a request with a fact, and a fact with a newer statement.

import { queryTerms } from '../../../search/query-terms.js';

import { type Features, predict, type Scores, sumOf, trainedModel } from './linear-model.js';
import { isHan } from './ngrams.js';
import { cosine, roughVector } from './word-vectors.js';

export interface Statement {
  text: string;
  aspects: Scores;
  flags: Scores;
  displaces: number;
  terms: ReadonlyMap<string, number>;
  rough: Float32Array;
}

export interface Request {
  needs: Scores;
  terms: ReadonlyMap<string, number>;
  rough: Float32Array;
}

/** A term that the training examples have often says little when two texts share it. */
export function weightedTerms(text: string): Map<string, number> {
  const { features, ofFeatures } = trainedModel('rarity');
  const rarity = (term: string): number => {
    const row = features.get(term);
    return row === undefined ? 1 : (ofFeatures.rows[row] ?? 0) * ofFeatures.scale;
  };
  const worth = (term: string): number => (isHan(term) ? 0.7 : 1) * rarity(term) ** 2;
  return new Map([...queryTerms(text)].map(([term, weight]) => [term, Math.min(1, weight) * worth(term)]));
}

/** Only its likely aspects are kept, so that thousands of statements compare quickly. */
export function statementOf({
  text,
  aspects,
  flags,
  displaces,
}: Omit<Statement, 'terms' | 'rough'>): Statement {
  const likely = Object.entries(aspects).filter(([, chance]) => chance > 0.01);
  return {
    text,
    aspects: Object.fromEntries(likely),
    flags,
    displaces,
    terms: weightedTerms(text),
    rough: roughVector(text),
  };
}

/** The chance that both are of one aspect. */
export function agreement(a: Scores, b: Scores): number {
  let sum = 0;
  for (const aspect in b) sum += (a[aspect] ?? 0) * (b[aspect] ?? 0);
  return sum;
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
    ['rough', 2 * cosine(request.rough, fact.rough)],
    ['rule', fact.flags.rule ?? 0],
    ['other', fact.flags.other ?? 0],
    ['closeness', 4 * ((closeness ?? 0.4) - 0.4)],
  ]);
}

/** The log odds that a fact bears on a request. */
export function bearing(request: Request, fact: Statement, closeness?: number): number {
  const model = trainedModel(closeness === undefined ? 'bearing' : 'bearing-embedded');
  const { bears = 0 } = predict(model, bearingFeatures(request, fact, closeness));
  return Math.log(bears / (1 - bears));
}

/** Two plans for January have nothing in common. */
export const withoutDates = (terms: Request['terms']): Request['terms'] =>
  new Map([...terms].filter(([term]) => !DATE_TERM.test(term)));
const DATE_TERM =
  /^(\d+|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uar|ruar|ch|il|e|i|ust|t|temb|ob|emb)?)$|[月号]/;

/** Aspects whose facts give way to one another alike. Of some a person has one at a time, and of others many. */
const GROUPS = {
  home: ['city', 'dwelling'],
  job: ['job'],
  workplace: ['workplace', 'contact'],
  partner: ['partner'],
  pet: ['pet'],
  travel: ['vehicle', 'transport'],
  device: ['device'],
  medicine: ['medicine'],
  body: ['condition', 'mobility'],
  diet: ['diet', 'drink'],
  money: ['budget'],
  plan: ['plan'],
  tools: ['tech', 'decision'],
};

export function changeFeatures(older: Statement, newer: Statement, closeness?: number): Features {
  const { shared, ofA, ofB } = overlap(withoutDates(older.terms), withoutDates(newer.terms));
  const agreed = Math.sqrt(agreement(older.aspects, newer.aspects));
  const { new: starts = 0, end = 0, fix = 0, also = 0, other = 0 } = newer.flags;
  const changes = newer.displaces;
  const [near, touched] = [3 * ((closeness ?? 0.5) - 0.5), Math.sqrt(Math.min(1, shared))];
  const rough = cosine(older.rough, newer.rough);
  const likeness = { agreed, touched, near, rough, ofOlder: ofA, ofNewer: ofB };
  const byGroup = Object.entries(GROUPS).flatMap(([group, aspects]) => {
    const both = Math.sqrt(sumOf(older.aspects, aspects) * sumOf(newer.aspects, aspects));
    return Object.entries({ both: 1, changes, end, touched }).map(
      ([name, value]) => [`${group} ${name}`, both * value] as const,
    );
  });
  return new Map([
    ...Object.entries({
      ...likeness,
      changes,
      starts,
      end,
      fix,
      also,
      otherSubject: Math.abs(other - (older.flags.other ?? 0)),
      olderEnded: older.flags.end ?? 0,
    }),
    ...Object.entries(likeness).map(([name, value]) => [`changes ${name}`, changes * value] as const),
    ...byGroup,
  ]);
}

/** Whether the newer statement `replaces` the older, `keeps` it, or says the `same`. */
export function change(older: Statement, newer: Statement, closeness?: number): Scores {
  const model = trainedModel(closeness === undefined ? 'change' : 'change-embedded');
  return predict(model, changeFeatures(older, newer, closeness));
}
