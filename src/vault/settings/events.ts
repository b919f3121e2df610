import { z } from 'zod';
import { choice, flag, mapping, numeric, text } from '../schemas/values.js';

const whole = (min: number, max: number) => numeric(z.number().int().min(min).max(max));

/** `3`, `3:00` and `03:00` are one time of day. */
const timeOfDay = text
  .transform((written) => written.normalize('NFKC'))
  .pipe(z.string().regex(/^([01]?\d|2[0-3])(:[0-5]\d)?$/, 'Expected a time of day such as 03:00.'))
  .transform((written) => (written.includes(':') ? written : `${written}:00`).padStart(5, '0'));

/** The `events` section of `keepsake.yaml`. */
export const eventSettings = mapping({
  automatic: flag.default(true),
  exchanges: whole(1, 1000).default(5),
  quiet_minutes: numeric(z.number().min(0).max(1440)).default(20),
  nightly_at: timeOfDay.default('03:00'),
  tail_hours: numeric(z.number().min(0)).default(24),
  voice: choice(['first', 'third']).default('third'),
  joint_review: flag.default(false),
  track_days: whole(1, 365).default(7),
  batch_exchanges: whole(1, 200).default(20),
  batch_chars: whole(1000, 1_000_000).default(24_000),
  daily_tokens: whole(0, 1e10).default(500_000),
  tagging: flag.default(true),
});
