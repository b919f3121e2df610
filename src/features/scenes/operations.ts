import { z } from 'zod';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import { content, cues, identifier, several, title } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { remarkView, writtenView } from '../../operations/views.js';
import { LIFECYCLE } from '../../vault/kinds.js';
import { EVERY_SPACE } from '../../vault/record.js';
import { namesIn } from '../../vault/settings/schema.js';
import { updateRecord } from '../../vault/write-record.js';
import { learnFromRecord } from '../facts/index.js';
import { placeInput, viewAt } from '../projects/index.js';
import { annotate, citedMessages, editableRecord, editMemory, rebind } from '../records/index.js';
import { hintSchema, relatedEarlier } from '../relations/index.js';
import { writeScene } from './write-scene.js';

const messageIds = several(identifier).describe('Message ids');
const quotes = z
  .array(z.string().min(1).max(4000))
  .max(100)
  .describe('Exact phrases, each from one archived message');
const rev = z.string().describe('From read_memory');

/** Evidence comes from the space of the memory that it supports, also when the owner binds it. */
const within = (view: View, space: string): View => (space === EVERY_SPACE ? view : view.inSpace(space));

const write = defineOperation({
  name: 'write_scene',
  description: 'Keep a moment, fact, feeling or promise for later chats. Write it so that it stands alone.',
  role: 'agent',
  tool: true,
  effect: 'adds',
  uses: ['knowledge'],
  input: z.object({
    content,
    title: title.optional(),
    cues: cues.optional().describe('Phrases that should bring it back'),
    date: z.string().optional().describe('When it happened'),
    domain: title.optional(),
    evidence: messageIds.optional(),
    quotes: quotes.optional(),
    favorite: z.boolean().optional().meta({ advanced: true }),
    own_words: z
      .boolean()
      .optional()
      .meta({ advanced: true, description: 'For the owner: they typed it, so facts are learnt from it' }),
    evidence_refs: z
      .array(
        z.object({
          id: identifier.optional(),
          message_id: identifier.optional(),
          quote: z.string().optional(),
        }),
      )
      .optional()
      .meta({ advanced: true }),
  }),
  output: writtenView.extend({ related: hintSchema.optional().meta({ advanced: true }) }),
  async run(
    { evidence = [], quotes = [], evidence_refs = [], own_words, ...scene },
    { view, knowledge, newId },
  ) {
    const cited = {
      ids: [...evidence, ...evidence_refs.flatMap(({ id, message_id }) => id ?? message_id ?? [])],
      quotes: [
        ...quotes,
        ...evidence_refs.flatMap(({ id, message_id, quote }) => (id || message_id ? [] : (quote ?? ''))),
      ],
    };
    const messages = citedMessages(within(view, view.space), cited);
    const written = await writeScene(view, { ...scene, id: newId('scene'), evidence: messages });
    if (own_words && view.isOwner) await learnFromRecord(view, knowledge, written);
    return { ...written, related: await relatedEarlier(view, written) };
  },
});

const edit = defineOperation({
  name: 'edit_memory',
  description:
    'Change a memory. status archives, deletes or restores it; surface false keeps it out of automatic recall.',
  role: 'agent',
  tool: true,
  effect: 'changes',
  renamed: { id: 'identifier' },
  input: z.object({
    identifier,
    rev,
    title: title.optional(),
    content: content.optional(),
    cues: cues.optional(),
    status: z.string().optional().describe('active, archived or deleted'),
    surface: z.boolean().optional(),
    favorite: z.boolean().optional(),
    date: z.string().optional().meta({ advanced: true }),
    domain: title.optional().meta({ advanced: true }),
    cwd: placeInput.cwd.meta({ advanced: true, description: "Refuses another project's memory" }),
  }),
  output: writtenView,
  async run({ identifier, rev, cwd, ...change }, call) {
    const view = await viewAt(call, { cwd });
    return editMemory(view, editableRecord({ ...call, view }, identifier), change, rev);
  },
});

const bind = defineOperation({
  name: 'bind_evidence',
  description: 'Bind archived messages to a memory as its evidence, by id or by a quoted phrase.',
  role: 'agent',
  tool: 'scene_tools',
  effect: 'adds',
  input: z.object({
    identifier,
    evidence: messageIds.optional(),
    quotes: quotes.optional(),
    rev: rev.optional(),
  }),
  output: writtenView,
  run({ identifier, evidence, quotes, rev }, call) {
    const record = editableRecord(call, identifier);
    const add = citedMessages(within(call.view, record.space), { ids: evidence, quotes });
    if (add.length === 0) throw new KeepsakeError('invalid', 'Give evidence (message ids) or quotes.');
    return rebind(call.view, record, { add }, rev);
  },
});

