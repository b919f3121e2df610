import { z } from 'zod';
import { findOfKind } from '../../access/find.js';
import { KeepsakeError } from '../../base/errors.js';
import { count, identifier, several } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { briefView, viewBrief, writtenView } from '../../operations/views.js';
import { byNewest, EVERY_SPACE } from '../../vault/record.js';
import { RELATION_TYPES } from './kinds.js';
import { suggestRelations } from './linker.js';
import { RELATION_STATES, type Relation, readRelation, relationsOf, type Scene } from './relation.js';
import { proposeRelation, reviewRelation } from './review.js';

const switched = { role: 'agent', feature: 'relations', tool: 'relations' } as const;
const quote = z.string().max(2000);

const relationView = writtenView.extend({
  type: z.enum(RELATION_TYPES),
  state: z.enum(RELATION_STATES),
  from: briefView,
  to: briefView,
  from_quote: z.string(),
  to_quote: z.string(),
  reason: z.string(),
  proposed_by: z.string().nullable(),
  fault: z.string().nullable().describe('What keeps it from being accepted as it stands'),
});

function viewRelation({ record, ...relation }: Relation): z.output<typeof relationView> {
  const { id, path, rev, body, fields } = record;
  return {
    id,
    path,
    rev,
    type: relation.type,
    state: relation.state,
    from: viewBrief(relation.from),
    to: viewBrief(relation.to),
    from_quote: relation.fromQuote,
    to_quote: relation.toQuote,
    reason: body,
    proposed_by: fields.proposed_by ?? null,
    fault: relation.fault ?? null,
  };
}

function sceneNamed({ view }: Call, id: string): Scene {
  const scene = findOfKind(view, id, 'scene');
  if (scene.status !== 'deleted') return scene;
  throw new KeepsakeError('not_found', `The Scene "${id}" was deleted.`);
}

const propose = defineOperation({
  name: 'relation_propose',
  description:
    'Propose a relation between two Scenes, with a verbatim quote from each body. continues and resolves run from the earlier Scene; evidenced_by from a judgement to what supports it.',
  ...switched,
  effect: 'adds',
  input: z.object({
    type: z.enum(RELATION_TYPES),
    from: identifier,
    to: identifier,
    from_quote: quote,
    to_quote: quote,
    reason: z.string().max(4000).default(''),
  }),
  output: relationView,
  async run({ type, reason, from_quote, to_quote, ...ends }, call) {
    const [from, to] = [sceneNamed(call, ends.from), sceneNamed(call, ends.to)];
    const proposedBy = call.caller.role;
    if (proposedBy === 'agent' && from.space === EVERY_SPACE && to.space === EVERY_SPACE)
      throw new KeepsakeError('forbidden', 'Only the owner can relate two Scenes that all spaces share.');
    const claim = { type, from, to, fromQuote: from_quote, toQuote: to_quote };
    return viewRelation(await proposeRelation(call.view, { ...claim, reason, proposedBy }));
  },
});

const list = defineOperation({
  name: 'relation_list',
  description: 'List relations, of one Scene or of all. needs_review means that a body has changed since.',
  ...switched,
  effect: 'reads',
  input: z.object({
    scene: identifier.optional(),
    states: several(z.enum(RELATION_STATES)).optional().describe('Default: all but rejected'),
    limit: count(1, 5000).default(50),
    offset: count(0, 1_000_000).default(0),
  }),
  output: z.object({ relations: z.array(relationView), total: z.number() }),
  run({ scene, states, limit, offset }, call) {
    const { view } = call;
    const all =
      scene === undefined
        ? view
            .ofKind('relation')
            .sort(byNewest)
            .flatMap((record) => readRelation(view, record) ?? [])
        : relationsOf(view, sceneNamed(call, scene));
    const found = all.filter(({ state }) => (states?.length ? states.includes(state) : state !== 'rejected'));
    return { relations: found.slice(offset, offset + limit).map(viewRelation), total: found.length };
  },
});

const review = defineOperation({
  name: 'relation_review',
  description:
    'Accept or reject a relation, or let it wait again. Accepting checks its quotes against the bodies as they are now.',
  role: 'owner',
  effect: 'changes',
  renamed: { identifier: 'id' },
  input: z.object({
    id: identifier,
    decision: z.enum(['accept', 'reject', 'reopen']),
    from_quote: quote.optional().describe('In place of a quote that the body no longer holds'),
    to_quote: quote.optional(),
    rev: z.string().optional(),
  }),
  output: relationView,
  async run({ id, decision, from_quote, to_quote, rev }, { view }) {
    const verdict = {
      accept: decision === 'accept',
      reopen: decision === 'reopen',
      fromQuote: from_quote,
      toQuote: to_quote,
    };
    return viewRelation(await reviewRelation(view, findOfKind(view, id, 'relation'), verdict, rev));
  },
});

const suggest = defineOperation({
  name: 'relation_suggest',
  description:
    'Have the relations model propose up to three relations for one Scene, as relation_linker does for new ones.',
  role: 'owner',
  effect: 'adds',
  uses: ['models'],
  input: z.object({ scene: identifier }),
  output: z.object({
    relations: z.array(relationView),
    dropped: z.array(z.string()).describe('Why each of its other proposals failed the checks'),
  }),
  async run({ scene }, call) {
    const [{ view }, model] = [call, call.models.chat('relations')];
    if (!model)
      throw new KeepsakeError(
        'unavailable',
        'This needs a model. Set chat_models.relations or chat_models.default.',
      );
    const { relations, dropped } = await suggestRelations(view, { view, model }, sceneNamed(call, scene));
    return { relations: relations.map(viewRelation), dropped };
  },
});

export const relationOperations = [propose, suggest, list, review];
