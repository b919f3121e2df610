import { z } from 'zod';
import { searchRecords } from '../../access/search-records.js';
import type { View } from '../../access/view.js';
import { clip } from '../../base/text.js';
import { type Asking, askModel, numberOf, promptFile } from '../../operations/ask-model.js';
import { byNewest, isKind } from '../../vault/record.js';
import { RELATION_TYPES } from './kinds.js';
import { claimFault, otherEnd, type Relation, relationsOf, type Scene } from './relation.js';
import { proposeRelation } from './review.js';

const [SIMILAR, RECENT, SHOWN, MOST_PROPOSALS] = [8, 4, 10, 3];
const SHOWN_CHARS = 2000;
const prompt = promptFile('relations');

/** The Scenes most like this one, best first. */
export async function similarScenes(
  view: View,
  scene: Scene,
  search: { limit: number; until?: string | undefined; excludeIds?: readonly string[] },
): Promise<Scene[]> {
  const hits = await searchRecords(view.beside(scene), {
    ...search,
    query: clip([scene.title, ...scene.cues, scene.body].join('\n'), 1000),
    kinds: ['scene'],
    excludeIds: [scene.id, ...(search.excludeIds ?? [])],
  });
  return hits.map(({ item }) => item).filter((item) => isKind(item, 'scene'));
}

/** A pair that has a relation, even a rejected one, is not put to the model again. */
async function candidatesFor(view: View, scene: Scene): Promise<Scene[]> {
  const excludeIds = [scene.id, ...relationsOf(view, scene).map((relation) => otherEnd(relation, scene).id)];
  const recent = view
    .beside(scene)
    .list('scene', { excludeIds, until: scene.date })
    .sort(byNewest)
    .slice(0, RECENT);
  const similar = await similarScenes(view, scene, { limit: SIMILAR, excludeIds });
  return [...new Set([...similar, ...recent])].slice(0, SHOWN);
}

/** Has a model propose relations for one Scene. A proposal that fails the checks is dropped, with its cause. */
export async function suggestRelations(
  view: View,
  asking: Asking,
  scene: Scene,
): Promise<{ relations: Relation[]; dropped: string[] }> {
  const candidates = await candidatesFor(view, scene);
  const [relations, dropped]: [Relation[], string[]] = [[], []];
  if (candidates.length === 0) return { relations, dropped };
  const shown = ({ date, title, body }: Scene) => ({ date, title, body: clip(body, SHOWN_CHARS) });
  const edge = z.object({
    candidate: numberOf(candidates),
    type: z.enum(RELATION_TYPES),
    from: z.enum(['scene', 'candidate']),
    scene_quote: z.string(),
    candidate_quote: z.string(),
    reason: z.string().trim().min(1),
  });
  const answer = await askModel(asking, {
    prompt,
    maxTokens: 2000,
    input: {
      scene: shown(scene),
      candidates: candidates.map((other, at) => ({ number: at + 1, ...shown(other) })),
    },
    answer: z.object({ relations: z.array(edge) }),
  });
  for (const { candidate, type, from, scene_quote, candidate_quote, reason } of answer.relations) {
    const taken = relations.some((relation) => otherEnd(relation, scene).id === candidate.id);
    if (taken || relations.length === MOST_PROPOSALS) continue;
    const claim =
      from === 'scene'
        ? { type, from: scene, to: candidate, fromQuote: scene_quote, toQuote: candidate_quote }
        : { type, from: candidate, to: scene, fromQuote: candidate_quote, toQuote: scene_quote };
    const outdated = [scene, candidate].some(({ id, body }) => asking.view.get(id)?.body !== body);
    const fault = outdated ? 'A Scene changed while the model was reading it.' : claimFault(claim);
    if (fault) dropped.push(fault);
    else
      relations.push(await proposeRelation(asking.view, { ...claim, reason, proposedBy: asking.model.name }));
  }
  return { relations, dropped };
}
