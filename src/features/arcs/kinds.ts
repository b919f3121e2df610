import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { links, list, text } from '../../vault/schemas/values.js';

export const arc = defineKind({
  folder: 'arcs',
  reach: 'searchable',
  retells: true,
  keys: ({ time }) =>
    z.object({
      materials: links,
      /** Taken out on purpose, so that neither filing nor a search brings them back. */
      excluded: links,
      written: time.optional(),
      written_by: text.optional(),
      /** `HASH ID` for each material, as it was when the prose was written. */
      material_hashes: list,
    }),
});

export const upload = defineKind({
  folder: 'attachments',
  reach: 'searchable',
  material: true,
  browsed: true,
  keys: () => z.object({ file: text.optional(), media_type: text.optional() }),
});
