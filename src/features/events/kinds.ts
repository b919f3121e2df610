import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { choice, link, links, list, mapping, text } from '../../vault/schemas/values.js';

export const MAILBOX_STATES = ['pending', 'approved', 'removed'] as const;

export const event = defineKind({
  folder: 'events',
  sharded: true,
  reach: 'automatic',
  editable: true,
  episode: true,
  material: true,
  browsed: true,
  keys: () =>
    z.object({
      track: link.optional(),
      supersedes: links,
      /** The Arc that it was filed into. */
      arc: link.optional(),
      continues: link.optional(),
      written_by: text.optional(),
      /** Names, numbers and quotations in the text that none of its sources has. */
      unverified: list,
      mailbox: choice(MAILBOX_STATES).default('pending'),
      scene_draft: mapping({ title: text.optional(), body: text, cues: list }).optional(),
    }),
});

/** A thread of Events on one subject. */
export const track = defineKind({
  folder: 'tracks',
  reach: 'listed',
  bookkeeping: true,
  keys: () => z.object({}),
});

/** A part of one device's ledger. */
export const settlement = defineKind({
  folder: 'settlements',
  reach: 'listed',
  bookkeeping: true,
  keys: () => z.object({ device: text.optional() }),
});
