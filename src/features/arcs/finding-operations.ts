import { z } from 'zod';
import { findOfKind } from '../../access/find.js';
import { KeepsakeError } from '../../base/errors.js';
import { count, identifier, query } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { briefView, viewBrief } from '../../operations/views.js';
import { dayRange } from '../../vault/day-range.js';
import { proposeArcs } from './clusters.js';
import { fileEvent } from './filing.js';
import { arcKnownAs } from './find-arc.js';
import { spanOf } from './materials.js';
import { findMaterials } from './theme.js';
import { arcName, arcSpellings, arcView, viewArc } from './views.js';

const switched = { role: 'agent', feature: 'arcs', tool: 'arcs', effect: 'reads' } as const;
const days = { since: z.string().optional(), until: z.string().optional() };

const search = defineOperation({
  name: 'arc_find_materials',
  description:
    'Search for materials on a theme, or for those that an Arc lacks. sure marks those that have all its words.',
  ...switched,
  renamed: { ...arcSpellings, query: 'theme' },
  input: z.object({
    theme: query.optional().describe("Words, with commas between alternatives. Default: the Arc's names"),
    identifier: arcName.optional(),
    ...days,
    limit: count(1, 1000).default(20),
  }),
  output: z.object({ hits: z.array(briefView.extend({ snippet: z.string(), sure: z.boolean() })) }),
  async run({ theme, identifier, limit, ...range }, { view }) {
    if (!theme?.trim() && identifier === undefined)
      throw new KeepsakeError('invalid', 'Give a theme, or the identifier of an Arc.');
    const arc = identifier === undefined ? undefined : arcKnownAs(view, identifier);
    const hits = await findMaterials(view, {
      ...dayRange(range, view.settings.time_zone),
      theme,
      arc,
      limit,
    });
    return { hits: hits.map(({ item, snippet, sure }) => ({ ...viewBrief(item), snippet, sure })) };
  },
});

const propose = defineOperation({
  name: 'arc_propose',
  description:
    'Propose Arcs: clusters of memories that span weeks and are in no Arc yet. arc_create makes one real.',
  ...switched,
  input: z.object({ ...days, limit: count(1, 100).default(5) }),
  output: z.object({
    proposals: z.array(
      arcView.pick({ title: true, since: true, until: true }).extend({
        keywords: z.array(z.string()),
        weeks: z.number(),
        materials: z.array(briefView),
      }),
    ),
  }),
  async run({ limit, ...range }, { view }) {
    const proposals = await proposeArcs(view, dayRange(range, view.settings.time_zone));
    return {
      proposals: proposals.slice(0, limit).map(({ materials, ...rest }) => ({
        ...rest,
        ...spanOf(materials),
        materials: materials.map(viewBrief),
      })),
    };
  },
});

const file = defineOperation({
  name: 'arc_file_event',
  description:
    'File one Event into the existing Arc that it belongs to, if there is one, as arc_filing does for new Events.',
  role: 'owner',
  effect: 'changes',
  uses: ['models'],
  input: z.object({ identifier }),
  output: z.object({ arc: arcView.nullable() }),
  async run({ identifier }, { view, models }) {
    const arc = await fileEvent(view, findOfKind(view, identifier, 'event'), models.chat('volumes'));
    return { arc: arc ? viewArc(view, arc) : null };
  },
});

export const arcFindingOperations = [search, propose, file];
