// What the classifiers say of a memory, and of its bearing on a message. A few texts cost as much as a whole search, so
// only the best candidates are read. The others lack these signals, which can only underrate them.
import { agreement, Reading, usableVector } from './classifiers/reading.js';
import type { Meaning } from './meaning.js';
import type { Signals } from './weights.js';

export const READ_CHARS = 400;
/** About as often as two unrelated texts agree. */
const CHANCE_AGREEMENT = 0.002;

export const readingOf = (text: string, meaning: Meaning | undefined): Reading =>
  new Reading(text, usableVector(meaning?.index.embedder, meaning?.vector));

/** Each from 0 to 1. */
export function likeness({ needs }: Reading, text: string): Signals {
  const { aspects, act } = new Reading(text.slice(0, READ_CHARS));
  return {
    aspect: 1 - Math.log(CHANCE_AGREEMENT + agreement(needs, aspects)) / Math.log(CHANCE_AGREEMENT),
    telling: 1 - (act.chat ?? 0) - (act.request ?? 0) - (act.world ?? 0),
  };
}
