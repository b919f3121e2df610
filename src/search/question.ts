import type { Role } from '../vault/transcript/message.js';
import { topicsAround } from './classifiers/affinity.js';
import { mostlyCjk } from './languages.js';
import { type Period, periodIn } from './period.js';
import { type Phrase, phrasesIn } from './phrases.js';
import { queryTerms, type Terms } from './query-terms.js';
import type { SearchIndex } from './search-index.js';
import { type Sides, sidesIn } from './sides.js';
import { fold, mentions, simplified } from './tokenizer.js';
import type { Topics } from './topics.js';
import { constant } from './weights.js';
import { knownLanguage, type Subject, subjectsIn } from './word-match.js';
import { worded } from './wording.js';

/** A query, read for its words and for the time and people that it names. */
export interface Question {
  text: string;
  terms: Terms;
  topics: Topics;
  /** The words that a memory would have to account for: no framing, no dates. */
  words: Subject[];
  phrases: Phrase[];
  sides: Sides;
  period: Period | undefined;
  /** The archive's speakers that it names. */
  speakers: string[];
  /** Whose words it asks for, if it names nobody. */
  role: Role;
  cjk: boolean;
  language: ReturnType<typeof knownLanguage>;
  asksWhen: boolean;
  wantsLatest: boolean;
}

export function reweighted(terms: Terms, phrase: string, factor: number): Terms {
  const affected = queryTerms(phrase);
  return new Map([...terms].map(([term, weight]) => [term, affected.has(term) ? weight * factor : weight]));
}

/** A term counts as much as the rarest word that it is part of. Other spellings of the words join in. */
export function weighedTerms(text: string, words: readonly Subject[]): Terms {
  const [least, terms] = [constant('common_term'), new Map<string, number>()];
  const rarities = new Map<string, number>();
  for (const word of words)
    for (const part of [...word.terms, ...word.written.split('')])
      rarities.set(part, Math.max(word.rarity, rarities.get(part) ?? 0));
  for (const [term, weight] of queryTerms(text))
    terms.set(term, weight * (least + (1 - least) * (rarities.get(term) ?? 0)));
  for (const variant of words.flatMap(({ variants }) => variants))
    if (!terms.has(variant)) terms.set(variant, constant('variant_term'));
  return terms;
}

export function readQuestion(index: SearchIndex, text: string): Question {
  const plain = simplified(text.normalize('NFKC'));
  const period = periodIn(plain, index.vault.today());
  const words = subjectsIn(index, period ? plain.replace(period.phrase, ' ') : plain);
  const [folded, terms, language] = [fold(text), weighedTerms(text, words), knownLanguage(text)];
  return {
    text,
    terms: period ? reweighted(terms, period.phrase, constant('period_term')) : terms,
    topics: language ? topicsAround(plain) : new Map(),
    words,
    phrases: phrasesIn(plain, words),
    sides: sidesIn(plain, words),
    period,
    speakers: [...index.speakers.keys()].filter((speaker) => mentions(folded, speaker)),
    role: worded('asks_your_words', text) ? 'assistant' : 'user',
    cjk: mostlyCjk(text),
    language,
    asksWhen: worded('asks_when', text),
    wantsLatest: worded('wants_latest', text),
  };
}
