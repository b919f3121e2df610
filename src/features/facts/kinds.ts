import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { choice, flag, link, links, text, word } from '../../vault/schemas/values.js';

export const TOPICS = [
  'identity',
  'home',
  'work',
  'health',
  'diet',
  'people',
  'pets',
  'possessions',
  'money',
  'routine',
  'taste',
  'style',
  'plan',
  'decision',
] as const;

export const fact = defineKind({
  folder: 'facts',
  sharded: true,
  statuses: ['active', 'pending', 'archived', 'superseded', 'deleted'],
  reach: 'searchable',
  extract: true,
  sentence: true,
  latecomer: true,
  keys: ({ day }) =>
    z.object({
      topic: choice(TOPICS).optional(),
      /** A narrower subject within the topic. Without it, the text is classified. */
      aspect: word.optional(),
      /** A person's page, or any name. */
      about: link.optional(),
      since: day.optional(),
      /** The first day of something that lies ahead. */
      due: day.optional(),
      /** The last day on which it holds. For a plan, its date. */
      until: day.optional(),
      replaces: links,
      /** What it replaces was never true. */
      corrects: flag.default(false),
      /** Newer facts that were known already when this one was learnt from older history. */
      replaced_by: links,
      pinned: flag.default(false),
      in_profile: flag.default(true),
      /** The person wants it used, although the memory that it came from is gone or hidden. */
      kept: flag.default(false),
      /** The person's words, when the text is someone else's wording. */
      quote: text.optional(),
      /** A chat model, an agent or an app that it was imported from. */
      source: text.optional(),
      /** The memory that it was learnt from, in place of a message. */
      learnt_from: link.optional(),
    }),
});

export const person = defineKind({
  folder: 'people',
  reach: 'searchable',
  extract: true,
  latecomer: true,
  keys: () => z.object({ relation: text.optional(), learnt_from: link.optional() }),
});
