import type { View } from '../access/view.js';
import { withTitle } from '../search/index-texts.js';
import { bestStretch } from '../search/passages.js';
import { type Judge, logistic, type Signals, weigh } from '../search/weights.js';
import type { Candidate, Judged } from './candidate.js';
import { bestEvidence, wordingSignals } from './need.js';
import type { Query } from './query.js';
import { otherRelativeTest } from './relatives.js';
import type { Note } from './trace.js';
import { wordMatcher } from './word-match.js';

export interface Admission {
  /** What has seen the query so far. */
  judge: Judge;
  threshold: number;
  deadlineMs: number;
  note: Note;
}

const JUDGED_CHARS = 500;
/** About 0.6 s of one core. */
const JUDGED_TOKENS = 1200;
/** Below this, no verdict of the reranker could make a message need memory, so it is not asked. */
const HOPELESS_NEED = 0.02;

function judgedText({ source, text, theme }: Candidate, query: Query): string {
  const stretch = bestStretch(text, query.terms, JUDGED_CHARS);
  const titled = 'record' in source ? withTitle(source.record, stretch) : stretch;
  return theme ? `${theme}: ${titled}` : titled;
}

/** A cue or entity in the file is a private phrase. One that tagging found may be any city or brand: only a name. */
function namedOnPurpose(view: View, { named, source }: Candidate): boolean {
  if (named === undefined || !('record' in source)) return false;
  const { cues, aliases, entities } = view.asWritten(source.record);
  return [...cues, ...aliases, ...entities].includes(named);
}

/** In the pool's order. The most promising are read first, and those left unread have no verdict. */
async function verdictsOn(
  view: View,
  { spelledOut }: Query,
  texts: readonly string[],
  promise: readonly number[],
  deadlineMs: number,
): Promise<(number | undefined)[] | undefined> {
  const order = [...texts.keys()].sort((a, b) => (promise[b] ?? 0) - (promise[a] ?? 0));
  const inTurn = order.map((i) => texts[i] ?? '');
  const verdicts = await view.index.rerank(spelledOut, inTurn, { deadlineMs, tokens: JUDGED_TOKENS });
  return verdicts && texts.map((_, i) => verdicts[order.indexOf(i)]);
}

const bounded = (value: number): number => Math.min(1.5, Math.max(0, value));

/**
 * Two questions, both of which must reach the threshold. Does this message need a memory at all? That is decided
 * once, from its wording and the best evidence in the pool. And is this candidate about it? The reranker joins in
 * if it answers in time. The admitted come best first.
 */
export async function admit(
  view: View,
  query: Query,
  pool: readonly Candidate[],
  { threshold, deadlineMs, note, ...given }: Admission,
): Promise<{ admitted: Judged[]; judge: Judge }> {
  const matcher = wordMatcher(view, query, pool);
  const wording = wordingSignals(query, matcher);
  const texts = pool.map((candidate) => judgedText(candidate, query));
  const plain = pool.map((candidate, i): Signals => {
    const { source, named, body, cue, implied = 0 } = candidate;
    const labels = 'record' in source ? [...source.record.cues, ...source.record.entities] : [];
    const match = matcher.match([texts[i], ...labels].join('\n'), implied);
    // A memory that is not embedded yet is taken to be as near as its words suggest.
    const similarity = Math.max(body ?? 0.35 + 0.5 * match.coverage, (cue ?? 0) - 0.15);
    return {
      ...match,
      of_the_time: candidate.signals.of_the_time ?? 0,
      proper: Math.max(match.proper, Number(named !== undefined)),
      named: Number(namedOnPurpose(view, candidate)),
      ...(given.judge === 'embedder' && { similarity: bounded(similarity) }),
    };
  });
  const needOf = (judge: Judge, evidence: Signals[]): number =>
    logistic(weigh('need', judge, { ...bestEvidence(pool, evidence), ...wording }));
  const worthAsking = needOf(given.judge, plain) >= Math.min(HOPELESS_NEED, threshold);
  // An excerpt's handicap is for the order of the cards. It should not keep the reranker from reading one.
  const promise = pool.map(({ signals }, i) =>
    weigh('records', given.judge, { ...signals, excerpt: 0, named: plain[i]?.named ?? 0 }),
  );
  const verdicts = worthAsking ? await verdictsOn(view, query, texts, promise, deadlineMs) : undefined;
  // The reranker's weights assume an embedder; without one, the reranker's verdict stands in for it too.
  const judge = verdicts ? 'reranker' : given.judge;
  const evidence = plain.map((signals, i): Signals => {
    const verdict = verdicts?.[i];
    if (verdict === undefined) return signals;
    return { similarity: Math.min(0.8, bounded(verdict)), ...signals, reranker: bounded(verdict) };
  });

  const need = needOf(judge, evidence);
  const reason =
    need >= threshold ? 'The message seems to need a memory.' : 'The message seems to need no memory.';
  note({ kept: need >= threshold, reason, scores: { need, ...bestEvidence(pool, evidence), ...wording } });
  const strangers = texts.map(otherRelativeTest(query.focus)).map(Number);
  const ranks = pool.map(({ signals }, i) =>
    weigh('records', judge, {
      ...signals,
      reranker: verdicts?.[i] ?? 0,
      named: plain[i]?.named ?? 0,
      other_relative: strangers[i] ?? 0,
    }),
  );
  const judged = pool.map((candidate, i) => {
    const rank = ranks[i] ?? 0;
    const standing = Math.exp((rank - Math.max(...ranks)) / 2);
    const signals = {
      base: 1,
      ...evidence[i],
      period: candidate.signals.period ?? 0,
      sources: candidate.signals.sources ?? 0,
      standing,
      person: wording.names_someone ?? 0,
      other_relative: strangers[i] ?? 0,
    };
    const relevance = logistic(weigh('admission', judge, signals));
    const verdict = { score: Math.min(need, relevance), coverage: plain[i]?.coverage ?? 0 };
    return { candidate: { ...candidate, ...verdict }, rank, relevance, signals };
  });
  judged.sort((a, b) => b.rank - a.rank);
  for (const { candidate, relevance, signals } of judged) {
    const { id, title, score } = candidate;
    const cause =
      relevance < threshold ? 'It is not relevant enough.' : 'It is relevant, but was not asked for.';
    note({
      id,
      title,
      kept: score >= threshold,
      reason: score >= threshold ? 'It is relevant.' : cause,
      scores: { score, relevance, ...signals },
    });
  }
  return {
    admitted: judged.map(({ candidate }) => candidate).filter(({ score }) => score >= threshold),
    judge,
  };
}
