import { DAY_MS } from '../base/clock.js';
import { compareText } from '../base/text.js';
import { dayOf } from '../vault/dates.js';
import type { Message } from '../vault/transcript/message.js';
import { connectedness } from './connected.js';
import { messageText } from './index-texts.js';
import type { Lookup, Scored } from './keyword-index.js';
import { type Depth, READ_CHARS, readingOf, withLikeness } from './likeness.js';
import type { Meaning } from './meaning.js';
import { bestStretch } from './passages.js';
import { daysNear, freshness, NEAR_ENOUGH, nearness } from './period.js';
import { type Question, reweighted } from './question.js';
import type { SearchIndex } from './search-index.js';
import { sideMatcher, termsBySide, withBothSides } from './sides.js';
import { TopK } from './top-k.js';
import { constant, type Signals, weigh } from './weights.js';
import { worded } from './wording.js';

export interface RankedMessage extends Scored<Message> {
  /** BM25 of the message's own words, as a share of the best hit's. */
  keyword: number;
  /** Calibrated similarity. */
  body: number | undefined;
  signals: Signals;
  /** Which of the question's two sides it is about. */
  side?: number | undefined;
}

/** Candidates for each message that is wanted, and at least. */
const POOL = { each: 1.5, least: 24 };

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function remembering<V>(compute: (message: Message) => V): (message: Message) => V {
  const known = new Map<Message, V>();
  return (message) => {
    let value = known.get(message);
    if (value === undefined) {
      value = compute(message);
      known.set(message, value);
    }
    return value;
  };
}

/**
 * Messages by their own words and meaning, by those of their neighbours and their sitting, and by who spoke and
 * when. An answer seldom repeats the question's words, which is why its surroundings count where the talk is
 * connected.  Best first.
 */
