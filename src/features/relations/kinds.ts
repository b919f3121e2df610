import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { choice, link, text } from '../../vault/schemas/values.js';

export const RELATION_TYPES = ['continues', 'resolves', 'evidenced_by', 'echoes', 'contrasts_with'] as const;
export type RelationType = (typeof RELATION_TYPES)[number];

export const relation = defineKind({
  folder: 'relations',
  reach: 'listed',
  keys: () =>
    z.object({
      type: choice(RELATION_TYPES).optional(),
      from: link.optional(),
      to: link.optional(),
      from_quote: text.optional(),
      to_quote: text.optional(),
      from_hash: text.optional(),
      to_hash: text.optional(),
      review: choice(['pending', 'accepted', 'rejected']).default('pending'),
      proposed_by: text.optional(),
    }),
});
