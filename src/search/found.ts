import { mostlyCjk } from './languages.js';
import type { Question } from './question.js';
import { type RankedRecord, UNRELATED } from './rank-records.js';
import { relativeTest } from './relatives.js';
import type { SearchIndex } from './search-index.js';
import { constant, type Signals, weigh } from './weights.js';
import { heldWeight, matchWords, weightOf } from './word-match.js';
import { worded } from './wording.js';

const READ_CHARS = 2000;

/** What shows that a hit is more than the nearest stranger. */
export function foundSignals(
  { records }: SearchIndex,
  { text, words, phrases }: Question,
  { item, implied, peak = 0, signals }: RankedRecord,
): Signals {
  const match = matchWords(words, (term) => records.contains(item, term), implied);
  const qualifiers = phrases.flatMap((words) =>
    words.slice(
      0,
      Math.max(
        0,
        words.findIndex((word) => match.held.includes(word)),
      ),
    ),
  );
  const relative = relativeTest(text)(`${item.title}\n${item.body.slice(0, READ_CHARS)}`);
  return {
    base: 1,
    coverage: match.coverage,
    surprise: match.surprise,
    other_kind: Math.log1p(weightOf(qualifiers) - heldWeight(qualifiers, match)),
    relative: Number(relative === 'same') - Number(relative === 'other'),
    question: Number(worded('asks', text)),
    peak,
    topic: signals.topic ?? 0,
    affinity: signals.affinity ?? 0,
    aspect: signals.aspect ?? 0,
  };
}

/** A memory in the other language can hold none of the words, so it is enough that it is plainly the nearest. */
function hasTranslation(question: Question, hits: readonly RankedRecord[]): boolean {
  const [first, second] = hits.toSorted((a, b) => (b.body ?? 0) - (a.body ?? 0));
  if (first?.body === undefined || mostlyCjk(first.item.body) === question.cjk) return false;
  const lead = first.body - Math.max(UNRELATED, second?.body ?? 0);
  return first.body + lead >= constant('translation');
}

/** Whether the best hits hold what was sought. */
export const areFound = (index: SearchIndex, question: Question, hits: readonly RankedRecord[]): boolean =>
  hasTranslation(question, hits) || hits.some((hit) => convinces(index, question, hit));

/** By its words or, with an embedder, by its meaning too: a model never takes away what keywords find. */
function convinces(index: SearchIndex, question: Question, hit: RankedRecord): boolean {
  const signals = foundSignals(index, question, hit);
  return (
    signals.coverage === 1 ||
    weigh('found', 'keywords', signals) >= 0 ||
    (hit.body !== undefined && weigh('found', 'embedder', signals) >= 0)
  );
}
