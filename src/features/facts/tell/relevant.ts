// The facts that bear on one message, best first.

import type { View } from '../../../access/view.js';
import { compareText } from '../../../base/text.js';
import type { Meaning } from '../../../search/search-index.js';
import { fold, mentions } from '../../../search/tokenizer.js';
import { TopK } from '../../../search/top-k.js';
import { addDays } from '../../../vault/dates.js';
import type { VaultRecord } from '../../../vault/record.js';
import { Reading, usableVector } from '../classify/classify.js';
import { agreement, bearing, weightedTerms } from '../classify/comparisons.js';
import { likeliest } from '../classify/linear-model.js';
import { cosine } from '../classify/word-vectors.js';
import { comingDays } from '../dates.js';
import { type Knowledge, mayTell, type Understood } from '../knowledge.js';
import { namesOf, peopleIn, relationsIn } from '../people.js';
import type { Fact } from '../timeline.js';
import { daysOf } from './fact-line.js';

export interface Relevant {
  facts: Fact[];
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
const ROUGH_MOST = 0.1;
const LATEST_NEWS = 2;
const AGENDA_DAYS = 90;
const UNDATED_PLAN_DAYS = 45;
/** In log odds: what a fact needs, in four cases; what a person's name and a constraint add; what a repeat costs. */
const ODDS = {
  least: -4.2,
  onSmallTalk: 1.5,
  inConfidence: -1,
  money: -2.8,
  named: 3,
  latest: 1.5,
  rule: 0.8,
  sameAspect: 0.3,
};

const NOBODY = (): boolean => false;

/** Tells whether a fact speaks of someone whom the message names, or calls by their relation. */
export function speaksOfThem(view: View, text: string): (fact: Fact, said: string) => boolean {
  const people = peopleIn(view.list('person'), text);
  const [names, relations] = [people.flatMap(namesOf), relationsIn(text)];
  const ids = new Set(people.map(({ id }) => id));
  if (people.length + relations.length === 0) return NOBODY;
  return ({ fields: { about } }, said) =>
    ids.has(about?.id ?? '') ||
    names.some((name) => mentions(fold(`${about?.id ?? ''} ${said}`), name)) ||
    (relations.length > 0 &&
      relationsIn(`${about?.id ?? ''} ${said}`).some((relation) => relations.includes(relation)));
}

/** `facts` may be of any time. The gate is asked about the best of them only. */
export function scoreFacts(
  view: View,
  knowledge: Knowledge,
  facts: readonly Fact[],
  reading: Reading,
  meaning?: Meaning,
): Scored[] {
  const request = { needs: reading.needs, terms: weightedTerms(reading.text), rough: reading.rough };
  const isTheirs = speaksOfThem(view, reading.text);
  const accept = (record: VaultRecord): boolean => record.kind === 'fact' && view.covers(record);
  const near =
    meaning && facts.length > CANDIDATES
      ? meaning.index.bodies.search(meaning.vector, { limit: NEAREST, accept })
      : [];
  const nearest = new Set(near.map(({ item }) => item));
  const latest = new Set<Fact>();
  for (const fact of isTheirs === NOBODY ? [] : facts)
    if (latest.size < LATEST_NEWS && fact.fields.about && isTheirs(fact, '')) latest.add(fact);
  const theirs = new Set(peopleIn(view.list('person'), reading.text).map(({ id }) => id));
  const total = [...request.terms.values()].reduce((sum, weight) => sum + weight, 0);
  const shares = [...request.terms].map(([term, weight]) => [term, weight / total] as const);
  const shortlist = new TopK(CANDIDATES);
  for (const [at, fact] of facts.entries()) {
    const understood = knowledge.understand(fact);
    const certain = nearest.has(fact) || theirs.has(fact.fields.about?.id ?? '');
    let score = agreement(request.needs, understood.aspects) + Number(certain);
    for (const [term, share] of shares) if (understood.terms.has(term)) score += share;
    // A product of vectors costs more than all the rest, and seldom adds more than this.
    if (score + ROUGH_MOST > shortlist.floor)
      shortlist.offer(at, score + cosine(request.rough, understood.rough) / 4);
  }
  return shortlist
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
        ODDS.rule * (reading.shape.task ?? 0) * (understood.flags.rule ?? 0);
      return { fact, understood, score };
    })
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
  text: string,
  meaning: Meaning | undefined,
): Relevant {
  const { timeline } = knowledge;
  const today = view.today();
  const reading = new Reading(text, usableVector(meaning?.index.embedder, meaning?.vector));
  const { shape } = reading;
  const { keepsToWork } = view;
  const known = timeline.facts.filter(
    (fact) => view.covers(fact) && (!keepsToWork || mayTell(view, fact, knowledge.understand(fact))),
  );
  const holds = (fact: Fact): boolean => timeline.holds(fact, today);
  const open = (): Fact[] => known.filter((fact) => holds(fact) && fact.fields.in_profile);
  if ((shape.all ?? 0) > 0.5) {
    const everything = open().map((fact) => ({ fact, understood: knowledge.understand(fact), score: 0 }));
    return {
      facts: varied(everything, 1)
        .map(({ fact }) => fact)
        .filter(view.admits),
      whole: true,
    };
  }
  const scored = scoreFacts(view, knowledge, known, reading, meaning);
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
        latest !== fact &&
        (scored.find((one) => one.fact === latest)?.score ?? ODDS.least) < Math.min(-2.5, score - 2);
      const recalled =
        wasTrue && (((shape.past ?? 0) > 0.1 && score > -3) || ((lists || isUnanswered) && score > -1.5));
      const replaced = latest !== fact && holds(latest) && known.includes(latest) && view.admits(latest);
      return [...(recalled ? [fact] : []), ...(replaced ? [latest] : [])];
    });
  const wanted = likeliest(reading.needs);
  const listed = lists
    ? open().filter((fact) => (knowledge.understand(fact).aspects[wanted] ?? 0) > 0.25 && view.admits(fact))
    : [];
  const plans = (shape.agenda ?? 0) > 0.25 ? agenda(view, knowledge, open(), text).filter(view.admits) : [];
  const whole = lists || (shape.agenda ?? 0) > 0.5;
  const facts = whole
    ? [...plans, ...best.slice(0, 4), ...listed, ...best.slice(4, 8)]
    : [...best.slice(0, 4), ...plans, ...best.slice(4)];
  return { facts: [...new Set(facts)], whole };
}
