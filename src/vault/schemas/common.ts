import { z } from 'zod';
import { type Calendar, flag, link, links, list, listOf, mapping, single, text, word } from './values.js';

/** A remark added to a record later: an annotation on a memory, or a comment on a diary entry. */
export const remarks = ({ time }: Calendar) =>
  listOf(
    z.preprocess(
      (value) => (typeof value === 'string' ? { text: value } : value),
      mapping({
        id: text.optional(),
        author: text.optional(),
        role: word.optional(),
        time: time.optional(),
        text,
      }),
    ),
  );

/** The keys that a record of any kind may have. */
export const commonKeys = (calendar: Calendar) =>
  z.object({
    id: text.optional(),
    title: text.optional(),
    date: calendar.moment.optional(),
    created: calendar.moment.optional(),
    /** With no `date`, it has none: neither `created` nor its file's name stands in. */
    undated: flag.optional(),
    space: single(word).optional(),
    project: single(text).optional(),
    branches: list,
    status: word.optional(),
    surface: flag.default(true),
    favorite: flag.default(false),
    domain: word.optional(),
    cues: list,
    tags: list,
    aliases: list,
    entities: list,
    entities_from: text.optional(),
    title_hash: text.optional(),
    evidence: links,
    annotations: remarks(calendar),
    unlock_at: calendar.time.optional(),
    conflict_of: link.optional(),
  });

export type CommonKeys = z.output<ReturnType<typeof commonKeys>>;

/** A wrong guess at one of these could show a record where it must not be seen, so the file is not read. */
export const GUARD_KEYS: ReadonlySet<string> = new Set(['space', 'project', 'surface', 'unlock_at']);
