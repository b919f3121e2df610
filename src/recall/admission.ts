import type { View } from '../access/view.js';
import type { Reading } from '../search/classifiers/reading.js';
import { withTitle } from '../search/index-texts.js';
import { mostlyCjk } from '../search/languages.js';
import { likeness, readingOf } from '../search/likeness.js';
import type { Meaning } from '../search/meaning.js';
import { bestStretch } from '../search/passages.js';
import { hasBothSides, withBothSides } from '../search/sides.js';
import { constant, type Judge, logistic, type Signals, weigh } from '../search/weights.js';
import { worded } from '../search/wording.js';
import type { Candidate, Judged } from './candidate.js';
import { evidenceFor } from './evidence.js';
import type { Query } from './query.js';
import type { Note } from './trace.js';

export interface Admission {
  meaning: Meaning | undefined;
  threshold: number;
  maxCards: number;
  deadlineMs: number;
  note: Note;
  /** Reads also the candidates that cannot pass, for whoever studies the trace. */
  thorough: boolean;
}

interface Weighed {
  candidate: Candidate;
  side: number | undefined;
  text: string;
  signals: Signals;
  /** Its place in the order of the cards: the higher, the earlier. */
  rank: number;
  logit: number;
}

const JUDGED_CHARS = { spaced: 500, cjk: 200 };
const MAX_RERANKED = 4;
/** The classifiers read so many of the most promising. */
const READ = 5;

function judgedText({ source, text, theme }: Candidate, query: Query): string {
  const stretch = bestStretch(text, query.terms, JUDGED_CHARS[mostlyCjk(text) ? 'cjk' : 'spaced']);
  const titled = 'record' in source ? withTitle(source.record, stretch) : stretch;
  return theme ? `${theme}: ${titled}` : titled;
}

const shownBy = ({ surprise = 0, topic = 0 }: Signals): number => 1 - (1 - surprise) * (1 - topic);

const trusted = (signals: Signals): Signals => ({
  ...signals,
  self_contained: 0,
  aside: 0,
  unasked_excerpt: 0,
});

/** What the classifiers say adds to what words and topics show, and makes no card by itself. */
function bearing(asked: Reading, { source }: Candidate, text: string, own: Signals): Signals {
  // An excerpt says who spoke, which they have never seen.
  const said = 'messages' in source ? text.replace(/^[^:\n]{1,40}: /gm, '') : text;
  const shown = shownBy(own);
  const signals = likeness(asked, said, shown);
  // Whoever asks what was once said may well mean small talk.
  return worded('looks_back', asked.text) ? { ...signals, telling: shown } : signals;
}

/** In a large vault something else is nearer in meaning by chance, which must not drown matching words. */
const logitOf = (signals: Signals, judge: Judge): number =>
  Math.max(
    weigh('admission', judge, signals),
    weigh('admission', 'keywords', signals) - constant('meaning_veto'),
  );

const barOf = (threshold: number): number => Math.log(threshold / (1 - threshold));

/** A message that brings a card is not one that anyone could have sent, so later word of the same is judged without that doubt. */
function withLaterNews(all: readonly Weighed[], judge: Judge, threshold: number): Weighed[] {
  const first = all.find(({ logit }) => logit >= barOf(threshold));
  const [since, { rarest = 0 } = {}] = [first?.candidate.date, first?.signals];
  return all.map((one) => {
    if (!since || !rarest || (one.candidate.date ?? '') <= since || (one.signals.rarest ?? 0) < rarest)
      return one;
    return {
      ...one,
      logit: Math.max(one.logit, Math.min(first?.logit ?? 0, logitOf(trusted(one.signals), judge))),
    };
  });
}