const unbind = defineOperation({
  name: 'unbind_evidence',
  description: "Take messages out of a memory's evidence. They stay in the archive.",
  role: 'agent',
  tool: 'scene_tools',
  effect: 'changes',
  input: z.object({ identifier, evidence: messageIds, rev: rev.optional() }),
  output: writtenView,
  run: ({ identifier, evidence, rev }, call) =>
    rebind(call.view, editableRecord(call, identifier), { remove: evidence }, rev),
});

const addAnnotation = defineOperation({
  name: 'annotate',
  description: 'Add a later remark to a memory without changing its text.',
  role: 'agent',
  tool: 'scene_tools',
  effect: 'adds',
  renamed: { identifier: 'memory_id' },
  input: z.object({
    memory_id: identifier,
    content: z.string().max(20_000),
    author: title.optional(),
    role: z.enum(['user', 'assistant']).optional(),
    annotation_id: z.string().min(1).max(200).optional(),
  }),
  output: writtenView.extend({ annotation_id: z.string() }),
  async run({ memory_id, content, author, annotation_id, ...input }, call) {
    const record = editableRecord(call, memory_id);
    const role = input.role ?? (call.caller.role === 'owner' ? 'user' : 'assistant');
    const id = annotation_id ?? digest(call.newId(record.kind), 10);
    const by = author ?? namesIn(call.view.settings, record.space)[role];
    return { ...(await annotate(call.view, record, { id, content, role, author: by })), annotation_id: id };
  },
});

const remarks = z.array(remarkView.extend({ text: z.string().trim().min(1).max(20_000) })).optional();

const setRemarks = defineOperation({
  name: 'remarks_set',
  description:
    "Replace a memory's annotations or a diary entry's comments, to reword, remove or bring back one.",
  role: 'owner',
  effect: 'changes',
  input: z.object({ identifier, rev, annotations: remarks, comments: remarks }),
  output: writtenView,
  run({ identifier, rev, ...lists }, call) {
    const record = editableRecord(call, identifier);
    if (lists.comments && record.kind !== 'diary')
      throw new KeepsakeError('invalid', 'comments: Only a diary entry has comments.');
    const fields = Object.entries(lists).map(([key, list]) => [key, list?.length ? list : undefined]);
    return updateRecord(call.view.vault, record, { fields: Object.fromEntries(fields) }, rev);
  },
});

const editScene = defineOperation({
  name: 'edit_scene',
  description: "Serein's form of edit_memory. expected_updated_at takes the rev.",
  role: 'agent',
  effect: 'changes',
  input: z.object({
    scene_id: identifier,
    expected_updated_at: rev,
    title: title.optional(),
    content: content.optional(),
    cues: cues.optional(),
  }),
  output: writtenView,
  run: ({ scene_id, expected_updated_at, ...change }, call) =>
    editMemory(call.view, editableRecord(call, scene_id), change, expected_updated_at),
});

const setSceneStatus = defineOperation({
  name: 'set_scene_status',
  description: "Serein's form of archiving, deleting and restoring. expected_updated_at takes the rev.",
  role: 'agent',
  effect: 'changes',
  input: z.object({
    scene_id: identifier,
    expected_updated_at: rev,
    status: z.enum(LIFECYCLE),
    restore_surface: z.boolean().optional(),
  }),
  output: writtenView,
  run: ({ scene_id, expected_updated_at, status, restore_surface }, call) =>
    editMemory(
      call.view,
      editableRecord(call, scene_id),
      { status, surface: restore_surface || undefined },
      expected_updated_at,
    ),
});

const setMemoryState = defineOperation({
  name: 'set_memory_state',
  description: "Serein's form of changing status, surfacing and favourite. expected_revision takes the rev.",
  role: 'agent',
  effect: 'changes',
  input: z.object({
    document_id: identifier,
    expected_revision: rev,
    lifecycle: z.enum(LIFECYCLE).optional(),
    can_surface: z.boolean().optional(),
    favorite: z.boolean().optional(),
  }),
  output: writtenView,
  run: ({ document_id, expected_revision, lifecycle, can_surface, favorite }, call) =>
    editMemory(
      call.view,
      editableRecord(call, document_id),
      { status: lifecycle, surface: can_surface, favorite },
      expected_revision,
    ),
});

export const sceneOperations = [
  write,
  edit,
  bind,
  unbind,
  addAnnotation,
  setRemarks,
  editScene,
  setSceneStatus,
  setMemoryState,
];
