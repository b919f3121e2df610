// The signs that a message refers to something in the vault. None depends on its capitals, or on its being a question.
import type { View } from '../access/view.js';
import { affinityTo, CHANCE_AFFINITY } from '../search/classifiers/affinity.js';
import type { Reading } from '../search/classifiers/reading.js';
import { mayBeName } from '../search/common-words.js';
import { mostlyCjk } from '../search/languages.js';
import type { Meaning } from '../search/meaning.js';
import { sentences } from '../search/passages.js';
import { relativeTest } from '../search/relatives.js';
import { fold, mentions, tokenize } from '../search/tokenizer.js';
import { topicsOf } from '../search/topics.js';
import { constant, type Signals } from '../search/weights.js';
import { matchWords, type Subject, weightOf } from '../search/word-match.js';
import { type Manner, unworded, worded } from '../search/wording.js';
import type { Candidate } from './candidate.js';
import type { Query } from './query.js';

/** On the calibrated scale, about the nearest of a few unrelated texts. */
const CHANCE_SIMILARITY = 0.4;
/** So many candidates may all be on the subject. The next shows how near chance comes. */
const CROWD = 3;
const CJK_TERMS_A_WORD = 2.5;
const SURE_LOG_ODDS = 5;

/** The classifier's log odds at which a message begins to count as anyone's, and over how many that sets in. */
const DOUBT = { from: 1, over: 1.5 };

/** Whom and what time the message speaks of, and how little ties it to this person. */
function readManner(query: Query, asked: Reading): { signals: Signals; impersonal: number } {
  const telling = unworded('anyone_asking', query.focus);
  const is = (manner: Manner): boolean => worded(manner, telling);
  const named = [...query.speakers, query.names.user].some((name) => name && mentions(query.folded, name));
  const [back, first] = [is('looks_back') || named, is('first_person')];
  const personal = back || first || is('own') || query.period !== undefined || query.context.length > 0;
  // Without the default embedder, the classifier knows nothing of a language that it has not learnt.
  const odds = named ? SURE_LOG_ODDS : asked.vector || query.language ? asked.refers : undefined;
  const refers = Math.min(1, Math.max(-1, (odds ?? 0) / SURE_LOG_ODDS));
  const doubt = odds === undefined ? 0 : DOUBT.over * Math.log1p(Math.exp((DOUBT.from - odds) / DOUBT.over));
  return {
    signals: {
      base: 1,
      self_contained: Math.min(1.2, doubt / (SURE_LOG_ODDS + DOUBT.from)),
      small_talk: asked.act.chat ?? 0,
      about_you: Number(is('second_person') && !first && !is('looks_back')),
      request: asked.act.request ?? 0,
    },
    impersonal: personal ? 0 : query.language ? 1 - Math.max(0, refers) : Math.max(0, -refers),
  };
}

/** A cue or entity in the file is a private phrase. One that tagging found may be any city or brand. */
function namedOnPurpose(view: View, { named, source }: Candidate): boolean {
  if (named === undefined || !('record' in source)) return false;
  const { cues, aliases, entities } = view.asWritten(source.record);
  return [...cues, ...aliases, ...entities].includes(named);
}

/** A word that may be a name and is in no topic. In a script with capitals, the memory must give it one. */
function isOwnName({ written }: Subject, text: string): boolean {
  const folded = fold(written);
  const [first = '', second] = folded;
  return (
    second !== undefined &&
    /\p{L}/u.test(first) &&
    mayBeName(folded) &&
    topicsOf(written).size === 0 &&
    text.includes(first.toUpperCase() + second)
  );
}

/** A title or first clause says what a text is about. */
function subjectTerms(text: string): Set<string> {
  return new Set(tokenize(sentences(text)[0]?.split(/[,，]/)[0] ?? ''));
}

/** 1 if a text opens with one of the words, and the less the later it comes to them. */
function prominence(words: readonly Subject[], sequence: readonly string[], termsAWord: number): number {
  const sought = new Set(words.flatMap(({ terms, variants }) => [...terms, ...variants]));
  const at = sequence.findIndex((term) => sought.has(term));
  return at === -1 ? 0 : Math.exp(-at / termsAWord / constant('opening_words'));
}

/** How far a value is ahead of every rival's, and of all but a few. */
function margins(own: number, rivals: readonly (number | undefined)[], chance: number): [number, number] {
  const sorted = rivals.map((value = chance) => Math.max(chance, value)).sort((a, b) => b - a);
  return [own - (sorted[0] ?? chance), own - (sorted[CROWD] ?? chance)];
}

