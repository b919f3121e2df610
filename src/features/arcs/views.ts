import { z } from 'zod';
import type { View } from '../../access/view.js';
import { identifier } from '../../operations/arguments.js';
import { type Arc, materialsOf, spanOf } from './materials.js';
import { volumeState } from './revisions.js';

export const arcName = identifier.describe("The Arc's id, path, title or alias");
export const arcSpellings = { id: 'identifier', arc_key: 'identifier', narrative_id: 'identifier' };

export const arcView = z.object({
  id: z.string(),
  title: z.string(),
  aliases: z.array(z.string()),
  path: z.string(),
  rev: z.string(),
  space: z.string(),
  status: z.string(),
  volume: z.enum(['collecting', 'current', 'stale']).describe('collecting has no prose yet'),
  material_count: z.number(),
  since: z.string().nullable(),
  until: z.string().nullable(),
});

export function viewArc(view: View, arc: Arc): z.output<typeof arcView> {
  const { id, title, aliases, path, rev, space, status } = arc;
  const materials = materialsOf(view, arc);
  const volume = volumeState(view, arc);
  const names = { id, title, aliases: [...aliases], path, rev, space, status };
  return { ...names, volume, material_count: materials.length, ...spanOf(materials) };
}
