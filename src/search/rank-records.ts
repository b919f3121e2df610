import { DAY_MS } from '../base/clock.js';
import { byNewest, type VaultRecord } from '../vault/record.js';
import { visibleBody } from './index-texts.js';
import type { Lookup, Scored } from './keyword-index.js';
import { impliedCoverage, mostlyCjk } from './languages.js';
import { type Depth, READ_CHARS, readingOf, withLikeness } from './likeness.js';
import type { Meaning } from './meaning.js';
import { bestStretch } from './passages.js';
import { daysNear, freshness, NEAR_ENOUGH, nearness } from './period.js';
import type { Terms } from './query-terms.js';
import type { Question } from './question.js';
import type { SearchIndex } from './search-index.js';
import { sideMatcher, termsBySide, withBothSides } from './sides.js';
import { constant, type Signals, weigh } from './weights.js';

export interface RankedRecord extends Scored<VaultRecord> {
  /** BM25, as a share of the best hit's. */
  keyword: number;
  /** Calibrated similarity of the body or its best passage, and of the best cue. */
  body: number | undefined;
  cue: number | undefined;
  /** How much nearer it is than chance comes in this vault. */
  peak?: number;
  /** For a record in the other language, the share of the query's words that its meaning stands in for. */
  implied?: number;
  signals: Signals;
  /** Which of the question's two sides it is about. */
  side?: number | undefined;
}

/** How well the best of a record's bound messages matches, from 0 to 1, with its affinity and its calibrated similarity. */
export interface Support {
  strength: number;
  affinity: number;
  body: number | undefined;
}

export interface RecordLookup extends Lookup<VaultRecord>, Partial<Depth> {
  question?: Question;
  supported?: ReadonlyMap<VaultRecord, Support>;
}

const POOL = 100;
const RELATED = 20;
const NEAR_BY_CHANCE = 20;
const FEW_TEXTS = 16;
/** On the calibrated scale. */
export const UNRELATED = 0.35;

const dayNumber = ({ date = '' }: VaultRecord): number => Date.parse(date) / DAY_MS;

/** Most words of a long query are beside its point, so a date in it, or what it seems to need, counts for less. */
export const brevityOf = (terms: Terms): number => Math.min(1, constant('short_query_terms') / terms.size);

/** How near the texts come that have nothing to do with the query. A few texts cannot show it. */
function usualNearness(similarities: readonly (number | undefined)[]): number {
  const nearest = similarities.filter((value) => value !== undefined).sort((a, b) => b - a);
  return nearest.length < FEW_TEXTS
    ? UNRELATED
    : (nearest[Math.min(NEAR_BY_CHANCE, nearest.length >> 2)] ?? 0);
}

