import { z } from 'zod';
import { remarks } from '../../vault/schemas/common.js';
import { defineKind } from '../../vault/schemas/kind.js';
import { text } from '../../vault/schemas/values.js';

export const diary = defineKind({
  folder: 'diary',
  sharded: true,
  reach: 'searchable',
  switch: 'diary',
  material: true,
  browsed: true,
  keys: (calendar) =>
    z.object({
      author: text.optional(),
      comments: remarks(calendar),
      /** The envelope of a darkroom entry that has not opened yet. */
      sealed: text.optional(),
    }),
});
