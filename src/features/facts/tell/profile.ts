// The standing profile: who this is, and what must never be got wrong.

import type { View } from '../../../access/view.js';
import { compareText } from '../../../base/text.js';
import type { Line } from '../../../recall/lines.js';
import { addDays } from '../../../vault/dates.js';
import type { Topic } from '../classify/aspects.js';
import { type Knowledge, mayTell, type Understood } from '../knowledge.js';
import { relationsOf } from '../people.js';
import type { Fact } from '../timeline.js';
import { type Heading, say, wording } from '../wording.js';
import { daysOf, factLine } from './fact-line.js';

export const PROFILE_CHARS = 1330;
const DAYS_AHEAD = 14;

/**
 * What has a place in the profile, each with its heading, the turn of its newest fact, and how many turns pass
 * before each older one. Facts are taken in the order of their turns until the profile is full.
 */
const PLACES: Record<string, [heading: Heading, first: number, step: number]> = {
  allergy: ['protects', 0, 0.1],
  format: ['style', 1, 0.7],
  decision: ['decisions', 1, 0.1],
  diet: ['protects', 1, 2],
  medicine: ['protects', 1, 1.5],
  name: ['about', 1, 9],
  city: ['about', 1, 4],
  job: ['about', 1, 4],
  mobility: ['protects', 2, 2],
  condition: ['protects', 2, 2],
  partner: ['about', 2, 5],
  pet: ['about', 2, 4],
  child: ['about', 2, 4],
  wish: ['style', 2, 1],
  soon: ['plans', 2, 0.5],
  drink: ['protects', 4, 9],
  belief: ['about', 4, 9],
  age: ['about', 5, 9],
  dwelling: ['about', 5, 9],
  origin: ['about', 6, 9],
  study: ['about', 6, 9],
};
/** Whoever writes a fact under one of these topics means it to count, whatever a classifier makes of it. */
const PLACE_OF_TOPIC: Partial<Record<Topic, string>> = {
  identity: 'origin',
  home: 'city',
  work: 'job',
  health: 'condition',
  diet: 'diet',
};
const LAST_TURN = 8;
const HOUSEHOLD = ['partner', 'pet', 'child'];
const HOUSEHOLD_RELATIONS = ['partner', 'son', 'daughter', 'cat', 'dog'];
const HEADINGS: Heading[] = ['about', 'protects', 'style', 'decisions', 'plans'];
/** A learnt fact that is less surely of its aspect than this waits a turn for each tenth. */
const SURE_ASPECT = 0.6;

interface Entry {
  fact: Fact;
  heading: Heading;
  turn: number;
}

const isLearnt = ({ evidence, fields }: Fact): boolean => evidence.length > 0 && !fields.source;

function placeOf(
  fact: Fact,
  { aspect, aspects, flags, text, topic }: Understood,
  isHousehold: boolean,
): string | undefined {
  const ofUser = !fact.fields.about && (!isLearnt(fact) || (flags.other ?? 0) < 0.6);
  if (fact.project) return topic === 'style' ? aspect : 'decision';
  if (
    wording().allergy.test(text) &&
    (!fact.fields.about || (HOUSEHOLD.some((one) => (aspects[one] ?? 0) > 0.1) && isHousehold))
  )
    return 'allergy';
  if (HOUSEHOLD.includes(aspect) ? isHousehold : ofUser && aspect in PLACES) return aspect;
  if (!ofUser || aspect === 'plan') return undefined;
  return isLearnt(fact)
    ? Object.keys(aspects).find((other) => other in PLACES && (aspects[other] ?? 0) > 0.3)
    : PLACE_OF_TOPIC[topic];
}

/** The facts that could be in some profile, each with its place if it is of the household, and if it is not. */
function candidatesOf(facts: readonly Fact[], understood: readonly Understood[]) {
  return facts.flatMap((fact, at) => {
    const known = understood[at];
    if (!known || !fact.fields.in_profile) return [];
    const [inside, outside] = [placeOf(fact, known, true), placeOf(fact, known, false)];
    const [days, { pinned }] = [daysOf(fact), fact.fields];
    return inside || days || pinned ? { fact, understood: known, inside, outside, days, pinned } : [];
  });
}

function entriesOf(view: View, knowledge: Knowledge): Entry[] {
  const today = view.today();
  const horizon = addDays(today, DAYS_AHEAD);
  const taken = new Map<string, number>();
  const bySubject = new Map<string | undefined, boolean>();
  const isHousehold = (fact: Fact): boolean => {
    const subject = fact.fields.about?.id;
    const is =
      bySubject.get(subject) ?? relationsOf(view, fact).every((one) => HOUSEHOLD_RELATIONS.includes(one));
    bySubject.set(subject, is);
    return is;
  };
  const isFull = (place = ''): boolean => {
    const [, first, step] = PLACES[place] ?? ['about', LAST_TURN + 1, 0];
    return first + step * (taken.get(place) ?? 0) > LAST_TURN;
  };
  return knowledge
    .table(candidatesOf)
    .flatMap(({ fact, understood, inside, outside, days, pinned }): Entry[] => {
      if (!pinned && !days && isFull(inside) && isFull(outside)) return [];
      if (!view.covers(fact) || !knowledge.timeline.holds(fact, today)) return [];
      const place =
        (inside === outside || isHousehold(fact) ? inside : outside) ??
        (days && days.from <= horizon && days.to >= today ? 'soon' : '');
      const [heading, first, step] = PLACES[place] ?? ['about', LAST_TURN + 1, 0];
      const count = taken.get(place) ?? 0;
      const isGuess = isLearnt(fact) && !['allergy', 'decision', 'soon'].includes(place);
      const doubt = isGuess ? Math.max(0, SURE_ASPECT - (understood.aspects[place] ?? 0)) : 0;
      const turn = pinned ? -1 : first + step * count + 10 * doubt;
      if (turn > LAST_TURN || !mayTell(view, fact, understood) || !view.admits(fact)) return [];
      taken.set(place, count + Math.max(0.1, 1 - 3 * doubt));
      return [{ fact, heading: pinned ? 'about' : heading, turn }];
    });
}

/** Empty while nothing is known. */
export function profileLines(place: View, knowledge: Knowledge, room = PROFILE_CHARS): Line[] {
  const view = place.for('profile');
  const { language } = view.settings;
  const today = say(language, 'today', view.today());
  const entries = entriesOf(view, knowledge);
  const lines = new Map<Entry, string>();
  const headings = new Set<Heading>();
  let left = room - today.length;
  for (const entry of entries.toSorted((a, b) => a.turn - b.turn)) {
    if (left < 20) break;
    const text = factLine(view, entry.fact);
    const chars =
      text.length + 1 + (headings.has(entry.heading) ? 0 : say(language, entry.heading).length + 1);
    if (chars > left) continue;
    left -= chars;
    lines.set(entry, text);
    headings.add(entry.heading);
  }
  const sections = HEADINGS.filter((heading) => headings.has(heading)).flatMap((heading): Line[] => {
    const rank = ({ fact }: Entry): string =>
      fact.fields.pinned ? '' : heading === 'plans' ? (daysOf(fact)?.from ?? '') : '~';
    const own = entries
      .filter((entry) => entry.heading === heading && lines.has(entry))
      .sort((a, b) => compareText(rank(a), rank(b)));
    return [
      { text: say(language, heading) },
      ...own.map((entry) => ({ text: lines.get(entry) ?? '', fact: entry.fact })),
    ];
  });
  return sections.length === 0 ? [] : [{ text: today }, ...sections];
}
