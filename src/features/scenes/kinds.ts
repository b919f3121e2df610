import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { link } from '../../vault/schemas/values.js';

export const scene = defineKind({
  folder: 'scenes',
  sharded: true,
  reach: 'automatic',
  editable: true,
  episode: true,
  material: true,
  browsed: true,
  keys: () => z.object({ promoted_from: link.optional() }),
});
