// The facts that bear on one message, best first.

import type { View } from '../../../access/view.js';
import { compareText } from '../../../base/text.js';
import { likeliest } from '../../../search/classifiers/model.js';
import type { Reading } from '../../../search/classifiers/reading.js';
import { cosine } from '../../../search/classifiers/word-vectors.js';
import type { Meaning } from '../../../search/meaning.js';
import { fold, mentions } from '../../../search/tokenizer.js';
import { TopK } from '../../../search/top-k.js';
import { addDays } from '../../../vault/dates.js';
import type { VaultRecord } from '../../../vault/record.js';
import { ASPECTS } from '../classify/aspects.js';
import { bearing, requestOf } from '../classify/comparisons.js';
import { comingDays } from '../dates.js';
import { type Knowledge, mayTell, type Understood } from '../knowledge.js';
import { namesOf, peopleIn, relationsIn } from '../people.js';
import type { Fact } from '../timeline.js';
import { daysOf } from './fact-line.js';

export interface Relevant {
  facts: Fact[];
  /** The log odds that each bears on the message, where that was worked out. */
  odds: ReadonlyMap<Fact, number>;
  /** The message asks for all of them, so more may be given, and any that are left out must be counted. */
  whole: boolean;
}

interface Scored {
  fact: Fact;
  understood: Understood;
  /** Log odds that it bears on the message. */
  score: number;
}

const CANDIDATES = 80;
const NEAREST = 20;
const AFFINITY_MOST = 0.1;
const LATEST_NEWS = 2;
const AGENDA_DAYS = 90;
const UNDATED_PLAN_DAYS = 45;
/** In log odds: what a fact needs, in four cases; what a person's name and a constraint add; what it costs to be the day's
 * news, to be only beside a fact that bears, and to repeat an aspect. */
const ODDS = {
  least: -4.2,
  onSmallTalk: 1.5,
  inConfidence: -1,
  money: -2.8,
  named: 3,
  latest: 1.5,
  rule: 1.8,
  lasting: 1.5,
  sameMessage: 2.5,
  sameAspect: 0.3,
};

const NOBODY = (): boolean => false;

/** Tells whether a fact speaks of someone whom the message names, or calls by their relation. */
export function speaksOfThem(view: View, text: string): (fact: Fact, said: string) => boolean {
  const people = peopleIn(view.list('person'), text);
  // To go out "with friends" is about no friend in particular.
  const relations = relationsIn(text.replace(/\b(?:friend|colleague|coworker)s\b/gi, ''));
  const names = people.flatMap(namesOf);
  const ids = new Set(people.map(({ id }) => id));
  if (people.length + relations.length === 0) return NOBODY;
  return ({ fields: { about } }, said) =>
    ids.has(about?.id ?? '') ||
    names.some((name) => mentions(fold(`${about?.id ?? ''} ${said}`), name)) ||
    (relations.length > 0 &&
      relationsIn(`${about?.id ?? ''} ${said}`).some((relation) => relations.includes(relation)));
}

/** For each aspect, term and subject, the places of the facts that have it. */
function postingsOf(facts: readonly Fact[], understood: readonly Understood[]) {
  const [byTerm, bySubject] = [new Map<string, number[]>(), new Map<string, number[]>()];
  const byAspect = new Map(ASPECTS.map((aspect) => [aspect, new Float32Array(facts.length)]));
  const post = (lists: Map<string, number[]>, key: string, at: number): unknown =>
    lists.get(key)?.push(at) ?? lists.set(key, [at]);
  for (const [at, { aspects, terms }] of understood.entries()) {
    for (const aspect in aspects) byAspect.get(aspect)?.fill(aspects[aspect] ?? 0, at, at + 1);
    for (const term of terms.keys()) post(byTerm, term, at);
    const about = facts[at]?.fields.about;
    if (about) post(bySubject, about.id ?? '', at);
  }
  const places = new Map<VaultRecord, number>(facts.map((fact, at) => [fact, at]));
  return { facts, places, byAspect, byTerm, bySubject };
}

