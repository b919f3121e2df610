// What the trained models say of a memory, and of its bearing on a message. A few texts cost as much as a whole search, so
// only the best candidates are read. The others lack these signals, which can only underrate them.
import { affinityTo } from './classifiers/affinity.js';
import { sumOf } from './classifiers/model.js';
import { agreement, Reading, usableVector } from './classifiers/reading.js';
import type { Meaning } from './meaning.js';
import type { Signals } from './weights.js';

export const READ_CHARS = 400;
/** About as often as two unrelated texts agree. */
const CHANCE_AGREEMENT = 0.002;

/** How many of the first hits are compared by affinity, and how many of those the slower classifiers then read. */
export interface Depth {
  compared: number;
  read: number;
}

export const readingOf = (text: string, meaning: Meaning | undefined): Reading =>
  new Reading(text, usableVector(meaning?.index.embedder, meaning?.vector));

/** The hits in order, after the first have gained those signals, and what `weigh` makes of them. */
export function withLikeness<Hit extends { score: number; signals: Signals }>(
  hits: Hit[],
  asked: Reading,
  { compared, read }: Depth,
  by: {
    textOf(hit: Hit): string;
    weigh(signals: Signals): number;
    inOrder(hits: Hit[]): Hit[];
    scale?: number;
  },
): Hit[] {
  const gaining = (some: Hit[], count: number, signalsOf: (hit: Hit) => Signals): Hit[] =>
    by.inOrder(
      some.map((hit, at) => {
        const signals = at < count && { ...hit.signals, ...signalsOf(hit) };
        return signals ? { ...hit, signals, score: by.weigh(signals) } : hit;
      }),
    );
  const near = gaining(by.inOrder(hits), compared, (hit) => ({
    affinity: Math.max(hit.signals.affinity ?? 0, affinityTo(asked.affinity, by.textOf(hit))),
  }));
  return read > 0 ? gaining(near, read, (hit) => likeness(asked, by.textOf(hit), by.scale)) : near;
}

/** Each from 0 to `scale`. */
export function likeness({ needs }: Reading, text: string, scale = 1): Signals {
  const { aspects, act } = new Reading(text.slice(0, READ_CHARS));
  return {
    aspect: scale * (1 - Math.log(CHANCE_AGREEMENT + agreement(needs, aspects)) / Math.log(CHANCE_AGREEMENT)),
    telling: scale * (1 - sumOf(act, ['chat', 'request', 'world'])),
  };
}
