import { join } from 'node:path';
import { z } from 'zod';
import { Journal } from '../../base/journal.js';

export const sectionSize = z.object({
  name: z.string(),
  bytes: z.number(),
  entries: z.number(),
  omitted: z.number(),
});

const costSchema = z.object({
  time: z.string(),
  space: z.string(),
  bytes: z.number(),
  sections: z.array(sectionSize),
});

export type BriefingCost = z.output<typeof costSchema>;
export const KEPT_COSTS = 50;

/** The sizes of the latest briefings on this machine, and never their text. */
export function briefingCosts(stateFolder: string): Journal<BriefingCost> {
  return new Journal(join(stateFolder, 'snapshots.jsonl'), costSchema, KEPT_COSTS);
}

declare module '../../operations/operation.js' {
  interface Services {
    briefings: Journal<BriefingCost>;
  }
}
