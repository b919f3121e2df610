import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { choice, text } from '../../vault/schemas/values.js';

export const todo = defineKind({
  folder: 'todos',
  statuses: ['pending', 'doing', 'done', 'blocked', 'cancelled', 'archived', 'deleted'],
  reach: 'searchable',
  keys: ({ day, time }) =>
    z.object({
      target: choice(['life', 'work', 'project', 'daily']).optional(),
      due: day.optional(),
      quadrant: choice(['q1', 'q2', 'q3', 'q4']).optional(),
      category: text.optional(),
      done_at: time.optional(),
    }),
});
