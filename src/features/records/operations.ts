import { z } from 'zod';
import { findMessage, findRecord } from '../../access/find.js';
import { pageOf, searchRecords } from '../../access/search-records.js';
import { KeepsakeError } from '../../base/errors.js';
import { clip, oneLine } from '../../base/text.js';
import { count, identifier, kind, noteKind, query, several } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { briefView, messageView, remarkView, viewBrief, viewMessage } from '../../operations/views.js';
import { dayOf } from '../../vault/dates.js';
import { dayRange } from '../../vault/day-range.js';
import { isKind } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { placeInput, viewAt } from '../projects/index.js';
import { connectionsOf, connectionsView, findNamed } from './connections.js';
import { evidenceOf, inBodyOnly } from './evidence.js';
import { plainText, plainTextOf } from './wording.js';

const memoryView = briefView.extend({
  ...connectionsView.shape,
  body: z.string(),
  rev: z.string(),
  space: z.string(),
  status: z.string(),
  domain: z.string().nullable(),
  cues: z.array(z.string()),
  entities: z.array(z.object({ name: z.string(), body_only: z.boolean() })).default([]),
  written_by: z.string().optional(),
  unverified: z.array(z.string()).optional().describe('What an Event says that none of its sources does'),
  surface: z.boolean(),
  favorite: z.boolean(),
  annotations: z.array(remarkView),
  comments: z.array(remarkView).optional().meta({ advanced: true, description: 'On a diary entry' }),
  file: z.string().optional().meta({ advanced: true, description: 'Of an upload' }),
  project: z.string().optional().meta({ advanced: true }),
  evidence_count: z.number(),
  evidence: z.array(messageView),
});

/** The id of an excerpt card is that of a message, which reads as a memory with its neighbours for evidence. */
function viewExcerpt({ view }: Call, message: Message): z.input<typeof memoryView> {
  const { id, path, head, text, time } = message;
  const evidence = view.around(message, 1, 1).map(viewMessage);
  const state = { status: 'active', domain: null, cues: [], surface: true, favorite: false, annotations: [] };
  const names = { id, kind: 'excerpt', title: head.title ?? head.conversation, path, space: head.space };
  return {
    ...names,
    ...state,
    date: dayOf(time, view.settings.time_zone),
    body: text,
    rev: '',
    evidence,
    evidence_count: evidence.length,
  };
}

const readMemory = defineOperation({
  name: 'read_memory',
  description: 'Read one memory whole, with its links. with_evidence adds the messages that it came from.',
  role: 'agent',
  tool: true,
  effect: 'reads',
  renamed: { id: 'identifier' },
  input: z.object({
    identifier: identifier.describe('id, path, title or [[link]]'),
    cwd: placeInput.cwd.meta({
      advanced: true,
      description: "Lets a title name one of that project's notes",
    }),
    with_evidence: z.boolean().optional(),
  }),
  output: memoryView,
  async run({ identifier, with_evidence, cwd }, call) {
    const { view } = call;
    const messageId = identifier.replace(/^excerpt:/, '');
    if (view.storedMessage(messageId)) return viewExcerpt(call, findMessage(view, messageId));
    const place = await viewAt(call, { cwd });
    const record = findNamed(place, identifier);
    const evidence = evidenceOf(view, record);
    return {
      ...record,
      ...viewBrief(record),
      ...connectionsOf(place, record),
      domain: record.domain ?? null,
      cues: [...record.cues],
      entities: record.entities.map((name) => ({ name, body_only: inBodyOnly(view, record, name) })),
      ...(isKind(record, 'event') && {
        written_by: record.fields.written_by,
        unverified: record.fields.unverified,
      }),
      ...(isKind(record, 'diary') && { comments: record.fields.comments }),
      ...(isKind(record, 'upload') && { file: record.fields.file }),
      annotations: [...record.annotations],
      evidence_count: evidence.length,
      evidence: with_evidence ? evidence.map(viewMessage) : [],
    };
  },
});

