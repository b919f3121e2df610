import { z } from 'zod';
import { dataFile } from '../vault/data-file.js';

/** Which models had a say. */
export type Judge = 'keywords' | 'embedder' | 'reranker';

export type Signals = Readonly<Record<string, number>>;

const group = z.record(z.string(), z.tuple([z.number(), z.number()]));
const groups = z.object({
  messages: group,
  reranked_messages: group,
  records: group,
  found: group,
  admission: group,
  reranked_admission: group,
});
const constants = z.record(
  z.enum([
    'common_rank',
    'rare_rank',
    'least_rarity',
    'slight_word',
    'shared_characters',
    'telling_weight',
    'common_term',
    'variant_term',
    'name_term',
    'period_term',
    'side_term',
    'short_query_terms',
    'probe_span',
    'meaning_span',
    'cue_handicap',
    'chance_coverage',
    'missing_across',
    'similarity_across',
    'translation',
    'same_topic',
    'opening_words',
    'leaning_weight',
    'meaning_veto',
    'doubt_below',
    'doubt_above',
  ]),
  z.number(),
);

export type Group = keyof z.output<typeof groups>;

export const rankingWeights = dataFile('ranking.yaml', groups.extend({ constants }));

export const constant = (name: keyof z.output<typeof constants>): number => rankingWeights().constants[name];

/** The weighted sum of the signals, by the weights for keywords alone or those for a model too. One that is absent counts as 0. */
export function weigh(of: Group, judge: Judge, signals: Signals): number {
  const [weights, column] = [rankingWeights()[of], judge === 'keywords' ? 0 : 1];
  let sum = 0;
  for (const name in signals) sum += (weights[name]?.[column] ?? 0) * (signals[name] ?? 0);
  return sum;
}

export const logistic = (value: number): number => 1 / (1 + Math.exp(-value));
