import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { choice, numeric, text } from '../../vault/schemas/values.js';

export const REPEAT_RULES = ['every_n_rounds', 'daily', 'morning_evening', 'once', 'none'] as const;

const atLeast = (least: number) => numeric(z.number().int().min(least));

export const memo = defineKind({
  folder: 'memos',
  statuses: ['active', 'done', 'archived', 'deleted'],
  reach: 'listed',
  switch: 'memos',
  keys: ({ time }) =>
    z.object({
      repeat_rule: choice(REPEAT_RULES).default('every_n_rounds'),
      interval_rounds: atLeast(1).default(6),
      start_at: time.optional(),
      end_at: time.optional(),
      /** Only in this window. */
      window: text.optional(),
      /** For these three, zero is no limit. */
      daily_limit: atLeast(0).default(0),
      max_injections: atLeast(0).default(0),
      cooldown_minutes: atLeast(0).default(0),
      /** So many of its deliveries came before it was renewed, and do not count. */
      earlier_deliveries: atLeast(0).optional(),
    }),
});
