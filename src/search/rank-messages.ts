import { DAY_MS } from '../base/clock.js';
import { compareText } from '../base/text.js';
import { dayOf } from '../vault/dates.js';
import type { Message } from '../vault/transcript/message.js';
import type { Lookup, Scored } from './keyword-index.js';
import { daysNear, NEAR_ENOUGH, nearness } from './period.js';
import { type Question, reweighted } from './question.js';
import type { Meaning, SearchIndex } from './search-index.js';
import { type Signals, weigh } from './weights.js';
import { worded } from './wording.js';

export interface RankedMessage extends Scored<Message> {
  /** BM25 of the message's own words, as a share of the best hit's. */
  keyword: number;
  /** Calibrated similarity. */
  body: number | undefined;
  signals: Signals;
}

/** A speaker's name is matched against who spoke, so it counts little as a word. */
const NAME_WEIGHT = 0.1;
const MIN_POOL = 60;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function remembering<V>(
  compute: (message: Message) => V,
  known: WeakMap<Message, V> = new Map(),
): (message: Message) => V {
  return (message) => {
    let value = known.get(message);
    if (value === undefined) {
      value = compute(message);
      known.set(message, value);
    }
    return value;
  };
}

/** No query changes these, and a chat's turns rank many of the same messages. */
const mannerOf = remembering(
  ({ text }) => ({
    tellsWhen: worded('tells_when', text),
    personal: worded('first_person', text),
    asking: /[?？]\s*$/.test(text),
  }),
  new WeakMap(),
);

/**
 * Messages by their own words and meaning, by those of their neighbours and their sitting, and by who spoke and
 * when. An answer seldom repeats the question's words, which is why its surroundings count. Best first.
 */
export function rankMessages(
  index: SearchIndex,
  question: Question,
  meaning: Meaning | undefined,
  { limit, accept }: Lookup<Message>,
): RankedMessage[] {
  const { archive, settings } = index.vault;
  const { period, speakers, role, asksWhen } = question;
  const terms = reweighted(question.terms, speakers.join(' '), NAME_WEIGHT);
  const pool = 6 * Math.ceil(Math.max(MIN_POOL, limit) / 6);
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
    (lookup) => meaning?.index.messages.search(meaning.vector, { ...lookup, limit: lookup.limit / 2 }) ?? [],
  );
  const seeds = new Set([...hits, ...near].map(({ item }) => item));

  const matcher = index.messages.matcher(terms);
  const [best, mass] = [hits[0]?.score ?? 1, sum(matcher.weights) || 1];
  const matchOf = remembering(matcher.match);
  const keyword = (message: Message | undefined): number => (message ? matchOf(message).score / best : 0);
  const similarity = remembering((message: Message) => {
    const cosine = meaning?.index.messages.similarity(message, meaning.vector);
    return cosine === undefined ? undefined : meaning?.index.scale(cosine);
  });
  const nearest = near[0] && meaning ? meaning.index.scale(near[0].score) : 0;
  /** 1 for the nearest message, and 0 from as far below it as a relevant text is above an unrelated one, twice. */
  const closeness = (message: Message | undefined): number => {
    const value = message && similarity(message);
    return value === undefined ? 0.8 * keyword(message) : Math.max(0, 1 - (nearest - value) / 0.8);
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
    keyword: 0,
    closeness: 0,
  }));
  for (const message of seeds) {
    const sitting = sittings(archive.sittingOf(message));
    for (const t of matchOf(message).held) sitting.counts[t] = (sitting.counts[t] ?? 0) + 1;
    sitting.keyword = Math.max(sitting.keyword, keyword(message));
    sitting.closeness = Math.max(sitting.closeness, closeness(message));
  }
  const sittingCoverage = remembering(
    (first: Message) =>
      sum(sittings(first).counts.map((count, t) => ((matcher.weights[t] ?? 0) * count) / (count + 0.7))) /
      mass,
  );

  function signalsOf(message: Message): Signals {
    const conversation = archive.conversation(message.head);
    const at = conversation?.positionOf(message) ?? 0;
    const first = conversation?.sittingAt(at) ?? message;
    const [farBefore, before, after, farAfter] = [-2, -1, 1, 2].map((step) =>
      conversation?.sittingAt(at + step) === first ? conversation.messages[at + step] : undefined,
    );
    const answers = before !== undefined && /[?？]/.test(before.text.slice(-200));
    const sitting = sittings(first);
    const { tellsWhen, asking, personal } = mannerOf(message);
    return {
      keyword: keyword(message),
      coverage: covered([message]),
      before: keyword(before),
      answer: answers ? keyword(before) : 0,
      far_before: keyword(farBefore),
      window: covered([farBefore, before, message, after, farAfter]),
      sitting: sittingCoverage(first),
      sitting_best: sitting.keyword,
      speaker: Number(speakers.length > 0 ? speakers.includes(message.speaker) : role === message.role),
      first_speaker: Number(speakers[0] === message.speaker),
      absent: Number(!present(message)),
      period: when(message),
      tells_when: Number(tellsWhen),
      asked_when: Number(asksWhen && tellsWhen),
      asking: Number(asking),
      personal: Number(personal),
      opening: Number(farBefore === undefined),
      ...(meaning && {
        meaning: closeness(message),
        meaning_answer: answers ? closeness(before) : 0,
        meaning_after: closeness(after),
        meaning_sitting: sitting.closeness,
      }),
    };
  }

  const strongest = [...hits.slice(0, pool / 2), ...near.slice(0, pool / 4)];
  const neighbours = strongest.flatMap(({ item }) => archive.around(item, 2, 2)).filter(accept);
  return [...new Set([...seeds, ...neighbours])]
    .map((item): RankedMessage => {
      const signals = signalsOf(item);
      return {
        item,
        signals,
        keyword: keyword(item),
        body: similarity(item),
        score: weigh('messages', meaning ? 'embedder' : 'keywords', signals),
      };
    })
    .sort((a, b) => b.score - a.score || b.item.at - a.item.at || compareText(a.item.id, b.item.id))
    .slice(0, limit);
}