const memorySearch = defineOperation({
  name: 'memory_search',
  aliases: ['recall_memory'],
  description: "Search the user's memories by words and meaning, best first. Pass id instead to open one.",
  role: 'agent',
  tool: true,
  effect: 'reads',
  renamed: { tag: 'tags' },
  uses: ['knowledge'],
  input: z.object({
    query: query.optional(),
    id: identifier.optional(),
    kinds: several(kind).optional(),
    tracks: several(noteKind).optional(),
    tags: several(z.string()).optional(),
    folder: z.string().max(4096).optional(),
    ...placeInput,
    since: z.string().optional().describe('YYYY-MM-DD'),
    until: z.string().optional(),
    limit: count(1, 200).default(8),
    statuses: several(z.string()).optional().meta({ advanced: true }),
    exclude_ids: several(identifier).optional().meta({ advanced: true }),
    method: z
      .enum(['lexical', 'semantic'])
      .optional()
      .meta({ advanced: true, description: 'lexical uses no model' }),
  }),
  output: z.object({
    hits: z.array(briefView.extend({ score: z.number(), snippet: z.string(), body: z.string().optional() })),
  }),
  async run(input, call) {
    const view = await viewAt(call, input);
    if (input.id !== undefined) {
      const record = findRecord(view, input.id);
      return { hits: [{ ...viewBrief(record), score: 1, snippet: record.body, body: record.body }] };
    }
    if (!input.query?.trim() && !input.tags?.length && !input.folder)
      throw new KeepsakeError(
        'invalid',
        'query: Give words to search for, tags or a folder to list, or an id to open.',
      );
    const hits = await searchRecords(view, {
      skip: (record) => call.knowledge.isUnlisted(view, record),
      ...dayRange(input, view.settings.time_zone),
      query: input.query ?? '',
      tags: input.tags,
      folder: input.folder,
      limit: input.limit,
      kinds: [...(input.kinds ?? []), ...(input.tracks ?? [])],
      statuses: input.statuses,
      excludeIds: input.exclude_ids,
      keywordsOnly: input.method === 'lexical',
    });
    return {
      hits: hits.map(({ item, score, snippet }) => ({
        ...viewBrief(item),
        score: Number(score.toFixed(4)),
        snippet,
      })),
    };
  },
});

const memoryList = defineOperation({
  name: 'memory_list',
  description: 'List the memories of one kind or track, newest first.',
  role: 'agent',
  tool: true,
  effect: 'reads',
  uses: ['knowledge'],
  input: z.object({
    kind: kind.optional(),
    target: noteKind.optional(),
    ...placeInput,
    limit: count(1, 1000).default(50),
    cursor: z.string().optional(),
    filter: query.optional().meta({ advanced: true, description: 'A phrase that they contain' }),
    statuses: several(z.string()).optional().meta({ advanced: true }),
    domain: z.string().optional().meta({ advanced: true }),
    date: z.string().optional().meta({ advanced: true }),
    since: z.string().optional().meta({ advanced: true }),
    until: z.string().optional().meta({ advanced: true }),
  }),
  output: z.object({
    items: z.array(briefView.extend({ status: z.string(), snippet: z.string() })),
    total: z.number(),
    next_cursor: z.string().nullable(),
  }),
  async run(input, call) {
    const view = await viewAt(call, input);
    const listed = input.kind ?? input.target;
    if (!listed) throw new KeepsakeError('invalid', 'kind: Give a kind, such as scene, or a target track.');
    const filter = {
      ...dayRange(input, view.settings.time_zone),
      statuses: input.statuses,
      domain: input.domain,
    };
    const [accept, phrase] = [view.accepts(filter), plainText(input.filter ?? '')];
    const records = view
      .ofKind(listed)
      .filter(
        (record) => accept(record) && view.appliesOnBranch(record) && !call.knowledge.isPrivate(view, record),
      )
      .filter((record) => phrase === '' || plainTextOf(record).includes(phrase));
    const { items, total, nextCursor } = pageOf(records, input.limit, input.cursor);
    return {
      items: items.map((record) => ({
        ...viewBrief(record),
        status: record.status,
        snippet: clip(oneLine(record.body.slice(0, 400)), 160),
      })),
      total,
      next_cursor: nextCursor,
    };
  },
});

export const recordOperations = [memorySearch, readMemory, memoryList];
