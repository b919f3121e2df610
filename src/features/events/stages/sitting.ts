import type { Batch, Checkpoint } from '../checkpoints.js';
import type { EventContext } from '../context.js';
import type { Line } from '../lines.js';
import type { OpenTrack } from '../tracks.js';
import type { Prompts } from './prompts.js';

/** A batch with its frozen messages at hand. */
export interface Sitting {
  context: EventContext;
  job: Checkpoint;
  batch: Batch;
  /** Those that passed the sieve. */
  lines: Line[];
  /** In the language of the lines. */
  prompts: Prompts;
  /** How much of the messages' text a model is shown at once. */
  maxChars: number;
  openTracks(): OpenTrack[];
}
