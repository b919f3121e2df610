import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { links, text } from '../../vault/schemas/values.js';

export const shadow = defineKind({
  folder: 'shadows',
  reach: 'searchable',
  switch: 'window_shadows',
  keys: () => z.object({ window: text.optional(), scenes: links }),
});
