import { z } from 'zod';
import { type Calendar, choice, flag, list, text, word } from './values.js';

/** An entry of the `memory`, `user`, `project`, `key` or `daily` track. */
export const noteKeys = () => z.object({ summary: text.optional(), pinned: flag.default(false) });

export const projectProfileKeys = () => z.object({ remotes: list, roots: list, paths: list });

export const todoKeys = ({ day, time }: Calendar) =>
  z.object({
    target: choice(['life', 'work', 'project', 'daily']).optional(),
    due: day.optional(),
    quadrant: choice(['q1', 'q2', 'q3', 'q4']).optional(),
    category: text.optional(),
    done_at: time.optional(),
  });

export const suggestionKeys = () => z.object({ target: word.optional(), reason: text.optional() });
