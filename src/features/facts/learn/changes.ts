// How a new statement stands to the facts that are known. When unsure, both are kept.

import type { View } from '../../../access/view.js';
import { calibrated } from '../../../models/types.js';
import { fold, mentions } from '../../../search/tokenizer.js';
import { overrules, plainText, plainTextOf, type Reversal } from '../../records/index.js';
import { ASPECTS_OF } from '../classify/aspects.js';
import { Reading } from '../classify/classify.js';
import {
  agreement,
  change,
  overlap,
  type Statement,
  statementOf,
  weightedTerms,
  withoutDates,
} from '../classify/comparisons.js';
import { sumOf } from '../classify/linear-model.js';
import { isHan } from '../classify/ngrams.js';
import type { Knowledge } from '../knowledge.js';
import { type Mention, relationsIn, relationsOf, subjectOf } from '../people.js';
import type { Fact } from '../timeline.js';
import { wording } from '../wording.js';

export interface News extends Statement {
  about: Mention | undefined;
  /** When it was said, in epoch milliseconds. */
  at: number;
  day: string;
  vector: Float32Array | undefined;
  /** In a project, what its sentence gives up in so many words. */
  reversals?: readonly Reversal[] | undefined;
}

export interface Standing {
  /** A fact that says this already. */
  repeats: Fact | undefined;
  replaces: Fact[];
  /** Facts said later, which have ended this one. */
  replacedBy: Fact[];
}

/**
 * Why one statement may end another: there is room for one only, both speak of the same thing, or the newer says
 * that something of this kind has been given up. Among hundreds of facts, the classifier's word alone is not enough.
 */
type Ground = 'one at a time' | 'same thing' | 'same kind';

const COMPARED_FACTS = 16;
/** What the classifier must then grant. */
const SURE: Record<Ground, number> = { 'one at a time': 0.2, 'same thing': 0.15, 'same kind': 0.42 };
const SURE_REPEAT = 0.8;
const ONE_AT_A_TIME = [['city', 'dwelling'], ['job'], ['vehicle', 'transport']];
/** With more facts of one kind than this, news that names none of them could mean any. */
const FEW = 3;
const KINSHIP = ['family', 'friend', 'child'];
/** Ending one of these wrongly can do harm. */
const PROTECTIVE = ['allergy', 'medicine', 'condition'];

export const isAllergy = ({ text, aspects }: Statement): boolean =>
  wording().allergy.test(text) || (aspects.allergy ?? 0) > 0.3;
const changes = ({ flags }: Statement): number => sumOf(flags, ['new', 'end', 'fix']);
const numbersIn = (text: string): string[] =>
  text.match(/\d+|[两二三四五六七八九十]+|\b(?:two|three|four|five|six|seven|eight|nine|ten)\b/gi) ?? [];

/** Whether the newer statement speaks of each thing that the older one lists, and not only of its kind. */
export function touchesAll(older: Statement, newer: Statement): boolean {
  const items = older.text
    .replace(new RegExp(`(?:${wording().allergy.source})[a-z]*`, 'giu'), ' ')
    .split(wording().lists)
    .map(weightedTerms)
    .filter((terms) => [...terms.values()].some((weight) => weight > 0.2));
  return items.length > 0 && items.every((terms) => overlap(terms, newer.terms).ofA > 0.3);
}

