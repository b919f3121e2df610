import { z } from 'zod';
import { flag, mapping, numeric, text } from '../schemas/values.js';

const whole = (min: number, max: number) => numeric(z.number().int().min(min).max(max));

/** The sections of `keepsake.yaml` for Arcs, mood and dreams. Their switches are under `features`. */
export const longMemorySettings = {
  arcs: mapping({
    in_recall: flag.default(true),
    /** How much material one call of the volume's model is given. */
    part_tokens: whole(500, 1_000_000).default(8000),
  }).prefault({}),
  mood: mapping({ every_replies: whole(1, 100).default(3) }).prefault({}),
  dreams: mapping({
    probability: numeric(z.number().min(0).max(1)).default(0.4),
    after_hour: whole(0, 23).default(4),
    prompt: text.pipe(z.string().max(40_000)).optional(),
  }).prefault({}),
};
