import { z } from 'zod';
import { findRecord } from '../../access/find.js';
import { KeepsakeError } from '../../base/errors.js';
import { clip, oneLine } from '../../base/text.js';
import { count, cues, identifier, query, several, title } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { briefView, messageView, viewBrief, viewMessage } from '../../operations/views.js';
import type { VaultRecord } from '../../vault/record.js';
import { changeable, evidenceOf } from '../records/index.js';
import { createArc, editArc } from './edit-arc.js';
import { arcKnownAs, arcsIn, arcsNamed, findArcs } from './find-arc.js';
import { arcsHolding, materialsOf } from './materials.js';
import { arcName, arcSpellings, arcView, viewArc } from './views.js';

const EXCERPT_CHARS = 200;

const switched = { role: 'agent', feature: 'arcs', tool: 'arcs' } as const;
const materials = several(identifier, 5000);
const status = z.enum(['active', 'archived', 'deleted']);

const recordsOf = ({ view }: Call, ids: readonly string[] = []): VaultRecord[] =>
  ids.map((id) => findRecord(view, id));

const find = defineOperation({
  name: 'find_arc',
  description: 'Find Arcs, the themes that gather memories over months. With no query, list them.',
  ...switched,
  effect: 'reads',
  input: z.object({
    query: query.optional(),
    limit: count(1, 1000).default(5),
    material: identifier.optional().meta({ advanced: true, description: 'Only Arcs that hold this record' }),
    statuses: several(status).optional().meta({ advanced: true, description: 'When listing' }),
  }),
  output: z.object({ arcs: z.array(arcView), total: z.number() }),
  run({ query, limit, material, statuses }, { view }) {
    const holders = material === undefined ? undefined : arcsHolding(view, findRecord(view, material));
    const found = (query?.trim() ? findArcs(view, query) : arcsIn(view, statuses)).filter(
      (arc) => !holders || holders.includes(arc),
    );
    return { arcs: found.slice(0, limit).map((arc) => viewArc(view, arc)), total: found.length };
  },
});

const readMaterials = defineOperation({
  name: 'read_arc_materials',
  description:
    "List an Arc's materials by page, or read up to five whole by their pick numbers. Pick 0 is its prose.",
  ...switched,
  effect: 'reads',
  renamed: { ...arcSpellings, cursor: 'offset' },
  input: z.object({
    identifier: arcName,
    picks: several(count(0, 1_000_000), 5).optional(),
    offset: count(0, 1_000_000).default(0),
    limit: count(1, 1000).default(20),
    with_evidence: z.boolean().optional().describe('Adds the original messages'),
  }),
  output: z.object({
    arc: arcView,
    materials: z.array(
      briefView.extend({
        pick: z.number(),
        excerpt: z.string().optional(),
        body: z.string().optional().describe('For picks'),
        evidence: z.array(messageView).optional(),
      }),
    ),
    total: z.number(),
    next_offset: z.number().nullable(),
  }),
  run({ identifier, picks = [], offset, limit, with_evidence }, { view }) {
    const arc = arcKnownAs(view, identifier);
    const all = [arc, ...materialsOf(view, arc)];
    const [total, picked] = [all.length - 1, picks.length > 0];
    const numbers = picked ? picks : [...all.keys()].slice(offset + 1, offset + 1 + limit);
    const shown = (pick: number) => {
      const record = all[pick];
      if (!record)
        throw new KeepsakeError('invalid', `picks: There is no ${pick}. Choose from 0 to ${total}.`);
      return {
        ...viewBrief(record),
        pick,
        ...(picked ? { body: record.body } : { excerpt: clip(oneLine(record.body), EXCERPT_CHARS) }),
        ...(with_evidence && { evidence: evidenceOf(view, record).map(viewMessage) }),
      };
    };
    const next_offset = !picked && offset + limit < total ? offset + limit : null;
    return { arc: viewArc(view, arc), materials: numbers.map(shown), total, next_offset };
  },
});

const create = defineOperation({
  name: 'arc_create',
  description:
    'Start an Arc for a lasting theme. Its materials are Scenes, Events, diary entries and uploads.',
  ...switched,
  effect: 'adds',
  input: z.object({
    title,
    aliases: cues.optional().describe('Other names for the theme'),
    materials: materials.optional().describe('Ids, in order'),
    status: status.optional().meta({ advanced: true, description: 'archived declines a proposed Arc' }),
  }),
  output: arcView,
  async run(input, call) {
    const { view, newId } = call;
    const draft = {
      ...input,
      id: newId('arc'),
      space: view.space,
      materials: recordsOf(call, input.materials),
    };
    const [twin] = input.status ? [] : arcsNamed(view.inSpace(), input.title);
    if (twin && twin.id !== draft.id)
      throw new KeepsakeError(
        'conflict',
        `The Arc ${twin.id} is called "${input.title}" already. Add to it instead.`,
      );
    return viewArc(view, await createArc(view, draft));
  },
});

const update = defineOperation({
  name: 'arc_update',
  description:
    "Add, remove or reorder an Arc's materials, rename it, or put it away. The materials themselves stay.",
  ...switched,
  effect: 'changes',
  renamed: arcSpellings,
  input: z.object({
    identifier: arcName,
    add: materials.optional(),
    remove: materials.optional(),
    order: materials.optional().describe('These come first, in this order'),
    title: title.optional(),
    aliases: cues.optional(),
    status: status.optional(),
    rev: z.string().optional(),
  }),
  output: arcView,
  async run({ identifier, rev, add, remove, order, ...names }, call) {
    const { view } = call;
    const arc = changeable(call, arcKnownAs(view, identifier));
    const lists = {
      add: recordsOf(call, add),
      remove: recordsOf(call, remove),
      order: recordsOf(call, order),
    };
    return viewArc(view, await editArc(view, arc, { ...names, ...lists }, rev));
  },
});

export const arcOperations = [find, readMaterials, create, update];
