import { z } from 'zod';
import { remarks } from './common.js';
import {
  type Calendar,
  choice,
  link,
  links,
  list,
  listOf,
  mapping,
  numeric,
  text,
  tidyKeys,
} from './values.js';

export const RELATION_TYPES = ['continues', 'resolves', 'evidenced_by', 'echoes', 'contrasts_with'] as const;
export type RelationType = (typeof RELATION_TYPES)[number];

export const diaryKeys = (calendar: Calendar) =>
  z.object({
    author: text.optional(),
    comments: remarks(calendar),
    /** The envelope of a darkroom entry that has not opened yet. */
    sealed: text.optional(),
  });

export const arcKeys = ({ time }: Calendar) =>
  z.object({
    materials: links,
    /** Taken out on purpose, so that neither filing nor a search brings them back. */
    excluded: links,
    written: time.optional(),
    written_by: text.optional(),
    /** `HASH ID` for each material, as it was when the prose was written. */
    material_hashes: list,
  });

export const relationKeys = () =>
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
  });

export const dreamKeys = ({ time }: Calendar) =>
  z.object({ materials: links, written_by: text.optional(), told: time.optional() });

const levels = z.preprocess(tidyKeys, z.record(z.string(), numeric(z.number().min(0).max(1)))).default({});

export const moodKeys = ({ time }: Calendar) =>
  z.object({
    device: text.optional(),
    readings: listOf(
      mapping({
        time,
        thought: text.default(''),
        affect: levels,
        relationship: levels,
        replies: list,
      }),
    ),
  });

export const uploadKeys = () => z.object({ file: text.optional(), media_type: text.optional() });