/** The best of the `wanted` facts, which may be of any time. The gate is asked about these only. */
export function scoreFacts(
  view: View,
  knowledge: Knowledge,
  wanted: (fact: Fact) => boolean,
  reading: Reading,
  meaning?: Meaning,
): Scored[] {
  const { facts, places, byAspect, byTerm, bySubject } = knowledge.table(postingsOf);
  const request = requestOf(reading);
  const scores = new Float32Array(facts.length);
  const add = (posted: readonly number[] = [], score = 1): void => {
    for (const at of posted) scores[at] = (scores[at] ?? 0) + score;
  };
  for (const [aspect, chances] of byAspect) {
    const need = request.needs[aspect] ?? 0;
    for (let at = 0; need > 0.001 && at < scores.length; at++)
      scores[at] = (scores[at] ?? 0) + need * (chances[at] ?? 0);
  }
  const total = [...request.terms.values()].reduce((sum, weight) => sum + weight, 0);
  for (const [term, weight] of request.terms) add(byTerm.get(term), weight / total);
  for (const { id } of peopleIn(view.list('person'), reading.text)) add(bySubject.get(id));
  const accept = (record: VaultRecord): boolean => record.kind === 'fact' && view.covers(record);
  const near =
    meaning && facts.length > CANDIDATES
      ? meaning.index.bodies.search(meaning.vector, { limit: NEAREST, accept })
      : [];
  add(near.flatMap(({ item }) => places.get(item) ?? []));
  const isTheirs = speaksOfThem(view, reading.text);
  const latest = new Set(
    (isTheirs === NOBODY ? [] : [...bySubject.values()])
      .filter(([first = 0]) => [facts[first]].some((fact) => fact && isTheirs(fact, '')))
      .flat()
      .sort((a, b) => a - b)
      .flatMap((at) => facts[at] ?? [])
      .filter(wanted)
      .slice(0, LATEST_NEWS),
  );
  const shortlist = new TopK(CANDIDATES);
  for (let at = 0; at < facts.length; at++) {
    const [fact, score = 0] = [facts[at], scores[at]];
    // A product of vectors costs more than all the rest, and seldom adds more than this.
    if (score + AFFINITY_MOST > shortlist.floor && fact && wanted(fact))
      shortlist.offer(at, score + cosine(request.affinity, knowledge.understand(fact).affinity) / 4);
  }
  const scored = shortlist
    .sorted()
    .flatMap(([at]) => facts[at] ?? [])
    .filter(view.admits)
    .map((fact) => {
      const understood = knowledge.understand(fact);
      const cosine = meaning?.index.bodies.similarity(fact, meaning.vector);
      const closeness = cosine === undefined ? undefined : meaning?.index.scale(cosine);
      const score =
        bearing(request, understood, closeness) +
        (isTheirs(fact, understood.text) ? ODDS.named : 0) +
        (latest.has(fact) ? ODDS.latest : 0) +
        (reading.shape.task ?? 0) *
          (ODDS.rule * (understood.flags.rule ?? 0) - ODDS.lasting * (1 - understood.lasting));
      return { fact, understood, score };
    });
  // "They pushed it to May" is of the wedding that its message speaks of.
  const messageOf = ({ fact }: Scored): string => fact.evidence[0]?.id ?? fact.id;
  const bestOf = new Map(
    scored.toSorted((a, b) => a.score - b.score).map((one) => [messageOf(one), one.score]),
  );
  return scored
    .map((one) => ({
      ...one,
      score: Math.max(one.score, (bestOf.get(messageOf(one)) ?? 0) - ODDS.sameMessage),
    }))
    .sort((a, b) => b.score - a.score);
}

/** Each further fact of one aspect counts a little less, so that a recipe brings the diet as well as ten tastes. */
function varied(scored: readonly Scored[], cost: number): Scored[] {
  const seen = new Map<string, number>();
  return scored
    .map((one) => {
      const count = seen.get(one.understood.aspect) ?? 0;
      seen.set(one.understood.aspect, count + 1);
      return { ...one, score: one.score - cost * count };
    })
    .sort((a, b) => b.score - a.score);
}