export function rankMessages(
  index: SearchIndex,
  question: Question,
  meaning: Meaning | undefined,
  { limit, accept, ...depth }: Lookup<Message> & Depth,
): RankedMessage[] {
  const { archive, settings, clock } = index.vault;
  const now = clock.now();
  const judge = meaning ? 'embedder' : 'keywords';
  const { period, speakers, role, asksWhen, sides } = question;
  const terms = reweighted(question.terms, speakers.join(' '), constant('name_term'));
  const pool = 12 * Math.ceil(Math.max(POOL.least, POOL.each * limit) / 12);
  const when = remembering((message: Message) =>
    period ? nearness(period, dayOf(message.time, settings.time_zone)) : 0,
  );
  const present = (message: Message): boolean =>
    speakers.length === 0 || speakers.some((name) => archive.conversation(message.head)?.speakers.has(name));
  // Each of what the query names gets a search of its own, so that the rest of the archive cannot crowd it out.
  const lookups: Lookup<Message>[] = [
    { limit: 2 * pool, accept: (message) => accept(message) && present(message) },
  ];
  if (period)
    lookups.push({
      limit: pool,
      accept: (message) => accept(message) && when(message) > NEAR_ENOUGH && present(message),
      during: { dayOf: ({ at }) => Math.floor(at / DAY_MS), holds: daysNear(period) },
    });
  if (speakers.length > 0)
    lookups.push({ limit: pool / 3, accept: (message) => accept(message) && !present(message) });
  const hits = lookups.flatMap((lookup) => index.messages.search(terms, lookup));
  const near = lookups.flatMap(
    (lookup) => meaning?.index.messages.search(meaning.probe, { ...lookup, limit: lookup.limit / 2 }) ?? [],
  );
  const sided = termsBySide(terms, sides).flatMap((own) =>
    index.messages.search(own, { limit: pool / 2, accept }),
  );
  const related = lookups.flatMap((lookup) =>
    index.messages.about(question.topics, { ...lookup, limit: lookup.limit / 4 }),
  );
  const seeds = new Set([...[...hits, ...near, ...sided].map(({ item }) => item), ...related]);

  const sideOf = sideMatcher(index.messages, sides);
  const matcher = index.messages.matcher(terms);
  const [best, mass] = [hits[0]?.score ?? 1, sum(matcher.weights) || 1];
  const topicOf = remembering(index.messages.topicMatcher(question.topics));
  const matchOf = remembering(matcher.match);
  const keyword = (message: Message | undefined): number => (message ? matchOf(message).score / best : 0);
  const similarity = remembering((message: Message) => {
    const cosine = meaning?.index.messages.similarity(message, meaning.probe);
    return cosine === undefined ? undefined : meaning?.scale(cosine);
  });
  const nearest = near[0] && meaning ? meaning.scale(near[0].score) : 0;
  const closeness = (message: Message | undefined): number => {
    const value = message && similarity(message);
    return value === undefined
      ? 0.8 * keyword(message)
      : Math.max(0, 1 - (nearest - value) / constant('meaning_span'));
  };
  const covered = (messages: (Message | undefined)[]): number => {
    const counted: number[] = [];
    let weight = 0;
    for (const message of messages)
      for (const t of message ? matchOf(message).held : [])
        if (!counted.includes(t) && counted.push(t)) weight += matcher.weights[t] ?? 0;
    return weight / mass;
  };

  const sittings = remembering((_first: Message) => ({
    counts: matcher.weights.map(() => 0),
    closeness: 0,
  }));
  for (const message of seeds) {
    const sitting = sittings(archive.sittingOf(message));
    for (const t of matchOf(message).held) sitting.counts[t] = (sitting.counts[t] ?? 0) + 1;
    sitting.closeness = Math.max(sitting.closeness, closeness(message));
  }
  const sittingCoverage = remembering(
    (first: Message) =>
      sum(sittings(first).counts.map((count, t) => ((matcher.weights[t] ?? 0) * count) / (count + 0.7))) /
      mass,
  );

  /** At first sight the talk is taken to be connected, which can only overrate a message. */
  function ranked(message: Message, closely = false): RankedMessage {
    const conversation = archive.conversation(message.head);
    const at = conversation?.positionOf(message) ?? 0;
    const first = conversation?.sittingAt(at) ?? message;
    const [farBefore, before, after, farAfter] = [-2, -1, 1, 2].map((step) =>
      conversation?.sittingAt(at + step) === first ? conversation.messages[at + step] : undefined,
    );
    const asked = before && keyword(before) > 0 && /[?？]/.test(before.text.slice(-200)) ? before : undefined;
    const connected = closely && conversation ? connectedness(conversation, at) : 1;
    /** What its surroundings add to what it has itself. */
    const added = (theirs: number, own: number): number => connected * Math.max(0, theirs - own);
    const coverage = covered([message]);
    const signals = {
      keyword: keyword(message),
      coverage,
      topic: topicOf(message),
      answer: keyword(asked),
      reply: keyword(after) * (message.role === 'user' ? 1 : connected),
      earlier: connected * keyword(farBefore),
      window: added(covered([farBefore, before, message, after, farAfter]), coverage),
      sitting: added(sittingCoverage(first), coverage),
      speaker: Number(speakers.includes(message.speaker)),
      own_words: Number(speakers.length === 0 && role === message.role),
      period: when(message),
      newer: period ? 0 : freshness(Math.abs(now - message.at) / DAY_MS),
      asked_when: Number(asksWhen && worded('tells_when', message.text)),
      ...(meaning && {
        meaning: closeness(message),
        meaning_sitting: added(sittings(first).closeness, closeness(message)),
      }),
    };
    return {
      item: message,
      side: sideOf(message, message.speaker),
      signals,
      keyword: keyword(message),
      body: similarity(message),
      score: weigh('messages', judge, signals),
    };
  }

  const inOrder = (some: RankedMessage[]): RankedMessage[] =>
    withBothSides(
      some.sort((a, b) => b.score - a.score || b.item.at - a.item.at || compareText(a.item.id, b.item.id)),
    );
  const strongest = [...hits.slice(0, pool / 2), ...near.slice(0, pool / 4)];
  const neighbours = strongest.flatMap(({ item }) => archive.around(item, 2, 2)).filter(accept);
  const promising = inOrder([...new Set([...seeds, ...neighbours])].map((message) => ranked(message)));
  const [examined, leaders]: [RankedMessage[], TopK] = [[], new TopK(Math.max(limit, depth.compared))];
  for (const { item, score, side } of promising.slice(0, 2 * limit)) {
    if (score < leaders.floor && side === undefined) continue;
    const hit = ranked(item, true);
    leaders.offer(examined.push(hit), hit.score);
  }
  return withLikeness(examined, readingOf(question.text, meaning), depth, {
    textOf: ({ item }) => bestStretch(messageText(item), terms, READ_CHARS),
    weigh: (signals) => weigh('messages', judge, signals),
    inOrder,
  }).slice(0, limit);
}
