import { MINUTE_MS } from '../../base/clock.js';

export type Levels = Record<string, number>;

export interface Mood {
  affect: Levels;
  relationship: Levels;
}

/** Where each level starts, from 0 to 1. Affect also returns there. */
export const AT_REST: Mood = {
  affect: {
    valence: 0.55,
    arousal: 0.35,
    tenderness: 0.5,
    possessiveness: 0.2,
    longing: 0.25,
    security: 0.65,
    protective_drive: 0.4,
    libido: 0.1,
  },
  relationship: { affinity: 0.5, dominance: 0.4, defensiveness: 0.15, trust: 0.5 },
};

const LARGEST_STEP = { affect: 0.18, relationship: 0.03 };
const AFFECT_HALF_LIFE_MS = 90 * MINUTE_MS;

const within = (min: number, max: number, value: number): number => Math.min(max, Math.max(min, value));

function eachLevel(next: (group: keyof Mood, name: string, rest: number) => number): Mood {
  const levels = (group: keyof Mood): Levels =>
    Object.fromEntries(
      Object.entries(AT_REST[group]).map(([name, rest]) => [
        name,
        Number(within(0, 1, next(group, name, rest)).toFixed(3)),
      ]),
    );
  return { affect: levels('affect'), relationship: levels('relationship') };
}

/** Affect fades with time. The relationship stays as it was. */
export function faded(mood: Mood, elapsedMs: number): Mood {
  const left = 0.5 ** (Math.max(0, elapsedMs) / AFFECT_HALF_LIFE_MS);
  return eachLevel(
    (group, name, rest) => rest + ((mood[group][name] ?? rest) - rest) * (group === 'affect' ? left : 1),
  );
}

/** However far a model says that a level moves, it moves one step at most. Unknown levels are ignored. */
export function moved(mood: Mood, by: Mood): Mood {
  return eachLevel((group, name, rest) => {
    const step = LARGEST_STEP[group];
    return (mood[group][name] ?? rest) + within(-step, step, by[group][name] ?? 0);
  });
}