/** `names` are the terms for whom both are about, which say nothing of what has changed. */
function groundFor(
  older: Statement,
  newer: Statement,
  names: ReadonlyMap<string, number>,
  isOneOfFew: boolean,
): Ground | undefined {
  const ends = sumOf(newer.flags, ['end', 'fix']);
  if (isAllergy(older)) {
    const denied = wording().denies.test(newer.text) || /outgr[eo]w/i.test(newer.text);
    return ends > 0.5 && denied && touchesAll(older, newer) ? 'same thing' : undefined;
  }
  const things = ({ terms }: Statement): Statement['terms'] =>
    new Map([...withoutDates(terms)].filter(([term]) => !names.has(term)));
  const { shared, ofA } = overlap(things(older), things(newer));
  const agreed = agreement(older.aspects, newer.aspects);
  const both = (aspects: readonly string[]): number =>
    Math.min(sumOf(older.aspects, aspects), sumOf(newer.aspects, aspects));
  const isNews = Math.max(changes(newer), newer.displaces) > 0.5 && (newer.flags.also ?? 0) < 0.5;
  const isTaste =
    (older.flags.rule ?? 0) > 0.8 &&
    sumOf(older.aspects, ['diet', 'drink', 'medicine', 'mobility', 'format', 'budget', 'decision']) < 0.5;
  const room = Math.max(...ONE_AT_A_TIME.map(both));
  if (
    !isTaste &&
    ((changes(newer) > 0.5 && room > (isOneOfFew ? 0.22 : 0.5) && (isOneOfFew || newer.displaces > 0.5)) ||
      both(['city']) > 0.8)
  )
    return 'one at a time';
  if (
    Math.max(ends, both(['partner']) > 0.5 && names.size > 0 ? newer.displaces : 0) > 0.6 &&
    both(['partner']) + both(['pet']) > 0.4 &&
    (names.size > 0 || isOneOfFew) &&
    (older.flags.end ?? 0) < 0.8
  )
    return 'one at a time';
  const recounts =
    ofA > 0.6 &&
    agreed > 0.2 &&
    numbersIn(older.text).length > 0 &&
    numbersIn(newer.text).some((number) => !older.text.includes(number));
  if (
    recounts ||
    (isNews &&
      shared > 0.25 &&
      (ofA > 0.5
        ? newer.displaces > 0.5
        : !isTaste &&
          ofA > 0.12 &&
          (both(['plan']) > 0.5 ||
            (newer.displaces > 0.55 && (agreed > 0.12 || (shared > 0.7 && isOneOfFew))))))
  )
    return 'same thing';
  const isOwn = sumOf(older.aspects, ['family', 'friend', 'child', 'wish', 'pet', 'partner']) < 0.4;
  const isSure = sumOf(older.aspects, PROTECTIVE) < 0.5 || newer.displaces > 0.5;
  return isNews && isOneOfFew && isOwn && !isTaste && agreed > 0.15 && isSure ? 'same kind' : undefined;
}

/** Whether two statements can be about one person. News of a new manager is about the place of the old one too. */
function sameSubject(view: View, fact: Fact, known: Statement, news: News): boolean {
  const name = subjectOf(view, fact);
  const { about } = news;
  const isSocial = ({ aspects }: Statement): boolean =>
    sumOf(aspects, [...ASPECTS_OF.people, 'pet', 'workplace', 'plan']) > 0.4;
  if (about?.name && mentions(fold(known.text), about.name)) return true;
  if (!name && about?.name && (known.aspects.partner ?? 0) > 0.5 && (news.flags.other ?? 0) > 0.5)
    return false;
  if (name && mentions(fold(news.text), name)) return true;
  if (!name || !about)
    return name ? isSocial(news) : !about || isSocial(known) || /\bwe\b|我们/i.test(news.text);
  const relation = relationsIn(about.relation ?? '').find((one) => relationsOf(view, fact).includes(one));
  return relation !== undefined && (!about.name || !['friend', 'colleague', 'cat', 'dog'].includes(relation));
}

/** That two statements about one brother are both about family says nothing. Whether both are about his home does. */
function withoutKinship(statement: Statement, { name, relation }: Mention): Statement {
  if (sumOf(statement.aspects, KINSHIP) < 0.5) return statement;
  const text = fold(statement.text);
  const [subject] = [name, relation].filter((word) => word && text.includes(fold(word)));
  if (!subject) return statement;
  const asTheirOwn = (isHan(text) ? '我' : 'I') + text.slice(text.indexOf(fold(subject)) + subject.length);
  return statementOf({ ...statement, aspects: new Reading(asTheirOwn).aspects });
}

