import { z } from 'zod';

export const countsView = z.object({
  created: z.number(),
  extended: z.number(),
  merged: z.number().describe('Events that were merged into another'),
  rewritten: z.number(),
  superseded: z.number().describe('Events that another device had also made'),
  bound: z.number().describe('Messages'),
  skipped: z.number().describe('Messages'),
  deferred: z.number().describe('Messages'),
  flagged: z.number().describe('Events written with something that no source has'),
  tagged: z.number(),
  failed: z.number().describe('Steps'),
});

/** What the pipeline has done since the daemon started. */
export type Counts = z.output<typeof countsView>;

const NAMES = countsView.keyof().options;

export const noCounts = (): Counts => countsView.parse(Object.fromEntries(NAMES.map((name) => [name, 0])));

export function countsSince(earlier: Counts, now: Counts): Counts {
  return countsView.parse(Object.fromEntries(NAMES.map((name) => [name, now[name] - earlier[name]])));
}
