// Cuts a sentence where it turns from one job to another. Only words are read, so every machine cuts alike.

import { likeliest, predict, sumOf, trainedModel } from '../../../search/classifiers/model.js';
import { gapFeatures, isHan, tokensOf } from '../../../search/classifiers/ngrams.js';
import { Reading } from '../../../search/classifiers/reading.js';
import { ASPECTS_OF } from '../classify/aspects.js';
import { TOPICS } from '../kinds.js';
import { wording } from '../wording.js';

/** The acts that are addressed to the assistant, and so are no part of a fact. */
export const ADDRESSES = ['request', 'relay', 'play', 'leave', 'forget'];

/** How sure the classifier must be of a gap that has no comma or conjunction. */
const UNMARKED_GAP = 0.5;
/** From here on, a gap is cut whatever stands on its two sides. */
const SURE_GAP = 0.7;

interface Gap {
  at: number;
  chance: number;
}

function gapsIn(sentence: string): Gap[] {
  const tokens = tokensOf(sentence);
  const joins = new RegExp(`^(?:${wording().joins.source})`, 'iu');
  return tokens.flatMap(({ start, term }, at) => {
    const before = tokens[at - 1];
    if (!before || !/[\p{L}\d]/u.test(term) || /^[-/'’.]$/.test(sentence.slice(before.end, start))) return [];
    const between = sentence.slice(before.end, start);
    const spaced = between !== '' && isHan(term) && isHan(before.term);
    const marked = spaced || /[,，;；—–]| - /.test(between) || joins.test(sentence.slice(start));
    const { gap: chance = 0 } = predict(trainedModel('gaps'), gapFeatures(sentence, tokens, at));
    return marked || chance > UNMARKED_GAP ? { at: start, chance } : [];
  });
}

/** A medicine may be stopped while the illness goes on, so the two are no one subject. */
const SUBJECTS = [
  ...TOPICS.map((topic) => ASPECTS_OF[topic].filter((aspect) => aspect !== 'medicine')),
  ['medicine'],
];

export const sharedTopic = (a: Reading, b: Reading): number =>
  SUBJECTS.reduce((sum, aspects) => sum + sumOf(a.aspects, aspects) * sumOf(b.aspects, aspects), 0);

/** Whether it hands over someone else's words. */
export const relays = ({ act, text }: Reading, sure: number): boolean =>
  (act.relay ?? 0) > sure || (sumOf(act, ['relay', 'request']) > 0.5 && wording().rewords.test(text));

function standApart(left: Reading, right: Reading, chance: number): boolean {
  const [asksLeft, asksRight] = [sumOf(left.act, ADDRESSES), sumOf(right.act, ADDRESSES)];
  if (relays(left, 0.4)) return true;
  if ((left.act.if ?? 0) > 0.7) return false;
  const [statesLeft = 0, statesRight = 0] = [left.act.fact, right.act.fact];
  if (Math.max(statesLeft, statesRight) > 0.9 && Math.min(statesLeft, statesRight) < 0.3 && chance > 0.05)
    return true;
  if (Math.max(asksLeft, asksRight) > 0.6) return Math.min(asksLeft, asksRight) < 0.5 && chance > 0.1;
  if (Math.max(left.act.chat ?? 0, right.act.chat ?? 0) > 0.8) return chance > 0.2;
  const sure = ({ aspects }: Reading): number => aspects[likeliest(aspects)] ?? 0;
  const bothFacts = Math.min(left.act.fact ?? 0, right.act.fact ?? 0) > 0.6;
  return (
    bothFacts && sharedTopic(left, right) < 0.15 && Math.min(sure(left), sure(right)) > 0.75 - chance / 2
  );
}

/** "When I ask about wine, name the grape" is one statement, though its second half is a request. */
function makeAWish(left: Reading, right: Reading): boolean {
  if (
    Math.min(left.aspects.format ?? 0, right.aspects.format ?? 0) > 0.6 &&
    (left.act.fact ?? 0) > 0.5 &&
    tokensOf(left.text).length < 5
  )
    return true;
  const { aspects, act } = new Reading(left.text + right.text);
  const isCondition =
    (left.aspects.wish ?? 0) > 0.1 && (left.aspects.wish ?? 0) >= (right.aspects.wish ?? 0) / 2;
  const isWhole =
    (left.aspects.wish ?? 0) > 0.9 && (left.act.fact ?? 0) > 0.9 && tokensOf(left.text).length > 12;
  return isCondition && !isWhole && (aspects.wish ?? 0) > 0.6 && sumOf(act, ['fact', 'if']) > 0.2;
}

/** They join back into exactly the sentence. */
export function clausesOf(sentence: string): string[] {
  const gaps = gapsIn(sentence);
  const clauses: string[] = [];
  let from = 0;
  for (const [index, { at, chance }] of gaps.entries()) {
    const next = gaps.slice(index + 1).find((gap) => tokensOf(sentence.slice(at, gap.at)).length > 1);
    const [left, right] = [new Reading(sentence.slice(from, at)), new Reading(sentence.slice(at, next?.at))];
    if ((chance < SURE_GAP && !standApart(left, right, chance)) || makeAWish(left, right)) continue;
    clauses.push(left.text);
    from = at;
  }
  return [...clauses, sentence.slice(from)];
}
