import { z } from 'zod';
import { defineKind } from '../../vault/schemas/kind.js';
import { flag, text } from '../../vault/schemas/values.js';

const keys = () => z.object({ summary: text.optional(), pinned: flag.default(false) });

const note = { reach: 'automatic', browsed: true, keys } as const;

export const memory = defineKind({ ...note, folder: 'notes/memory', editable: true });
export const user = defineKind({ ...note, folder: 'notes/user', editable: true });
export const key = defineKind({ ...note, folder: 'notes/key' });
export const project = defineKind({ ...note, folder: 'projects', editable: true });
export const daily = defineKind({
  ...note,
  folder: 'daily',
  sharded: true,
  reach: 'searchable',
  editable: true,
});
