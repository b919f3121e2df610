import { DAY_MS } from '../base/clock.js';
import { byNewest, type VaultRecord } from '../vault/record.js';
import type { Lookup, Scored } from './keyword-index.js';
import { impliedCoverage, mostlyCjk } from './languages.js';
import { daysNear, NEAR_ENOUGH, nearness } from './period.js';
import type { Terms } from './query-terms.js';
import type { Question } from './question.js';
import type { Meaning, SearchIndex } from './search-index.js';
import { constant, type Signals, weigh } from './weights.js';

export interface RankedRecord extends Scored<VaultRecord> {
  /** BM25, as a share of the best hit's. */
  keyword: number;
  /** Calibrated similarity of the body or its best passage, and of the best cue. */
  body: number | undefined;
  cue: number | undefined;
  /** For a record in the other language, the share of the query's words that its meaning stands in for. */
  implied?: number;
  signals: Signals;
}

export interface RecordLookup extends Lookup<VaultRecord> {
  /** The time that the query speaks of, whether it wants the present state, and its language. */
  question?: Pick<Question, 'period' | 'wantsLatest' | 'cjk'>;
  /** Records whose bound messages match, each with how well, from 0 to 1. */
  supported?: ReadonlyMap<VaultRecord, number>;
}

const POOL = 100;
const NEAR_BY_CHANCE = 20;

const dayNumber = ({ date = '' }: VaultRecord): number => Date.parse(date) / DAY_MS;

/** Records by keywords and, given the query's meaning, by vectors. Best first. */
export function rankRecords(
  index: SearchIndex,
  terms: Terms,
  meaning: Meaning | undefined,
  { limit, accept, question, supported }: RecordLookup,
): RankedRecord[] {
  const period = question?.period;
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
  const spaces = meaning ? [meaning.index.bodies, meaning.index.cues] : [];
  const near = lookups.flatMap((lookup) =>
    spaces.flatMap((vectors) => (meaning ? vectors.search(meaning.vector, lookup) : [])),
  );
  const similarity = (item: VaultRecord, of: 'bodies' | 'cues'): number | undefined => {
    const cosine = meaning?.index[of].similarity(item, meaning.vector);
    return cosine === undefined ? undefined : meaning?.index.scale(cosine);
  };

  const matcher = index.records.matcher(terms);
  const mass = matcher.weights.reduce((total, weight) => total + weight, 0) || 1;
  const found = [
    ...new Set([...[...hits, ...near].map(({ item }) => item), ...(supported?.keys() ?? [])]),
  ].map((item) => {
    const { score, held } = matcher.match(item);
    const [body, cue] = [similarity(item, 'bodies'), similarity(item, 'cues')];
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
  // Most words of a long query are beside its point, so a date in it counts for less.
  const brevity = Math.min(1, constant('short_query_terms') / terms.size);
  // In the other language nearness stands in for keywords, unless these occur there too, as a name or a code does.
  const unmatchable = 1 - Math.max(0, ...found.map(({ across, coverage }) => (across ? coverage : 0)));
  const bodies = found.map(({ body }) => body);
  const coverageAcross = impliedCoverage(bodies, NEAR_BY_CHANCE);
  const bestCoverage = Math.max(0.01, ...found.map(({ coverage }) => coverage));
  const latest = Math.max(...found.map(({ day }) => day));
  return found
    .map(({ item, keyword, body, cue, coverage, closeness, day, across }): RankedRecord => {
      const freshness = day ? 1 / (1 + Math.log1p((latest - day) / 30)) : 0.5;
      // A record that is not embedded yet is taken to be as near as its keywords suggest.
      const near =
        closeness === undefined ? keyword : Math.max(0, 1 - (nearest - closeness) / constant('meaning_span'));
      const implied = across ? coverageAcross(body ?? 0) : 0;
      const standIn = near * unmatchable * Math.min(1, implied / bestCoverage);
      const signals = {
        keyword: Math.max(keyword, standIn),
        coverage,
        period: when(item) * brevity,
        sources: supported?.get(item) ?? 0,
        newer: freshness * brevity,
        latest: question?.wantsLatest ? freshness * brevity : 0,
        ...(meaning && { meaning: near }),
      };
      return {
        item,
        keyword,
        body,
        cue,
        implied,
        signals,
        score: weigh('records', meaning ? 'embedder' : 'keywords', signals),
      };
    })
    .sort((a, b) => b.score - a.score || byNewest(a.item, b.item))
    .slice(0, limit);
}
