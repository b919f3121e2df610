import type { Role } from '../vault/transcript/message.js';
import { mostlyCjk } from './languages.js';
import { type Period, periodIn } from './period.js';
import { queryTerms, type Terms } from './query-terms.js';
import type { SearchIndex } from './search-index.js';
import { fold, mentions } from './tokenizer.js';
import { worded } from './wording.js';

/** A query, read for its words and for the time and people that it names. */
export interface Question {
  text: string;
  terms: Terms;
  period: Period | undefined;
  /** The archive's speakers that it names, the first-named first. */
  speakers: string[];
  /** Whose words "I" or "you" ask for. */
  role: Role | undefined;
  cjk: boolean;
  asksWhen: boolean;
  wantsLatest: boolean;
}

/** A date is matched against dates, so its words count little as words. */
const PERIOD_WORD_WEIGHT = 0.3;

export function reweighted(terms: Terms, phrase: string, factor: number): Terms {
  const affected = queryTerms(phrase);
  return new Map([...terms].map(([term, weight]) => [term, affected.has(term) ? weight * factor : weight]));
}

export function readQuestion(index: SearchIndex, text: string, terms: Terms = queryTerms(text)): Question {
  const period = periodIn(text.normalize('NFKC'), index.vault.today());
  const folded = fold(text);
  const speakers = [...index.speakers.keys()].filter((speaker) => mentions(folded, speaker));
  const [mine, yours] = [worded('first_person', text), worded('second_person', text)];
  return {
    text,
    terms: period ? reweighted(terms, period.phrase, PERIOD_WORD_WEIGHT) : terms,
    period,
    speakers: speakers.sort((a, b) => folded.indexOf(fold(a)) - folded.indexOf(fold(b))),
    role: mine === yours ? undefined : mine ? 'user' : 'assistant',
    cjk: mostlyCjk(text),
    asksWhen: worded('asks_when', text),
    wantsLatest: worded('wants_latest', text),
  };
}
