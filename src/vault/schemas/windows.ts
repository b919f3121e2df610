import { z } from 'zod';
import { type Calendar, choice, links, numeric, text } from './values.js';

export const shadowKeys = () => z.object({ window: text.optional(), scenes: links });

export const memoKeys = ({ time }: Calendar) =>
  z.object({
    repeat_rule: choice(['every_n_rounds', 'daily', 'morning_evening', 'once', 'none']).default(
      'every_n_rounds',
    ),
    interval_rounds: numeric(z.number().int().min(1)).default(6),
    start_at: time.optional(),
    end_at: time.optional(),
  });
