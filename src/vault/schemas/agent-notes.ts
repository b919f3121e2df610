import { z } from 'zod';
import { SUGGESTION_TARGETS } from './suggestion-targets.js';
import { type Calendar, choice, flag, link, list, numeric, text, word } from './values.js';

/** An entry of the `memory`, `user`, `project`, `key` or `daily` track. */
export const noteKeys = () => z.object({ summary: text.optional(), pinned: flag.default(false) });

export const projectProfileKeys = () => z.object({ remotes: list, roots: list, paths: list, joined: list });

export const todoKeys = ({ day, time }: Calendar) =>
  z.object({
    target: choice(['life', 'work', 'project', 'daily']).optional(),
    due: day.optional(),
    quadrant: choice(['q1', 'q2', 'q3', 'q4']).optional(),
    category: text.optional(),
    done_at: time.optional(),
  });

export { SUGGESTION_TARGETS };

export const suggestionKeys = () =>
  z.object({
    target: word
      .transform((value) => value.replace(/[\s_]+/g, '-'))
      .pipe(z.enum(SUGGESTION_TARGETS, { error: `Expected one of: ${SUGGESTION_TARGETS.join(', ')}.` }))
      .optional(),
    reason: text.optional(),
    replaces: link.optional(),
    /** How often it had been suggested before an import. Repeats here are counted in the ledger. */
    hits: numeric(z.number().int().min(1)).default(1),
  });
