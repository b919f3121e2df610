// Whether a clause states a lasting fact. It weighs what the other classifiers say: a true fact has a plain subject.

import { meanOf, predict, sumOf, trainedModel } from '../../../search/classifiers/model.js';
import { isHan, tokensOf } from '../../../search/classifiers/ngrams.js';
import type { Reading } from '../../../search/classifiers/reading.js';
import { relationsIn } from '../people.js';
import { wording } from '../wording.js';
import { ASPECTS_OF } from './aspects.js';

type Judged = Pick<Reading, 'text' | 'act' | 'aspects' | 'flags' | 'displaces'>;

const logOdds = (chance: number): number => Math.log((chance + 0.002) / (1.002 - chance));

export function lastingInputs({ text, act, aspects, flags, displaces }: Judged): number[] {
  const topics = Object.values(ASPECTS_OF).map((own) => sumOf(aspects, own));
  const { first_person, this_once, supposes } = wording();
  return [
    ...Object.values(act).map(logOdds),
    act.fact ?? 0,
    ...topics,
    logOdds(Math.max(...topics)),
    logOdds(Math.max(...Object.values(aspects))),
    ...Object.values(flags),
    displaces,
    Math.log(1 + tokensOf(text).length),
    ...[first_person, this_once, supposes, /[?？]$/, /\d/].map((pattern) => Number(pattern.test(text))),
    Number(isHan(text)),
    Number(relationsIn(text).length > 0),
  ];
}

export function lastingChance(reading: Reading): number {
  const inputs = lastingInputs(reading);
  const forms = reading.vector ? ['lasting', 'lasting-embedded'] : ['lasting'];
  return meanOf(forms.map((name) => predict(trainedModel(name), new Map(), inputs))).lasting ?? 0;
}
