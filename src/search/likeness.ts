// What the classifiers say of a memory, and of its bearing on a message. A few texts cost as much as a whole search, so
// only the best candidates are read. The others lack these signals, which can only underrate them.
import { sumOf } from './classifiers/model.js';
import { agreement, Reading, usableVector } from './classifiers/reading.js';
import type { Meaning } from './meaning.js';
import type { Signals } from './weights.js';

export const READ_CHARS = 400;
/** About as often as two unrelated texts agree. */
const CHANCE_AGREEMENT = 0.002;

export const readingOf = (text: string, meaning: Meaning | undefined): Reading =>
  new Reading(text, usableVector(meaning?.index.embedder, meaning?.vector));

/** The hits, of which the first so many have gained those signals, and what `weigh` makes of them. */
export function withLikeness<Hit extends { score: number; signals: Signals }>(
  hits: readonly Hit[],
  read: number,
  signalsOf: (hit: Hit) => Signals,
  weigh: (signals: Signals) => number,
): Hit[] {
  return hits.map((hit, at) => {
    const more = at < read && signalsOf(hit);
    return more ? { ...hit, signals: { ...hit.signals, ...more }, score: hit.score + weigh(more) } : hit;
  });
}

/** Each from 0 to `scale`. */
export function likeness({ needs }: Reading, text: string, scale = 1): Signals {
  const { aspects, act } = new Reading(text.slice(0, READ_CHARS));
  return {
    aspect: scale * (1 - Math.log(CHANCE_AGREEMENT + agreement(needs, aspects)) / Math.log(CHANCE_AGREEMENT)),
    telling: scale * (1 - sumOf(act, ['chat', 'request', 'world'])),
  };
}
