import type { View } from '../../../access/view.js';
import type { Knowledge } from '../../facts/index.js';
import type { InProject } from '../found.js';
import type { Tally } from '../report.js';
import type { EventBacklog } from '../to-events.js';

/** Where an import goes. A preview takes the same steps, short of writing. */
export interface Destination {
  view: View;
  space: string;
  write: boolean;
  tally: Tally;
  knowledge: Knowledge;
  projectOf(place: InProject): Promise<string | undefined>;
  /** With `--events`. */
  backlog: EventBacklog | undefined;
}

/** What a writer answers once it has counted an item: the step that writes it, if it is new. */
export type Writing = (() => Promise<unknown>) | undefined;

export const DIFFERS = 'The vault has another version of it, which is kept.';
export const FORGOTTEN = 'messages and records that you had Keepsake forget';
