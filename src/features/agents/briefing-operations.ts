import { z } from 'zod';
import { count, identifier, noteKind, query, several } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { briefView, viewBrief } from '../../operations/views.js';
import { updateRecord } from '../../vault/write-record.js';
import {
  AGEING_KINDS,
  duplicateGroups,
  NOTE_KINDS,
  notesOf,
  STALE_DAYS,
  staleNotes,
} from '../notes/index.js';
import { locate, placeInput, viewAt } from '../projects/index.js';
import { type Briefing, renderBriefing } from './briefing.js';
import { sectionSize } from './costs.js';
import { healthSchema, measureHealth } from './health.js';

const contextInput = z.object({
  ...placeInput,
  branch: z.string().max(1000).optional(),
  query: query
    .optional()
    .meta({ advanced: true, description: 'What the work is about, to choose project notes' }),
  backlog: z
    .boolean()
    .optional()
    .meta({ advanced: true, description: 'Adds the reminder of unrecorded work' }),
  subagent: z.boolean().optional().meta({ advanced: true, description: 'The lighter form' }),
});

/** The briefing for a place, with its size noted. */
export async function serveBriefing(
  call: Call<'approvals' | 'knowledge' | 'learner' | 'log' | 'briefings' | 'syncSchedule'>,
  input: z.output<typeof contextInput>,
): Promise<Briefing> {
  const { briefings } = call;
  await call.syncSchedule.firstPull();
  await call.approvals.settle();
  await call.learner.caughtUp();
  const { view, project } = await locate(call, input);
  const briefing = renderBriefing(view, call.knowledge, { ...input, subfolder: project?.subfolder });
  const sections = briefing.sections.map((section) => sectionSize.parse(section));
  try {
    briefings.append({
      time: view.now(),
      space: view.space,
      bytes: Buffer.byteLength(briefing.text),
      sections,
    });
  } catch (error) {
    call.log.warn("A briefing's size could not be kept", error);
  }
  return briefing;
}

const memoryContext = defineOperation({
  name: 'memory_context',
  description: 'What to know before starting work: the user, key rules, project notes and due todos.',
  role: 'agent',
  tool: true,
  effect: 'reads',
  uses: ['approvals', 'knowledge', 'learner', 'log', 'briefings', 'syncSchedule'],
  input: contextInput,
  output: z.object({
    text: z.string(),
    sections: z.array(sectionSize),
    ids: z.array(z.string()).describe('The records that it shows whole, which recall need not bring again'),
  }),
  run: (input, call) => serveBriefing(call, input),
});

const memoryHealth = defineOperation({
  name: 'memory_health',
  description:
    'Measurements of the tracks and the snapshot. For the owner with no cwd or project, of all projects.',
  role: 'agent',
  effect: 'reads',
  uses: ['knowledge', 'briefings'],
  input: z.object(placeInput),
  output: healthSchema,
  run: async (input, call) =>
    measureHealth(await viewAt(call, input), call.knowledge, call.briefings.entries),
});

const memoryMaintenance = defineOperation({
  name: 'memory_maintenance',
  description:
    'Supersede duplicates and archive old entries. Without confirm it only previews. No file is removed, and pinned entries are never archived.',
  role: 'owner',
  effect: 'changes',
  renamed: { dryRun: 'dry_run' },
  input: z.object({
    ...placeInput,
    actions: several(z.enum(['deduplicate', 'archive'])).default(['deduplicate', 'archive']),
    older_than_days: count(1, 36_500).default(STALE_DAYS),
    tracks: several(noteKind)
      .default([...AGEING_KINDS])
      .describe('Those to archive from'),
    ids: several(identifier, 100_000).optional().describe('Only these, as taken from the preview'),
    confirm: z.boolean().default(false),
    dry_run: z.boolean().optional().describe('Previews even with confirm'),
  }),
  output: z.object({
    applied: z.boolean(),
    changes: z.array(
      briefView.extend({ action: z.enum(['deduplicate', 'archive']), kept: z.string().optional() }),
    ),
  }),
  async run(input, call) {
    const { view } = call;
    const notes = notesOf((await viewAt(call, input)).onBranch(undefined), NOTE_KINDS);
    const spare = (input.actions.includes('deduplicate') ? duplicateGroups(view, notes) : []).flatMap(
      ([kept, ...others]) => others.map((note) => ({ note, action: 'deduplicate' as const, kept: kept?.id })),
    );
    // A text that was written again lately is not stale, although its first copy is old.
    const stale = new Set(
      input.actions.includes('archive') ? staleNotes(view, notes, input.older_than_days, input.tracks) : [],
    );
    const renewed = new Set(spare.filter(({ note }) => !stale.has(note)).map(({ kept }) => kept));
    for (const { note } of spare) stale.delete(note);
    const old = [...stale]
      .filter(({ id }) => !renewed.has(id))
      .map((note) => ({ note, action: 'archive' as const }));
    const chosen = input.ids && new Set(input.ids);
    const changes = [...spare, ...old].filter(({ note }) => chosen?.has(note.id) ?? true);
    const applied = input.confirm && !input.dry_run;
    for (const { note, action } of applied ? changes : [])
      await updateRecord(
        view.vault,
        note,
        { fields: { status: action === 'archive' ? 'archived' : 'superseded' } },
        note.rev,
      );
    return { applied, changes: changes.map(({ note, ...change }) => ({ ...viewBrief(note), ...change })) };
  },
});

export const briefingOperations = [memoryContext, memoryHealth, memoryMaintenance];
