import { z } from 'zod';
import { link, links, text, word } from './values.js';

export const sceneKeys = () => z.object({ promoted_from: link.optional() });

export const eventKeys = () =>
  z.object({
    track: link.optional(),
    supersedes: links,
    continues: link.optional(),
    written_by: text.optional(),
  });

export const trackKeys = () => z.object({ policy: word.optional() });

export const settlementKeys = () => z.object({ device: text.optional() });