/** Best first. */
function weighed(
  view: View,
  query: Query,
  given: readonly Candidate[],
  { meaning, threshold, thorough }: Admission,
): Weighed[] {
  const judge = meaning ? 'embedder' : 'keywords';
  const pool = hasBothSides(given) ? given : given.map((candidate) => ({ ...candidate, side: undefined }));
  const texts = pool.map((candidate) => judgedText(candidate, query));
  // A follow-up's vector is of the turns before it too.
  const asked = readingOf(query.focus, query.text === query.focus ? meaning : undefined);
  const evidence = evidenceFor(view, query, pool, texts, meaning, asked);
  // What is named outright, or is about someone else, moves in the order as it does in the verdict.
  const ranks = pool.map(({ signals }, at) => {
    const { named = 0, other_relative = 0 } = evidence[at] ?? {};
    return weigh('records', judge, signals) + weigh('admission', judge, { named, other_relative });
  });
  // An excerpt's handicap and the latest's lead are for the order of the cards, not for what the message refers to.
  const merits = pool.map(
    ({ signals: { excerpt = 0, latest = 0 } }, at) =>
      (ranks[at] ?? 0) - weigh('records', judge, { excerpt, latest }),
  );
  const promise = evidence.map((signals) => weigh('admission', judge, signals));
  const least = promise.toSorted((a, b) => b - a)[READ - 1] ?? Number.NEGATIVE_INFINITY;
  const all = pool
    .map((candidate, at) => {
      const { side } = candidate;
      const rivals = merits.filter((_, other) => side === undefined || pool[other]?.side !== 1 - side);
      const standing = 1 / rivals.reduce((sum, merit) => sum + Math.exp(merit - (merits[at] ?? 0)), 0);
      const own = evidence[at] ?? {};
      const hopeful =
        logitOf({ ...trusted(own), standing, aspect: shownBy(own), telling: shownBy(own) }, judge) >=
        barOf(threshold) - constant('doubt_below');
      const read =
        (thorough || hopeful) &&
        (promise[at] ?? 0) >= least &&
        bearing(asked, candidate, texts[at] ?? '', own);
      const signals: Signals = { ...own, ...read, standing };
      return {
        candidate,
        side,
        text: texts[at] ?? '',
        signals,
        rank: ranks[at] ?? 0,
        logit: logitOf(signals, judge),
      };
    })
    .sort((a, b) => b.rank - a.rank);
  // A comparison needs both, so the weaker side's best has the verdict of the other's.
  const firsts = [0, 1].flatMap((side) => all.find((one) => one.side === side) ?? []);
  const shared = Math.max(...firsts.map(({ logit }) => logit));
  for (const first of firsts) first.logit = shared;
  return withBothSides(all);
}

/** The few that contend for the cards, unless it is plain which of them get one. */
function inDoubt(all: readonly Weighed[], { threshold, maxCards }: Admission): Weighed[] {
  const bar = barOf(threshold);
  const contenders = all.filter(({ logit }) => logit > bar - constant('doubt_below'));
  const plain =
    contenders.length <= maxCards && contenders.every(({ logit }) => logit > bar + constant('doubt_above'));
  return plain ? [] : contenders.slice(0, MAX_RERANKED);
}

/**
 * Judges whether the message refers to each candidate. Words and vectors decide. A reranking service is asked about
 * those in doubt, and joins in if it answers in time. The admitted come best first.
 */
export async function admit(
  view: View,
  query: Query,
  pool: readonly Candidate[],
  admission: Admission,
): Promise<{ admitted: Judged[]; judge: Judge }> {
  const { threshold, deadlineMs, note, meaning } = admission;
  const judge = meaning ? 'embedder' : 'keywords';
  const all = withLaterNews(weighed(view, query, pool, admission), judge, threshold);
  // One that is small enough to run here knows no better than the first stage, and would hold up every third reply.
  const doubtful = view.index.reranksRemotely ? inDoubt(all, admission) : [];
  const verdicts = await view.index.rerank(
    query.spelledOut,
    doubtful.map(({ text }) => text),
    { deadlineMs },
  );
  const reread = doubtful.slice(0, verdicts?.length ?? 0).map((one, at): Weighed => {
    const reranker = Math.min(1.5, Math.max(0, verdicts?.[at] ?? 0));
    const signals = { ...one.signals, first: one.logit, reranker };
    const rank = weigh('reranked_messages', judge, { first: one.rank, reranker });
    return { ...one, signals, rank, logit: weigh('reranked_admission', judge, signals) };
  });
  const unread = all.filter(({ candidate }) => !reread.some((one) => one.candidate === candidate));
  const judged = [...reread.sort((a, b) => b.rank - a.rank), ...unread].map(
    ({ candidate, signals, logit }): Judged => {
      const [{ id, title }, score] = [candidate, logistic(logit)];
      const kept = score >= threshold;
      const reason = kept
        ? 'The message seems to refer to it.'
        : 'Too little shows that the message refers to it.';
      note({ id, title, kept, reason, scores: { score, ...signals } });
      return { ...candidate, score, coverage: signals.coverage ?? 0 };
    },
  );
  return {
    admitted: withBothSides(judged.filter(({ score }) => score >= threshold)),
    judge: verdicts ? 'reranker' : judge,
  };
}
