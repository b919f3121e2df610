// How a new statement stands to the facts that are known. When unsure, both are kept.

import type { View } from '../../../access/view.js';
import { sumOf } from '../../../search/classifiers/model.js';
import { Reading } from '../../../search/classifiers/reading.js';
import { fold, mentions } from '../../../search/tokenizer.js';
import { TopK } from '../../../search/top-k.js';
import { overrules, plainText, plainTextOf, type Reversal } from '../../records/index.js';
import { ASPECTS_OF } from '../classify/aspects.js';
import { changes, nearness, RIVALS, type Rival } from '../classify/change.js';
import { numbersIn, overlap, type Statement, statementOf, weightedTerms } from '../classify/comparisons.js';
import type { Knowledge } from '../knowledge.js';
import { inTheirWords, type Mention, relationsIn, relationsOf, subjectOf } from '../people.js';
import type { Fact } from '../timeline.js';
import { wording } from '../wording.js';

export interface News extends Statement {
  about: Mention | undefined;
  /** When it was said, in epoch milliseconds. */
  at: number;
  day: string;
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

/** The chance that the classifier must give: to end the fact that suits best, to end any other, and for a repeat. */
const SURE = { best: 0.23, further: 0.45, repeat: 0.5 };
/** These, and news that something is over, seldom end and cost most to lose. The odds that one has ended count for less. */
const ENDURING = {
  aspects: [
    ...ASPECTS_OF.health,
    ...ASPECTS_OF.identity,
    ...ASPECTS_OF.style,
    'family',
    'child',
    'pet',
    'friend',
    'plan',
    'budget',
  ],
  odds: 0.35,
};

/** The same for a statement that by itself reports no change. */
const QUIET_NEWS = 0.3;

export const isAllergy = ({ text, aspects }: Statement): boolean =>
  wording().allergy.test(text) || (aspects.allergy ?? 0) > 0.3;
const newsIn = ({ flags }: Statement): number => sumOf(flags, ['new', 'end', 'fix']);

/** Whether the newer statement speaks of each thing that the older one lists, and not only of its kind. */
export function touchesAll(older: Statement, newer: Statement): boolean {
  const items = older.text
    .replace(new RegExp(`(?:${wording().allergy.source})[a-z]*`, 'giu'), ' ')
    .split(wording().lists)
    .map(weightedTerms)
    .filter((terms) => [...terms.values()].some((weight) => weight > 0.2));
  return items.length > 0 && items.every((terms) => overlap(terms, newer.terms).ofA > 0.3);
}

/** To end an allergy wrongly is the worst fault here, so no classifier's word is enough. */
const mayEnd = (older: Statement, newer: Statement): boolean =>
  !isAllergy(older) ||
  (sumOf(newer.flags, ['end', 'fix']) > 0.5 &&
    (wording().denies.test(newer.text) || /outgr[eo]w/i.test(newer.text)) &&
    touchesAll(older, newer));

/** Whether two statements can be about one person. News of a new manager is about the place of the old one too. */
function sameSubject(view: View, fact: Fact, known: Statement, news: News): boolean {
  const name = subjectOf(view, fact);
  const { about } = news;
  const isSocial = ({ aspects }: Statement): boolean =>
    sumOf(aspects, [...ASPECTS_OF.people, 'pet', 'workplace', 'plan']) > 0.4;
  if (about?.name && mentions(fold(known.text), about.name)) return true;
  if (name && mentions(fold(news.text), name)) return true;
  if (!name || !about)
    return name
      ? isSocial(news)
      : !about ||
          isSocial(known) ||
          (!inTheirWords(news.text, about.name) &&
            ((news.flags.other ?? 0) < 0.5 || wording().first_person.test(news.text)));
  const relation = relationsIn(about.relation ?? '').find((one) => relationsOf(view, fact).includes(one));
  return relation !== undefined && (!about.name || !['friend', 'colleague', 'cat', 'dog'].includes(relation));
}

/** The classifiers know best how a person's own life changes, so two statements of someone else are read as theirs. */
function changeOfTheirs(view: View, fact: Fact, rival: Rival, news: News): number | undefined {
  const [said, known] = [
    inTheirWords(news.text, news.about?.name),
    inTheirWords(rival.known.text, subjectOf(view, fact)),
  ];
  if (!news.about || !said || !known || sumOf(rival.known.aspects, ['partner', 'pet']) > 0.5)
    return undefined;
  const read = (text: string): Statement => statementOf(new Reading(text));
  return changes(read(said), [{ ...rival, known: read(known) }])[0]?.replaces;
}

function weighed(chance: number, older: Statement, newer: Statement): number {
  const enduring = Math.max(sumOf(older.aspects, ENDURING.aspects), older.flags.end ?? 0);
  const odds =
    chance *
    ENDURING.odds ** Math.min(1, enduring) *
    Math.min(1, QUIET_NEWS + (newer.displaces + newsIn(newer)) / 2);
  return odds / (odds + 1 - chance);
}

function saysAgain(news: Statement, known: Statement, chance: number): boolean {
  const agrees =
    wording().denies.test(news.text) === wording().denies.test(known.text) &&
    numbersIn(news.text).every((number) => known.text.includes(number)) &&
    newsIn(news) < 0.3 + newsIn(known);
  return agrees && overlap(news.terms, known.terms).ofA > (chance > SURE.repeat ? 0.8 : 0.95);
}

/** `view` is narrowed to the space and project that the statement belongs to. */
export function standingOf(
  view: View,
  knowledge: Knowledge,
  news: News,
  apart: readonly Fact[] = [],
): Standing {
  const { timeline } = knowledge;
  const said = plainText(news.text);
  const isOlder = ({ time, date }: Fact): boolean =>
    time ? Date.parse(time) <= news.at : (date ?? '') <= news.day;
  const nearest = new TopK(RIVALS);
  for (const [at, fact] of timeline.facts.entries())
    if (fact.space === view.space && view.owns(fact) && (!isOlder(fact) || timeline.holds(fact, news.day)))
      nearest.offer(at, nearness(news, knowledge.understand(fact)));
  const rivals = nearest
    .sorted()
    .flatMap(([at]) => timeline.facts[at] ?? [])
    .filter((fact) => view.admits(fact) && !apart.includes(fact))
    .map((fact) => ({
      fact,
      known: knowledge.understand(fact),
      isOlder: isOlder(fact),
    }));
  const verdicts = changes(news, rivals);
  let repeats: Fact | undefined;
  const overruled: Fact[] = [];
  const ended: { fact: Fact; chance: number }[] = [];
  for (const [at, { fact, known, isOlder }] of rivals.entries()) {
    const { replaces = 0, same = 0 } = verdicts[at] ?? {};
    const isVerbatim = plainTextOf(fact) === said;
    if (!isVerbatim && !sameSubject(view, fact, known, news)) continue;
    if (isOlder && news.reversals?.some((reversal) => overrules(reversal, known.text))) overruled.push(fact);
    else if (isVerbatim || saysAgain(news, known, same)) {
      if (isOlder || timeline.holds(fact, view.today())) repeats ??= fact;
    } else if (isOlder ? mayEnd(known, news) : mayEnd(news, known))
      ended.push({
        fact,
        chance: weighed(
          changeOfTheirs(view, fact, { known, isOlder }, news) ?? replaces,
          isOlder ? known : news,
          isOlder ? news : known,
        ),
      });
  }
  const facts = ended
    .sort((a, b) => b.chance - a.chance)
    .filter(({ chance }, at) => chance > (at + overruled.length === 0 ? SURE.best : SURE.further))
    .map(({ fact }) => fact);
  return {
    repeats,
    replaces: [...overruled, ...facts.filter(isOlder)],
    replacedBy: facts.filter((fact) => !isOlder(fact)),
  };
}
