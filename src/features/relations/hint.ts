import { z } from 'zod';
import { maySurface } from '../../access/surfacing.js';
import type { SearchIndex } from '../../search/search-index.js';
import { arcsHolding, gistMaker, likeness } from '../arcs/index.js';
import { similarScenes } from './linker.js';
import type { Scene } from './relation.js';

const named = z.object({ id: z.string(), title: z.string() });

export const hintSchema = named
  .extend({ date: z.string().nullable(), arc: named.nullable() })
  .describe('One related earlier Scene, while write_context is on');

type Hint = z.output<typeof hintSchema>;

const COMPARED = 8;
const BACKGROUND_RECORDS = 300;
const RELATED = 0.2;

/** One earlier Scene that is plainly about the same thing as a new one, while `write_context` is on. */
export async function relatedEarlier(index: SearchIndex, scene: Scene): Promise<Hint | undefined> {
  const { vault } = index;
  if (!vault.settings.features.write_context) return undefined;
  const similar = await similarScenes(index, scene, { limit: COMPARED, until: scene.date });
  const gistOf = gistMaker(index, vault.catalog.ofKind('scene').slice(-BACKGROUND_RECORDS));
  const gist = gistOf(scene);
  const found = similar.find(
    (other) => maySurface(vault.settings, other) && likeness(gist, gistOf(other)) >= RELATED,
  );
  if (!found) return undefined;
  const arc = arcsHolding(vault, found).find(({ status, surface }) => status === 'active' && surface);
  return {
    id: found.id,
    title: found.title,
    date: found.date ?? null,
    arc: arc ? { id: arc.id, title: arc.title } : null,
  };
}
