// The signs that a message refers to something in the vault. None depends on its capitals, or on its being a question.
import type { View } from '../access/view.js';
import { mostlyCjk } from '../search/languages.js';
import { fold, mentions, simplified, tokenize } from '../search/tokenizer.js';
import { constant, type Signals } from '../search/weights.js';
import { matchWords, type Subject, weightOf } from '../search/word-match.js';
import { type Manner, unworded, worded, wordedParts } from '../search/wording.js';
import type { Candidate } from './candidate.js';
import type { Query } from './query.js';
import { otherRelativeTest } from './relatives.js';

const UNCROWDED_TEXTS = 100;
const NAME_RARITY = 0.85;

/** Whom and what time the message speaks of, and whether that ties it to this person at all. */
function readManner({ index }: View, query: Query): { signals: Signals; personal: boolean } {
  const telling = unworded('anyone_asking', query.focus);
  const is = (manner: Manner): boolean => worded(manner, telling);
  const named = [...query.speakers, query.names.user].some((name) => name && mentions(query.folded, name));
  const [back, own] = [is('looks_back') || named, is('own')];
  const crowd = Math.log10(1 + (index.records.size + index.messages.size) / UNCROWDED_TEXTS) / 2;
  const dated = query.period !== undefined;
  return {
    signals: {
      base: 1,
      looks_back: Number(back || dated),
      own: Number(own),
      about_you: Number(is('second_person') && !is('first_person') && !is('looks_back')),
      crowd: back || own ? 0 : crowd,
    },
    personal: back || own || dated || is('first_person') || query.context.length > 0,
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
      (inside || rarity >= NAME_RARITY) && [...terms, ...variants].includes(tokenize(word)[0] ?? ''),
  );
}

/** Whether two words that follow one another in the message do so in the text too. */
function sharesPhrase(query: Query, held: readonly Subject[], tokens: readonly string[]): boolean {
  return query.words.some((word, at) => {
    const next = query.words[at + 1];
    if (!next || !held.includes(word) || !held.includes(next)) return false;
    const joint = word.written.slice(-1) + next.written.slice(0, 1);
    if (/^\p{sc=Han}+$/u.test(joint)) return tokens.includes(joint);
    const [first, second] = [word, next].map(({ terms, variants }) => [...terms, ...variants]);
    return tokens.some((token, place) => first?.includes(token) && second?.includes(tokens[place + 1] ?? ''));
  });
}

/** For each candidate, what ties the message to it. `texts` are the parts of them that are judged. */
export function evidenceFor(
  view: View,
  query: Query,
  pool: readonly Candidate[],
  texts: readonly string[],
  embedded: boolean,
): Signals[] {
  const [manner, isStranger] = [readManner(view, query), otherRelativeTest(query.focus)];
  const [definite, indefinite] = (['definite', 'indefinite'] as const).map((how) =>
    wordedParts(how, fold(query.focus)).flatMap(tokenize),
  );
  // The less a follow-up says itself, the more a memory must share with the turns before it.
  const leaning =
    query.context.length > 0 ? Math.exp(-weightOf(query.words) / constant('leaning_weight')) : 0;
  return pool.map((candidate, at) => {
    const { source, body, cue = 0, implied = 0, named, signals } = candidate;
    const labels = 'record' in source ? [...source.record.cues, ...source.record.entities] : [];
    const text = [texts[at], ...labels].join('\n');
    const tokens = tokenize(text);
    const terms = new Set(tokens);
    const holds = (term: string): boolean => terms.has(term);
    const [own, before] = [matchWords(query.words, holds, implied), matchWords(query.context, holds)];
    const held = [...own.held, ...before.held];
    const topic = Math.min(1, 2 * before.surprise);
    const coverage = (1 - leaning) * own.coverage + leaning * topic;
    const across = body !== undefined && mostlyCjk(text) !== query.cjk;
    const anchored =
      manner.personal ||
      named !== undefined ||
      own.held.some((word) => definite?.includes(word.terms[0] ?? '')) ||
      held.some((word) => isName(word, text));
    // A memory that is not embedded yet is taken to be as near as its words suggest.
    const nearness = Math.max(0, body ?? 0.35 + 0.5 * coverage, cue - constant('cue_handicap'));
    const similarity = Math.min(1.5, nearness + (across ? constant('similarity_across') : 0));
    return {
      ...manner.signals,
      coverage,
      surprise: 1 - (1 - own.surprise) * (1 - before.surprise),
      // Across languages no word is shared or lacking, as far as meaning stands in for them.
      rarest: Math.max(implied, ...held.map(({ weight }) => weight)),
      missing: (1 - leaning) * (1 - implied) * (across ? constant('missing_across') : 1) * own.missing,
      phrase: Number(sharesPhrase(query, own.held, tokens)),
      unanchored: Number(!anchored),
      indefinite: Number(
        own.held.length > 0 && own.held.every((word) => indefinite?.includes(word.terms[0] ?? '')),
      ),
      definition: Number(!anchored && worded('asks_definition', query.focus)),
      off_topic: (1 - topic) * Math.min(1, 2 * leaning),
      named: Number(namedOnPurpose(view, candidate)),
      of_the_time: signals.of_the_time ?? 0,
      other_relative: Number(isStranger(text)),
      ...(embedded && { similarity }),
    };
  });
}
