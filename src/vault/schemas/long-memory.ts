import { z } from 'zod';
import { remarks } from './common.js';
import { type Calendar, choice, link, links, text } from './values.js';

export const diaryKeys = (calendar: Calendar) =>
  z.object({ author: text.optional(), comments: remarks(calendar) });

export const arcKeys = () => z.object({ materials: links });

export const relationKeys = () =>
  z.object({
    type: choice(['continues', 'resolves', 'evidenced_by', 'echoes', 'contrasts_with']).optional(),
    from: link.optional(),
    to: link.optional(),
    from_quote: text.optional(),
    to_quote: text.optional(),
    from_hash: text.optional(),
    to_hash: text.optional(),
    review: choice(['pending', 'accepted', 'rejected']).default('pending'),
  });

export const dreamKeys = () => z.object({ materials: links });

export const moodKeys = () => z.object({ device: text.optional() });

export const uploadKeys = () => z.object({ file: text.optional(), media_type: text.optional() });