/** `view` is narrowed to the space and project that the statement belongs to. */
export function standingOf(
  view: View,
  knowledge: Knowledge,
  news: News,
  apart: readonly Fact[] = [],
): Standing {
  const { timeline } = knowledge;
  const { semantic } = view.index;
  const said = plainText(news.text);
  const isOlder = ({ time, date }: Fact): boolean =>
    time ? Date.parse(time) <= news.at : (date ?? '') <= news.day;
  const related = timeline.facts
    .filter((fact) => fact.space === view.space && view.owns(fact) && !apart.includes(fact))
    .filter((fact) => !isOlder(fact) || timeline.holds(fact, news.day))
    .map((fact) => {
      const known = knowledge.understand(fact);
      return {
        fact,
        known,
        nearness: agreement(news.aspects, known.aspects) + overlap(news.terms, known.terms).ofA,
      };
    })
    .filter(({ nearness }) => nearness > 0.05)
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, COMPARED_FACTS)
    .filter(
      ({ fact, known }) =>
        view.admits(fact) && (plainTextOf(fact) === said || sameSubject(view, fact, known, news)),
    );
  const isOneOfFew = (aspect: string): boolean =>
    related.filter(({ known }) => known.aspect === aspect).length <= FEW;
  let repeats: Fact | undefined;
  const overruled: Fact[] = [];
  const ended: { fact: Fact; ground: Ground; chance: number }[] = [];
  for (const { fact, known } of related) {
    if (isOlder(fact) && news.reversals?.some((reversal) => overrules(reversal, known.text))) {
      overruled.push(fact);
      continue;
    }
    const cosine = news.vector && semantic?.bodies.similarity(fact, news.vector);
    const closeness =
      semantic && cosine !== undefined ? calibrated(cosine, semantic.embedder.anchors) : undefined;
    const pair = [known, news].map((one) =>
      news.about && fact.fields.about ? withoutKinship(one, news.about) : one,
    );
    const [older = known, newer = news] = isOlder(fact) ? pair : pair.reverse();
    const { replaces: chance = 0, same = 0 } = change(older, newer, closeness);
    const { ofA: told } = overlap(news.terms, known.terms);
    const agrees =
      wording().denies.test(news.text) === wording().denies.test(known.text) &&
      numbersIn(news.text).every((number) => known.text.includes(number)) &&
      changes(news) < 0.3 + changes(known);
    const isRepeat = plainTextOf(fact) === said || (agrees && told > (same > SURE_REPEAT ? 0.8 : 0.95));
    if (isRepeat && (isOlder(fact) || timeline.holds(fact, view.today()))) repeats ??= fact;
    const name = [subjectOf(view, fact), news.about?.name, news.about?.relation].find(
      (one) => one && [known, news].every(({ text }) => fold(text).includes(fold(one))),
    );
    const ground = isRepeat
      ? undefined
      : groundFor(older, newer, weightedTerms(name ? `${name} 我${name}` : ''), isOneOfFew(known.aspect));
    // All of a project's decisions are of one kind, so only their words can show that they share a subject.
    if (ground && chance > SURE[ground] && (!fact.project || ground === 'same thing'))
      ended.push({ fact, ground, chance });
  }
  // Unless there is room for one only, a piece of news ends the likeliest fact and no other.
  const facts = ended
    .sort(
      (a, b) => Number(a.ground === 'same kind') - Number(b.ground === 'same kind') || b.chance - a.chance,
    )
    .filter(({ ground }, at) => at === 0 || ground === 'one at a time')
    .map(({ fact }) => fact);
  return {
    repeats,
    replaces: [...overruled, ...facts.filter(isOlder)],
    replacedBy: facts.filter((fact) => !isOlder(fact)),
  };
}