/** For each candidate, what ties the message to it. `texts` are the parts of them that are judged. */
export function evidenceFor(
  view: View,
  query: Query,
  pool: readonly Candidate[],
  texts: readonly string[],
  meaning: Meaning | undefined,
  asked: Reading,
): Signals[] {
  if (pool.length === 0) return [];
  const [manner, relativesIn] = [readManner(query, asked), relativeTest(query.focus)];
  const { task = 0, one = 0 } = asked.shape;
  const asks = Number(worded('asks', query.focus));
  const { records, messages } = view.index;
  const names = query.words.filter(
    ({ written, terms: [term = ''] }) =>
      query.language &&
      /^\p{sc=Latin}+$/u.test(written) &&
      mayBeName(fold(written)) &&
      records.frequency(term) + messages.frequency(term) > 0,
  );
  const asksDefinition = worded('asks_definition', query.focus);
  // The less a follow-up says itself, the more a memory must share with the turns before it.
  const leaning =
    query.context.length > 0 ? Math.exp(-weightOf(query.words) / constant('leaning_weight')) : 0;
  // The word vectors know English and Chinese. A candidate from another door was not compared, or not with its theme.
  const affinities = new Map(
    (query.language ? pool : []).map((candidate, at) => [
      candidate,
      (!candidate.theme && candidate.signals.affinity) || affinityTo(asked.affinity, texts[at] ?? ''),
    ]),
  );
  const all = pool.map((candidate, at) => {
    const { source, body, cue = 0, implied = 0, named, signals, side } = candidate;
    const labels = 'record' in source ? [...source.record.cues, ...source.record.entities] : [];
    const text = [texts[at], ...labels].join('\n');
    const sequence = tokenize(text);
    const [terms, subject] = [new Set(sequence), subjectTerms(text)];
    const termsAWord = mostlyCjk(text) ? CJK_TERMS_A_WORD : 1;
    const holds = (term: string): boolean => terms.has(term);
    // It need not speak of the other side, if another candidate does.
    const beside = side === undefined ? [] : (query.sides[1 - side] ?? []);
    const words = query.words.filter((word) => !beside.includes(word));
    const [own, before] = [matchWords(words, holds, implied), matchWords(query.context, holds)];
    const topic = Math.min(1, 2 * before.surprise);
    const coverage = (1 - leaning) * own.coverage + leaning * topic;
    const across = body !== undefined && mostlyCjk(text) !== query.cjk;
    const relative = relativesIn(text);
    // A memory that is not embedded yet is taken to be as near as its words suggest.
    const nearness =
      Math.max(body ?? 0.35 + 0.5 * coverage, cue - constant('cue_handicap')) +
      (across ? constant('similarity_across') : 0);
    const rivals = pool.filter(
      (other) => other !== candidate && (side === undefined || other.side !== 1 - side),
    );
    const [lead, peak] = margins(
      nearness,
      rivals.map((other) => other.body),
      CHANCE_SIMILARITY,
    );
    const [affinity_lead, affinity_peak] = margins(
      affinities.get(candidate) ?? Math.max(0, coverage - constant('chance_coverage')),
      rivals.map((other) => affinities.get(other)),
      CHANCE_AFFINITY,
    );
    const lacking = (1 - leaning) * own.missing + (leaning * before.missing) / 2;
    return {
      ...manner.signals,
      coverage,
      topic: signals.topic ?? 0,
      affinity_lead,
      affinity_peak,
      surprise: 1 - (1 - own.surprise) * (1 - before.surprise),
      // Across languages no word is shared or lacking, as far as meaning stands in for them.
      rarest: Math.max(implied, ...[...own.held, ...before.held].map(({ weight }) => weight)),
      unanswered: ((1 - task + one) * (1 - coverage)) / 2,
      missing: (1 - implied) * (across || !query.language ? constant('missing_across') : 1) * lacking,
      subject: matchWords(words, (term) => subject.has(term), implied).surprise,
      other_name: Number(names.some((name) => words.includes(name) && !own.held.includes(name))),
      own_name: Number(query.language !== undefined && own.held.some((word) => isOwnName(word, text))),
      aside: manner.impersonal * (1 - prominence(own.held, sequence, termsAWord)),
      definition: manner.impersonal * Number(asksDefinition && named === undefined),
      // To ask about a name that was once said is to ask for the exchange.
      unasked_excerpt:
        'messages' in source
          ? manner.impersonal * (names.some((name) => own.held.includes(name)) ? 1 - asks : 1)
          : 0,
      off_topic: (1 - topic) * Math.min(1, 2 * leaning),
      named: Number(namedOnPurpose(view, candidate)),
      of_the_time: signals.of_the_time ?? 0,
      same_relative: Number(relative === 'same'),
      other_relative: Number(relative === 'other'),
      ...(meaning && { lead, peak }),
    };
  });
  // Squared, so that only a nearly whole match tells against the others.
  const fullest = Math.max(...all.map(({ coverage }) => coverage)) ** 2;
  return all.map((signals) => ({ ...signals, outdone: Math.max(0, fullest - signals.coverage) }));
}
