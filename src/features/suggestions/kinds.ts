import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { link, numeric, text, word } from '../../vault/schemas/values.js';
import { SUGGESTION_TARGETS } from './targets.js';

export const suggestion = defineKind({
  folder: 'suggestions',
  statuses: ['pending', 'approved', 'rejected', 'shelved', 'deleted'],
  reach: 'listed',
  keys: () =>
    z.object({
      target: word
        .transform((value) => value.replace(/[\s_]+/g, '-'))
        .pipe(z.enum(SUGGESTION_TARGETS, { error: `Expected one of: ${SUGGESTION_TARGETS.join(', ')}.` }))
        .optional(),
      reason: text.optional(),
      replaces: link.optional(),
      /** How often it had been suggested before an import. Repeats here are counted in the ledger. */
      hits: numeric(z.number().int().min(1)).default(1),
    }),
});
