import { z } from 'zod';
import { choice, link, links, list, mapping, text } from './values.js';

export const MAILBOX_STATES = ['pending', 'approved', 'removed'] as const;

export const sceneKeys = () => z.object({ promoted_from: link.optional() });

export const eventKeys = () =>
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
  });

export const trackKeys = () => z.object({});

export const settlementKeys = () => z.object({ device: text.optional() });
