import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';

/** Any other Markdown in the vault. */
export const document = defineKind({
  folder: '',
  reach: 'searchable',
  editable: true,
  browsed: true,
  keys: () => z.object({}),
});