/** Records by keywords, by the question's topics and affinity and, given the query's meaning, by vectors. Best first. */
export function rankRecords(
  index: SearchIndex,
  terms: Terms,
  meaning: Meaning | undefined,
  { limit, accept, question, supported, compared = 0, read = 0 }: RecordLookup,
): RankedRecord[] {
  const period = question?.period;
  const judge = meaning ? 'embedder' : 'keywords';
  const when = (record: VaultRecord): number => (period ? nearness(period, record.date) : 0);
  const pool = Math.max(POOL, limit);
  const lookups: Lookup<VaultRecord>[] = [{ limit: pool, accept }];
  if (period)
    lookups.push({
      limit: pool / 2,
      accept: (record) => when(record) > NEAR_ENOUGH && accept(record),
      during: { dayOf: dayNumber, holds: daysNear(period) },
    });
  const hits = lookups.flatMap((lookup) => index.records.search(terms, lookup));
  const sides = question?.sides ?? [];
  const sided = termsBySide(terms, sides).flatMap((own) =>
    index.records.search(own, { limit: pool / 5, accept }),
  );
  const spaces = meaning ? [meaning.index.bodies, meaning.index.cues] : [];
  const near = lookups.flatMap((lookup) =>
    spaces.flatMap((vectors) => (meaning ? vectors.search(meaning.probe, lookup) : [])),
  );
  const topics = question?.topics ?? new Map();
  const related = lookups.flatMap((lookup) => index.records.about(topics, { ...lookup, limit: RELATED }));
  const asked = readingOf(question?.text ?? '', meaning);
  const akin = new Map(
    (compared > 0 ? lookups : [])
      .flatMap((lookup) => index.records.akin(asked.affinity, { ...lookup, limit: RELATED }))
      .map(({ item, score }) => [item, score]),
  );
  const topicOf = index.records.topicMatcher(topics);
  const similarity = (item: VaultRecord, of: 'bodies' | 'cues'): number | undefined => {
    const cosine = meaning?.index[of].similarity(item, meaning.probe);
    return cosine === undefined ? undefined : meaning?.scale(cosine);
  };

  const matcher = index.records.matcher(terms);
  const mass = matcher.weights.reduce((total, weight) => total + weight, 0) || 1;
  const found = [
    ...new Set([
      ...[...hits, ...near, ...sided].map(({ item }) => item),
      ...related,
      ...akin.keys(),
      ...(supported?.keys() ?? []),
    ]),
  ].map((item) => {
    const { score, held } = matcher.match(item);
    const [whole, cue] = [similarity(item, 'bodies'), similarity(item, 'cues')];
    // One line is lost in the vector of a whole Event, but its message has its own.
    const body = whole === undefined ? undefined : Math.max(whole, supported?.get(item)?.body ?? whole);
    return {
      item,
      body,
      cue,
      keyword: score / (hits[0]?.score ?? 1),
      coverage: held.reduce((total, t) => total + (matcher.weights[t] ?? 0), 0) / mass,
      closeness: body === undefined ? undefined : Math.max(body, (cue ?? 0) - constant('cue_handicap')),
      day: dayNumber(item) || 0,
      across: body !== undefined && question !== undefined && mostlyCjk(item.body) !== question.cjk,
    };
  });
  const nearest = Math.max(...found.map(({ closeness = 0 }) => closeness));
  const brevity = brevityOf(terms);
  // In the other language nearness stands in for keywords, unless these occur there too, as a name or a code does.
  const unmatchable = 1 - Math.max(0, ...found.map(({ across, coverage }) => (across ? coverage : 0)));
  const bodies = found.map(({ body }) => body);
  const coverageAcross = impliedCoverage(bodies, NEAR_BY_CHANCE);
  const chance = usualNearness(bodies);
  const bestCoverage = Math.max(0.01, ...found.map(({ coverage }) => coverage));
  const latest = Math.max(...found.map(({ day }) => day));
  const sideOf = sideMatcher(index.records, sides);
  const ranked = found.map(({ item, keyword, body, cue, coverage, closeness, day, across }): RankedRecord => {
    const fresh = day ? freshness(latest - day) : 0.5;
    // A record that is not embedded yet is taken to be as near as its keywords suggest.
    const near =
      closeness === undefined ? keyword : Math.max(0, 1 - (nearest - closeness) / constant('meaning_span'));
    const implied = across ? coverageAcross(body ?? 0) : 0;
    const standIn = near * unmatchable * Math.min(1, implied / bestCoverage);
    const support = supported?.get(item);
    const signals = {
      keyword: Math.max(keyword, standIn),
      coverage,
      topic: topicOf(item),
      period: when(item) * brevity,
      sources: support?.strength ?? 0,
      ...((support || akin.has(item)) && { affinity: Math.max(support?.affinity ?? 0, akin.get(item) ?? 0) }),
      newer: fresh * brevity,
      latest: question?.wantsLatest ? fresh * brevity : 0,
      ...(meaning && { meaning: near }),
    };
    return {
      item,
      keyword,
      body,
      cue,
      implied,
      peak: (closeness ?? chance) - chance,
      side: sideOf(item),
      signals,
      score: weigh('records', judge, signals),
    };
  });
  const inOrder = (some: RankedRecord[]): RankedRecord[] =>
    withBothSides(some.sort((a, b) => b.score - a.score || byNewest(a.item, b.item)));
  return withLikeness(
    ranked,
    asked,
    { compared, read },
    {
      textOf: ({ item }) => bestStretch(visibleBody(item), terms, READ_CHARS),
      weigh: (signals) => weigh('records', judge, signals),
      inOrder,
      scale: brevity,
    },
  ).slice(0, limit);
}
