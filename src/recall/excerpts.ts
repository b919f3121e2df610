import type { View } from '../access/view.js';
import { messageText } from '../search/index-texts.js';
import { impliedCoverage, mostlyCjk } from '../search/languages.js';
import { likeness, readingOf } from '../search/likeness.js';
import type { Meaning } from '../search/meaning.js';
import type { RankedMessage } from '../search/rank-messages.js';
import { brevityOf, type Support } from '../search/rank-records.js';
import { worded } from '../search/wording.js';
import { dayOf } from '../vault/dates.js';
import type { VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import type { Candidate } from './candidate.js';
import type { Eligibility } from './eligibility.js';
import { inGame, markedText, voiceOf } from './frames.js';
import type { Query } from './query.js';
import { gist } from './route.js';

export interface TranscriptMatches {
  /** Exchanges that no memory covers yet. */
  excerpts: Candidate[];
  /** Memories whose bound messages match, best first. */
  covering: Map<VaultRecord, Support>;
}

const MAX_EXCERPTS = 2;
const NEAR_BY_CHANCE = 10;
/** How far back the name is looked for that a "he" or "she" stands for, in messages. */
const PRONOUN_REACH = 6;

/** A question with its answer. "He's my cousin" comes with the person's turns before it, which say who. */
export function exchangeAround(
  view: View,
  message: Message,
  usable: (message: Message) => boolean,
): Message[] {
  const pair = message.role === 'user' ? view.around(message, 0, 1) : view.around(message, 1, 0);
  const exchange = pair.filter(
    (other) => other === message || (other.role !== message.role && usable(other)),
  );
  const [first = message] = exchange;
  if (first.role !== 'user' || !worded('opens_with_pronoun', first.text)) return exchange;
  const conversation = view.conversation(first.head);
  const earlier = view
    .around(first, PRONOUN_REACH, 0)
    .filter((other) => other !== first && other.role === 'user' && usable(other))
    .filter((other) => conversation?.sittingOf(other) === conversation?.sittingOf(first));
  return [...earlier, ...exchange];
}

export function excerptOf(
  view: View,
  { id, head, time, timeUnknown }: Message,
  messages: readonly Message[],
): Candidate {
  return {
    id,
    title: head.title ?? head.conversation,
    date: timeUnknown ? undefined : dayOf(time, view.settings.time_zone),
    source: { messages },
    text: messages
      .map((message) => `${voiceOf(message, inGame(view, message))}: ${markedText(message)}`)
      .join('\n'),
    signals: {},
    keyword: 0,
    body: undefined,
    cue: undefined,
    named: undefined,
  };
}

/**
 * What the transcripts offer. A message that any memory cites speaks only through that memory, so editing,
 * hiding or deleting the memory is not undone by an excerpt.
 */
export function transcriptMatches(
  view: View,
  query: Query,
  ranked: readonly RankedMessage[],
  eligible: Eligibility,
  meaning: Meaning | undefined,
): TranscriptMatches {
  const matches: TranscriptMatches = { excerpts: [], covering: new Map() };
  const shown = new Set<Message>();
  const usable = (message: Message): boolean =>
    eligible.message(message) && !view.isSpokenFor(message.id) && !shown.has(message);
  const echoes = (message: Message): boolean =>
    view
      .around(message, message.role === 'user' ? 0 : 1, 0)
      .some(({ text }) => text.length <= 2 * query.folded.length && gist(text) === gist(query.folded));
  const bodies = ranked.map(({ body }) => body);
  const coverageAcross = impliedCoverage(bodies, NEAR_BY_CHANCE);
  for (const { item, score, keyword, body, signals, side } of ranked) {
    const strength = Math.exp((score - (ranked[0]?.score ?? 0)) / 2);
    const { affinity = 0 } = signals;
    for (const record of view.citing(item.id))
      if (!matches.covering.has(record) && eligible.record(record))
        matches.covering.set(record, { strength, affinity, body });
    // The same words, said before, hold nothing that the model has not just read.
    if (!usable(item) || echoes(item) || matches.excerpts.length === MAX_EXCERPTS) continue;
    const messages = exchangeAround(view, item, usable);
    for (const message of messages) shown.add(message);
    const { coverage: own = 0, window = 0, period = 0, topic = 0, meaning: closeness = 0 } = signals;
    const seen = {
      keyword,
      coverage: own + window,
      topic,
      affinity,
      ...(meaning && likeness(readingOf(query.text, meaning), messageText(item), brevityOf(query.terms))),
      period,
      meaning: closeness,
      sources: strength,
      excerpt: 1,
    };
    const implied = mostlyCjk(item.text) === query.cjk ? 0 : coverageAcross(body ?? 0);
    matches.excerpts.push({
      ...excerptOf(view, item, messages),
      signals: seen,
      keyword,
      body,
      implied,
      side,
    });
  }
  return matches;
}
