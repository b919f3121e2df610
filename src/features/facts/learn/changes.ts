// How a new statement stands to the facts that are known. When unsure, both are kept.
import type { View } from '../../../access/view.js';
import { calibrated } from '../../../models/types.js';
import { fold, mentions } from '../../../search/tokenizer.js';
import { overrules, plainText, plainTextOf, type Reversal } from '../../records/index.js';
import { ASPECTS_OF } from '../classify/aspects.js';
import { agreement, change, overlap, type Statement, weightedTerms } from '../classify/comparisons.js';
import { sumOf } from '../classify/linear-model.js';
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

const COMPARED_FACTS = 16;
const ONE_AT_A_TIME = ['city', 'job'];
const SURE = { replaces: 0.33, alsoReplaces: 0.6, same: 0.8 };
/** Ending one of these wrongly can do harm. */
const PROTECTIVE = ['allergy', 'medicine', 'condition'];

export const isAllergy = ({ text, aspects }: Statement): boolean =>
  wording().allergy.test(text) || (aspects.allergy ?? 0) > 0.3;
const changes = ({ flags }: Statement): number => sumOf(flags, ['new', 'end', 'fix']);

/** Whether the newer statement speaks of each thing that the older one lists, and not only of its kind. */
export function touchesAll(older: Statement, newer: Statement): boolean {
  const withoutKind = (text: string): string =>
    text.replace(new RegExp(`(?:${wording().allergy.source})[a-z]*`, 'giu'), ' ');
  const items = withoutKind(older.text)
    .split(wording().lists)
    .map(weightedTerms)
    .filter((terms) => [...terms.values()].some((weight) => weight > 0.2));
  return items.length > 0 && items.every((terms) => overlap(terms, newer.terms).ofA > 0.3);
}

function mayEnd(older: Statement, newer: Statement): boolean {
  const ends = sumOf(newer.flags, ['end', 'fix']) > 0.5;
  const [agreed, { shared }] = [agreement(older.aspects, newer.aspects), overlap(older.terms, newer.terms)];
  if (agreed < 0.05 && shared < 0.4) return false;
  if (changes(newer) < 0.3 && !(agreed > 0.4 && (shared > 0.3 || sumOf(older.aspects, ONE_AT_A_TIME) > 0.7)))
    return false;
  if (isAllergy(older))
    return (
      ends &&
      (wording().denies.test(newer.text) || /outgr[eo]w/i.test(newer.text)) &&
      touchesAll(older, newer)
    );
  if (sumOf(older.aspects, PROTECTIVE) < 0.5) return true;
  return (
    changes(newer) > 0.5 &&
    (overlap(older.terms, newer.terms).shared > 0.15 ||
      (ends && agreement(older.aspects, newer.aspects) > 0.4))
  );
}

/** Whether two statements can be about one person. News of a new manager is about the place of the old one too. */
function sameSubject(view: View, fact: Fact, known: Statement, news: News): boolean {
  const name = subjectOf(view, fact);
  const { about } = news;
  const relations = relationsOf(view, fact);
  const isSocial = ({ aspects }: Statement): boolean =>
    sumOf(aspects, [...ASPECTS_OF.people, 'pet', 'workplace', 'plan']) > 0.4;
  if (about?.name && mentions(fold(known.text), about.name)) return true;
  if (name && mentions(fold(news.text), name)) return true;
  if (name && about)
    return (
      relationsIn(about.relation ?? '').some((one) => relations.includes(one)) ||
      (!about.relation && relations.length === 0 && !about.name)
    );
  return name ? isSocial(news) : !about || isSocial(known);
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
    .filter(({ fact, nearness }) => nearness > 0.05 && view.admits(fact))
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, COMPARED_FACTS);
  const standing: Standing = { repeats: undefined, replaces: [], replacedBy: [] };
  const chances = new Map<Fact, number>();
  for (const { fact, known } of related) {
    if (isOlder(fact) && news.reversals?.some((reversal) => overrules(reversal, known.text))) {
      standing.replaces.push(fact);
      continue;
    }
    if (!sameSubject(view, fact, known, news) && plainTextOf(fact) !== said) continue;
    const cosine = news.vector && semantic?.bodies.similarity(fact, news.vector);
    const closeness =
      semantic && cosine !== undefined ? calibrated(cosine, semantic.embedder.anchors) : undefined;
    const [older, newer] = isOlder(fact) ? [known, news] : [news, known];
    const { replaces = 0, same = 0 } = change(older, newer, closeness);
    const { ofA: told, shared } = overlap(news.terms, known.terms);
    // All of a project's decisions are of one aspect, so one ends another only as a change in shared words.
    const isRelated = !fact.project || (shared > 0.15 && changes(newer) > 0.5);
    const agrees =
      wording().denies.test(news.text) === wording().denies.test(known.text) &&
      numbersIn(news.text).every((number) => known.text.includes(number));
    const repeats =
      plainTextOf(fact) === said ||
      (agrees && changes(news) < 0.3 + changes(known) && (told > 0.95 || (same > SURE.same && told > 0.8)));
    if (repeats && (isOlder(fact) || timeline.holds(fact, view.today()))) standing.repeats ??= fact;
    else if (isRelated && mayEnd(older, newer)) chances.set(fact, replaces);
  }
  // One piece of news seldom ends several things.
  const least = Math.max(SURE.replaces, Math.min(SURE.alsoReplaces, Math.max(...chances.values())));
  for (const [fact, chance] of chances)
    if (chance >= least) (isOlder(fact) ? standing.replaces : standing.replacedBy).push(fact);
  return standing;
}

const numbersIn = (text: string): string[] =>
  text.match(/\d+|[两二三四五六七八九十]+|\b(?:two|three|four|five|six|seven|eight|nine|ten)\b/gi) ?? [];
