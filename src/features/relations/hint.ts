import { z } from 'zod';
import type { View } from '../../access/view.js';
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
export async function relatedEarlier(view: View, scene: Scene): Promise<Hint | undefined> {
  if (!view.settings.features.write_context) return undefined;
  const similar = await similarScenes(view, scene, { limit: COMPARED, until: scene.date });
  const gistOf = gistMaker(view, view.ofKind('scene').slice(-BACKGROUND_RECORDS));
  const unasked = view.beside(scene).for('profile');
  const gist = gistOf(scene);
  const found = similar.find((other) => unasked.admits(other) && likeness(gist, gistOf(other)) >= RELATED);
  if (!found) return undefined;
  const arc = arcsHolding(unasked, found)[0];
  return {
    id: found.id,
    title: found.title,
    date: found.date ?? null,
    arc: arc ? { id: arc.id, title: arc.title } : null,
  };
}
