import { mostlyCjk } from './languages.js';
import type { Question } from './question.js';
import type { RankedRecord } from './rank-records.js';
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
    aspect: signals.aspect ?? 0,
  };
}

/** By its words or, with an embedder, by its meaning too: a model never takes away what keywords find. */
export function convinces(index: SearchIndex, question: Question, hit: RankedRecord): boolean {
  if (mostlyCjk(hit.item.body) !== question.cjk && (hit.body ?? 0) >= constant('translation')) return true;
  const signals = foundSignals(index, question, hit);
  return (
    signals.coverage === 1 ||
    weigh('found', 'keywords', signals) >= 0 ||
    (hit.body !== undefined && weigh('found', 'embedder', signals) >= 0)
  );
}
