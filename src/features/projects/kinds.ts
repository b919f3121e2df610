import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { list } from '../../vault/schemas/values.js';

export const project_profile = defineKind({
  folder: 'projects',
  reach: 'listed',
  bookkeeping: true,
  keys: () => z.object({ remotes: list, roots: list, paths: list, joined: list }),
});