function agenda(view: View, knowledge: Knowledge, facts: readonly Fact[], text: string): Fact[] {
  const today = view.today();
  const { from, to } = comingDays(text, today) ?? { from: today, to: addDays(today, AGENDA_DAYS) };
  const isThen = (fact: Fact): boolean => {
    const days = daysOf(fact);
    if (days) return days.from <= addDays(to, 1) && days.to >= from;
    return (
      knowledge.understand(fact).aspect === 'plan' &&
      (fact.date ?? today) >= addDays(today, -UNDATED_PLAN_DAYS)
    );
  };
  return facts.filter(isThen).sort((a, b) => compareText(daysOf(a)?.from ?? '9', daysOf(b)?.from ?? '9'));
}

export function relevantFacts(
  view: View,
  knowledge: Knowledge,
  reading: Reading,
  meaning: Meaning | undefined,
): Relevant {
  const { timeline } = knowledge;
  const today = view.today();
  const { shape, text } = reading;
  const { keepsToWork } = view;
  const isKnown = (fact: Fact): boolean =>
    view.covers(fact) && (!keepsToWork || mayTell(view, fact, knowledge.understand(fact)));
  const holds = (fact: Fact): boolean => timeline.holds(fact, today);
  const open = (): Fact[] => knowledge.current().filter((fact) => fact.fields.in_profile && isKnown(fact));
  if ((shape.all ?? 0) > 0.5) {
    const everything = open().map((fact) => ({ fact, understood: knowledge.understand(fact), score: 0 }));
    return {
      facts: varied(everything, 1)
        .map(({ fact }) => fact)
        .filter(view.admits),
      odds: new Map(),
      whole: true,
    };
  }
  const scored = scoreFacts(view, knowledge, isKnown, reading, meaning);
  const least = ODDS.least + Math.min(1, (shape.none ?? 0) / 0.6) ** 2 * (ODDS.onSmallTalk - ODDS.least);
  const lists = (shape.list ?? 0) > 0.5;
  const best = varied(scored, lists ? 0 : ODDS.sameAspect)
    .filter(({ fact, understood, score }) => {
      const discretion = !fact.fields.in_profile
        ? ODDS.inConfidence
        : understood.topic === 'money'
          ? ODDS.money
          : least;
      return score > Math.max(least, discretion);
    })
    .flatMap(({ fact, score }): Fact[] => {
      if (holds(fact)) return [fact];
      // An old statement matches a question better than the news that ended it.
      const latest = timeline.latestOf(fact);
      const wasTrue = !timeline.successorOf(fact)?.fields.corrects;
      // It may also hold a detail of which the news says nothing.
      const isUnanswered =
        latest === fact
          ? daysOf(fact) !== undefined
          : (scored.find((one) => one.fact === latest)?.score ?? ODDS.least) < Math.min(-2.5, score - 2);
      const recalled =
        wasTrue && (((shape.past ?? 0) > 0.1 && score > -3) || ((lists || isUnanswered) && score > -1.5));
      const replaced = latest !== fact && holds(latest) && isKnown(latest) && view.admits(latest);
      return [...(recalled ? [fact] : []), ...(replaced ? [latest] : [])];
    });
  const wanted = likeliest(reading.needs);
  const listed = lists
    ? open().filter((fact) => (knowledge.understand(fact).aspects[wanted] ?? 0) > 0.25 && view.admits(fact))
    : [];
  const plans = (shape.agenda ?? 0) > 0.25 ? agenda(view, knowledge, open(), text).filter(view.admits) : [];
  const whole = lists || (shape.agenda ?? 0) > 0.5;
  const facts = whole
    ? [...plans, ...best.slice(0, 6), ...listed, ...best.slice(6, 8)]
    : [...best.slice(0, 4), ...plans, ...best.slice(4)];
  return { facts: [...new Set(facts)], odds: new Map(scored.map(({ fact, score }) => [fact, score])), whole };
}
