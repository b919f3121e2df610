import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { links, list, listOf, mapping, numeric, text, tidyKeys } from '../../vault/schemas/values.js';

const levels = z.preprocess(tidyKeys, z.record(z.string(), numeric(z.number().min(0).max(1)))).default({});

export const dream = defineKind({
  folder: 'dreams',
  reach: 'listed',
  switch: 'dream_read',
  retells: true,
  keys: ({ time }) => z.object({ materials: links, written_by: text.optional(), told: time.optional() }),
});

export const mood = defineKind({
  folder: 'moods',
  sharded: true,
  reach: 'listed',
  switch: 'mood',
  bookkeeping: true,
  keys: ({ time }) =>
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
    }),
});
