// The signs that a message refers to something in the vault. None depends on its capitals, or on its being a question.
import type { View } from '../access/view.js';
import { mayBeName } from '../search/common-words.js';
import { mostlyCjk } from '../search/languages.js';
import { sentences } from '../search/passages.js';
import { relativeTest } from '../search/relatives.js';
import { fold, mentions, simplified, tokenize } from '../search/tokenizer.js';
import { constant, type Signals } from '../search/weights.js';
import { heldWeight, matchWords, type Subject, type WordMatch, weightOf } from '../search/word-match.js';
import { type Manner, unworded, worded } from '../search/wording.js';
import type { Candidate } from './candidate.js';
import type { Query } from './query.js';

const NAME_RARITY = 0.85;
/** On the calibrated scale, about the nearest of a few unrelated texts. */
const CHANCE_SIMILARITY = 0.4;
const CJK_TERMS_A_WORD = 2.5;

/** Whom and what time the message speaks of, and whether that ties it to this person at all. */
function readManner(query: Query): { signals: Signals; personal: boolean } {
  const telling = unworded('anyone_asking', query.focus);
  const is = (manner: Manner): boolean => worded(manner, telling);
  const named = [...query.speakers, query.names.user].some((name) => name && mentions(query.folded, name));
  const [back, own, first] = [is('looks_back') || named, is('own'), is('first_person')];
  const dated = query.period !== undefined;
  return {
    signals: {
      base: 1,
      looks_back: Number(back || dated),
      own: Number(own),
      first_person: Number(first),
      about_you: Number(is('second_person') && !first && !is('looks_back')),
      in_general: Number(!first && !back && worded('asks_in_general', query.focus)),
      length: Math.log1p(query.words.length),
    },
    personal: back || own || dated || first || query.context.length > 0,
  };
}

/** A cue or entity in the file is a private phrase. One that tagging found may be any city or brand: only a name. */
function namedOnPurpose(view: View, { named, source }: Candidate): boolean {
  if (named === undefined || !('record' in source)) return false;
  const { cues, aliases, entities } = view.asWritten(source.record);
  return [...cues, ...aliases, ...entities].includes(named);
}

/** The memory's spelling tells a name, not the message's. In Chinese, it is a word that the dictionary lacks. */
function isName({ terms, variants, rarity, written, coined = false }: Subject, text: string): boolean {
  if (written.toLowerCase() === written.toUpperCase())
    return (
      coined || worded('introduces', text.slice(0, Math.max(0, simplified(text).indexOf(written))).slice(-4))
    );
  return [...text.matchAll(/(\p{Ll},? )?(\p{Lu}[\p{L}\p{N}]+)/gu)].some(
    ([, inside, word = '']) =>
      (inside || (rarity >= NAME_RARITY && mayBeName(fold(written)))) &&
      [...terms, ...variants].includes(tokenize(word)[0] ?? ''),
  );
}

/** The share that the text holds of a phrase after "the" or "my": the thing that the message takes to be known. */
function referent({ phrases }: Query, match: WordMatch): number {
  const known = phrases.filter(({ definite }) => definite);
  return Math.max(0, ...known.map(({ words }) => heldWeight(words, match) / weightOf(words)));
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

/**
 * How surely words with no "my", "the" or name mean things in general. Chinese has no articles, so each further word
 * that is shared makes it less sure. Of another language nothing is known.
 */
function generality({ language }: Query, { held }: WordMatch): number {
  if (language === 'chinese') return constant('no_articles') ** Math.max(0, held.length - 1);
  return Number(language === 'english');
}

/** For each candidate, what ties the message to it. `texts` are the parts of them that are judged. */
export function evidenceFor(
  view: View,
  query: Query,
  pool: readonly Candidate[],
  texts: readonly string[],
  embedded: boolean,
): Signals[] {
  const [manner, relativesIn] = [readManner(query), relativeTest(query.focus)];
  // The first word of a phrase says which one is meant: "the rye starter" is not any starter.
  const particular = query.phrases.flatMap(({ definite, words }) => (definite ? words.slice(0, 1) : []));
  // The less a follow-up says itself, the more a memory must share with the turns before it.
  const leaning =
    query.context.length > 0 ? Math.exp(-weightOf(query.words) / constant('leaning_weight')) : 0;
  return pool.map((candidate, at) => {
    const { source, body, cue = 0, implied = 0, named, signals, side } = candidate;
    const labels = 'record' in source ? [...source.record.cues, ...source.record.entities] : [];
    const text = [texts[at], ...labels].join('\n');
    const sequence = tokenize(text);
    const [terms, subject] = [new Set(sequence), subjectTerms(text)];
    const termsAWord = mostlyCjk(text) ? CJK_TERMS_A_WORD : 1;
    const holds = (term: string): boolean => terms.has(term);
    // It need not speak of the other side, if another candidate does.
    const others = side === undefined ? [] : (query.sides[1 - side] ?? []);
    const words = query.words.filter((word) => !others.includes(word));
    const [own, before] = [matchWords(words, holds, implied), matchWords(query.context, holds)];
    const held = [...own.held, ...before.held];
    const topic = Math.min(1, 2 * before.surprise);
    const coverage = (1 - leaning) * own.coverage + leaning * topic;
    const across = body !== undefined && mostlyCjk(text) !== query.cjk;
    const relative = relativesIn(text);
    const onPurpose = namedOnPurpose(view, candidate);
    const called =
      onPurpose ||
      (named !== undefined && mayBeName(fold(named))) ||
      relative === 'same' ||
      held.some((word) => isName(word, text));
    const anchored = manner.personal || called || own.held.some((word) => particular.includes(word));
    const unanchored = anchored ? 0 : generality(query, own);
    // A memory that is not embedded yet is taken to be as near as its words suggest.
    const nearness = Math.max(0, body ?? 0.35 + 0.5 * coverage, cue - constant('cue_handicap'));
    const rivals = pool.filter(
      (other) => other !== candidate && (side === undefined || other.side !== 1 - side),
    );
    const rival = Math.max(CHANCE_SIMILARITY, ...rivals.map((other) => other.body ?? 0));
    const lacking = (1 - leaning) * own.missing + (leaning * before.missing) / 2;
    return {
      ...manner.signals,
      coverage,
      surprise: 1 - (1 - own.surprise) * (1 - before.surprise),
      // Across languages no word is shared or lacking, as far as meaning stands in for them.
      rarest: Math.max(implied, ...held.map(({ weight }) => weight)),
      held: Math.log1p(own.held.length),
      missing: (1 - implied) * (across || !query.language ? constant('missing_across') : 1) * lacking,
      subject: matchWords(words, (term) => subject.has(term), implied).surprise,
      referent: referent(query, own),
      text_length: Math.log1p(terms.size / termsAWord) / 4,
      unanchored,
      aside: unanchored > 0 ? 1 - prominence(own.held, sequence, termsAWord) : 0,
      definition: Number(!anchored && worded('asks_definition', query.focus)),
      unasked_excerpt: Number('messages' in source && !manner.personal),
      off_topic: (1 - topic) * Math.min(1, 2 * leaning),
      named: Number(onPurpose),
      of_the_time: signals.of_the_time ?? 0,
      same_relative: Number(relative === 'same'),
      other_relative: Number(relative === 'other'),
      ...(embedded && {
        similarity: Math.min(1.5, nearness + (across ? constant('similarity_across') : 0)),
        lead: body === undefined ? 0 : body - rival,
      }),
    };
  });
}
