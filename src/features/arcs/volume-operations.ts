import { z } from 'zod';
import { KeepsakeError } from '../../base/errors.js';
import { content, count, query, title } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { briefView, viewBrief } from '../../operations/views.js';
import { changeable } from '../records/index.js';
import { draftVolume } from './draft-volume.js';
import { arcKnownAs, arcsIn, findArcs } from './find-arc.js';
import { type Arc, materialsOf } from './materials.js';
import { paragraphsOf, wordsOf } from './prose.js';
import { citedIn, driftOf, volumeState } from './revisions.js';
import { basisSchema, saveVolume, VOLUME_MODES } from './save-volume.js';
import { arcName, arcSpellings, arcView, viewArc } from './views.js';

const switched = { role: 'agent', feature: 'volumes' } as const;
const mode = z
  .enum(VOLUME_MODES)
  .describe(
    'update (default) takes in what is new; rewrite rereads all; edit takes your body; keep only marks it current',
  );

const proseView = z.object({
  arc: arcView,
  body: z.string(),
  paragraphs: z.array(z.object({ text: z.string(), sources: z.array(briefView) })),
  uncited: z.array(briefView).describe('Materials that no paragraph links to'),
});

function viewProse({ view }: Call, arc: Arc, body: string): z.output<typeof proseView> {
  const cited = citedIn(view, body);
  const paragraphs = paragraphsOf(body).map((paragraph) => ({
    text: wordsOf(paragraph),
    sources: [...new Set(paragraph.links.flatMap((link) => view.resolve(link) ?? []))]
      .filter((source) => source.status !== 'deleted')
      .map(viewBrief),
  }));
  const uncited = materialsOf(view, arc).filter(({ id }) => !cited.has(id));
  return { arc: viewArc(view, arc), body, paragraphs, uncited: uncited.map(viewBrief) };
}

const read = defineOperation({
  name: 'volume_read',
  description: "An Arc's prose, with the sources of each paragraph.",
  ...switched,
  effect: 'reads',
  renamed: arcSpellings,
  input: z.object({ identifier: arcName }),
  output: proseView.extend({ written: z.string().nullable(), written_by: z.string().nullable() }),
  run({ identifier }, call) {
    const arc = arcKnownAs(call.view, identifier);
    const { written = null, written_by = null } = arc.fields;
    return { ...viewProse(call, arc, arc.body), written, written_by };
  },
});

const preview = defineOperation({
  name: 'volume_preview',
  description:
    "Draft an Arc's prose without saving it: by the volumes model, or with none as a dated chronicle.",
  ...switched,
  effect: 'reads',
  renamed: arcSpellings,
  uses: ['activities', 'models'],
  input: z.object({
    identifier: arcName,
    mode: mode.optional(),
    body: content.optional().describe('For edit. Cite a material as [[its id]]'),
    chronicle: z.boolean().optional().describe('Use no model'),
  }),
  output: proseView.extend({
    receipt: basisSchema,
    parts: z.number().describe('How many the model wrote'),
  }),
  async run({ identifier, body, chronicle, mode = body === undefined ? 'update' : 'edit' }, call) {
    const { view, models, activities, caller } = call;
    if ((mode === 'edit') !== (body !== undefined))
      throw new KeepsakeError('invalid', 'body: Give it with the mode edit, and with no other.');
    const arc = arcKnownAs(view, identifier);
    const model = chronicle ? undefined : models.chat('volumes');
    const draft = await activities.run('Writing a volume', 'items', (progress) =>
      draftVolume(view, arc, { mode, body, model, by: caller.role, progress }),
    );
    return { ...viewProse(call, arc, draft.body), receipt: draft.basis, parts: draft.parts };
  },
});

const save = defineOperation({
  name: 'volume_save',
  description: 'Save a preview. Refused with conflict if the prose or the materials have changed since.',
  ...switched,
  effect: 'changes',
  renamed: arcSpellings,
  input: z.object({
    identifier: arcName,
    body: z.string(),
    receipt: basisSchema,
    title: title.optional().describe('Renames the Arc in the same write'),
    rev: z.string().optional(),
  }),
  output: arcView,
  async run({ identifier, body, receipt, ...more }, call) {
    const { view } = call;
    const arc = changeable(call, arcKnownAs(view, identifier));
    return viewArc(view, await saveVolume(view, arc, body, receipt, more));
  },
});

const revisions = defineOperation({
  name: 'volume_revisions',
  description:
    'The revision box: volumes whose materials were added to, changed or removed since they were written.',
  ...switched,
  effect: 'reads',
  input: z.object({}),
  output: z.object({
    volumes: z.array(
      arcView.extend({
        added: z.array(briefView),
        changed: z.array(briefView),
        removed: z.array(z.string()),
      }),
    ),
  }),
  run: (_input, { view }) => ({
    volumes: arcsIn(view)
      .filter((arc) => volumeState(view, arc) === 'stale')
      .map((arc) => {
        const { added, changed, removed } = driftOf(view, arc);
        return {
          ...viewArc(view, arc),
          added: added.map(viewBrief),
          changed: changed.map(viewBrief),
          removed,
        };
      }),
  }),
});

function required<T>(name: string, value: T | undefined): T {
  if (value !== undefined) return value;
  throw new KeepsakeError('invalid', `${name}: Required for this action.`);
}

const tool = defineOperation({
  name: 'narrative_volume',
  description:
    "List, read or write the volumes that tell Arcs as prose. To write: preview, then save with the preview's body and receipt.",
  ...switched,
  tool: 'volumes',
  effect: 'changes',
  renamed: { identifier: 'narrative_id' },
  uses: ['activities', 'models'],
  input: z.object({
    action: z.enum(['list', 'read', 'preview', 'save']),
    narrative_id: arcName.optional(),
    query: query.optional(),
    limit: count(1, 50).default(10),
    mode: mode.optional(),
    body: content.optional().describe('In edit, cite a material as [[its id]]'),
    receipt: basisSchema.optional(),
  }),
  output: z
    .object({ arcs: z.array(arcView), arc: arcView, body: z.string(), receipt: basisSchema })
    .partial(),
  async run({ action, narrative_id, query, limit, mode, body, receipt }, call) {
    const { view } = call;
    if (action === 'list') {
      const arcs = query?.trim() ? findArcs(view, query) : arcsIn(view);
      return { arcs: arcs.slice(0, limit).map((arc) => viewArc(view, arc)) };
    }
    const identifier = required('narrative_id', narrative_id);
    if (action === 'read') return read.run({ identifier }, call);
    if (action === 'preview') return preview.run({ identifier, mode, body }, call);
    return {
      arc: await save.run(
        { identifier, body: required('body', body), receipt: required('receipt', receipt) },
        call,
      ),
    };
  },
});

export const volumeOperations = [read, preview, save, revisions, tool];
