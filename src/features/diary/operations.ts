import { z } from 'zod';
import { findOfKind } from '../../access/find.js';
import { searchRecords } from '../../access/search-records.js';
import { digest } from '../../base/hash.js';
import { clip, oneLine } from '../../base/text.js';
import { content, count, identifier, query, title } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { briefView, remarkView, viewBrief, writtenView } from '../../operations/views.js';
import { snippet } from '../../search/passages.js';
import { queryTerms } from '../../search/query-terms.js';
import { dayRange } from '../../vault/day-range.js';
import { byNewest, envelopeOf, isKind } from '../../vault/record.js';
import { namesIn } from '../../vault/settings/schema.js';
import { changeable, editMemory } from '../records/index.js';
import { commentOnDiary, type DiaryEntry, requireUndeleted, reviseDiary, writeDiary } from './entries.js';

const EXCERPT_CHARS = 150;
const MAX_HITS = 1000;

const switched = { role: 'agent', feature: 'diary', tool: 'diary' } as const;
const renamed = { id: 'diary_id', identifier: 'diary_id' };
const rev = z.string().optional().describe('From read_diary; refuses to overwrite a newer text');

const entryView = briefView.extend({
  rev: z.string(),
  status: z.string(),
  author: z.string().nullable(),
  unlock_at: z.string().nullable(),
  comment_count: z.number(),
});

const viewEntry = (entry: DiaryEntry): z.output<typeof entryView> => ({
  ...viewBrief(entry),
  rev: entry.rev,
  status: entry.status,
  author: entry.fields.author ?? null,
  unlock_at: entry.unlockAt ?? null,
  comment_count: entry.fields.comments.length,
});

const ownEntry = (call: Call, id: string): DiaryEntry => changeable(call, findOfKind(call.view, id, 'diary'));

function signature({ view, caller }: Call, space: string, author: string | undefined) {
  const role = caller.role === 'owner' ? 'user' : 'assistant';
  return { role, author: author ?? namesIn(view.settings, space)[role] ?? role };
}

const write = defineOperation({
  name: 'write_diary',
  description:
    'Write a diary entry. It is never recalled by itself. With a future unlock_at it is sealed: until then nobody can read, change or delete it.',
  ...switched,
  effect: 'adds',
  input: z.object({
    content,
    title: title.optional(),
    date: z.string().optional().describe('Default: today'),
    author: title.optional(),
    unlock_at: z.string().optional().describe('A day, or a time'),
  }),
  output: writtenView.extend({ sealed: z.boolean(), unlock_at: z.string().nullable() }),
  async run({ unlock_at, ...given }, call) {
    const { view, newId } = call;
    const { author } = signature(call, view.space, given.author);
    const draft = { ...given, id: newId('diary'), space: view.space, author, unlockAt: unlock_at };
    const entry = await writeDiary(view, draft);
    return { ...entry, sealed: view.isSealed(entry), unlock_at: entry.unlockAt ?? null };
  },
});

const read = defineOperation({
  name: 'read_diary',
  description: 'Read one diary entry whole by diary_id, or list excerpts: newest first, or by query.',
  ...switched,
  effect: 'reads',
  renamed,
  input: z.object({
    diary_id: identifier.optional(),
    query: query.optional(),
    date: z.string().optional().describe('A day, a month, a year, or FROM..TO'),
    limit: count(1, 1000).default(5),
    offset: count(0, 1_000_000).default(0),
    deleted: z.boolean().optional().meta({ advanced: true, description: 'Read deleted entries instead' }),
  }),
  output: entryView
    .extend({
      body: z.string(),
      comments: z.array(remarkView),
      entries: z.array(entryView.extend({ excerpt: z.string() })).describe('Without diary_id'),
      total: z.number(),
      next_offset: z.number().nullable(),
    })
    .partial(),
  async run({ diary_id, query = '', limit, offset, deleted, date }, { view }) {
    if (diary_id !== undefined) {
      const entry = findOfKind(view, diary_id, 'diary');
      if (!deleted) requireUndeleted(entry);
      return { ...viewEntry(entry), body: entry.body, comments: entry.fields.comments };
    }
    const statuses = deleted ? ['deleted'] : ['active', 'archived'];
    const filter = { ...dayRange({ date }, view.settings.time_zone), statuses };
    const found = query.trim()
      ? (await searchRecords(view, { ...filter, kinds: ['diary'], query, limit: MAX_HITS }))
          .map(({ item }) => item)
          .filter((item) => isKind(item, 'diary'))
      : view.list('diary', filter).sort(byNewest);
    const excerpt = ({ body }: DiaryEntry): string =>
      query ? snippet(body, queryTerms(query), EXCERPT_CHARS) : clip(oneLine(body), EXCERPT_CHARS);
    return {
      entries: found
        .slice(offset, offset + limit)
        .map((item) => ({ ...viewEntry(item), excerpt: excerpt(item) })),
      total: found.length,
      next_offset: offset + limit < found.length ? offset + limit : null,
    };
  },
});

const revise = defineOperation({
  name: 'revise_diary',
  description: "Change a diary entry. The earlier text stays in the vault's history.",
  ...switched,
  effect: 'changes',
  renamed,
  input: z.object({
    diary_id: identifier,
    content: content.optional(),
    title: title.optional(),
    date: z.string().optional(),
    rev,
  }),
  output: writtenView,
  run: ({ diary_id, rev, ...change }, call) => reviseDiary(call.view, ownEntry(call, diary_id), change, rev),
});

const comment = defineOperation({
  name: 'comment_diary',
  description: 'Add a comment to a diary entry, leaving its text as it is.',
  ...switched,
  effect: 'adds',
  renamed,
  input: z.object({ diary_id: identifier, content: z.string().max(20_000), author: title.optional() }),
  output: writtenView.extend({ comment_id: z.string() }),
  async run({ diary_id, content, author }, call) {
    const [entry, id] = [ownEntry(call, diary_id), digest(call.newId('diary'), 10)];
    const remark = { id, content, ...signature(call, entry.space, author) };
    return { ...(await commentOnDiary(call.view, entry, remark)), comment_id: id };
  },
});

const statusChange = <Name extends string>(name: Name, status: string, description: string) =>
  defineOperation({
    name,
    description,
    ...switched,
    effect: 'changes',
    renamed,
    input: z.object({ diary_id: identifier, rev }),
    output: writtenView,
    run: ({ diary_id, rev }, call) => editMemory(call.view, ownEntry(call, diary_id), { status }, rev),
  });

const listSealed = defineOperation({
  name: 'darkroom_list',
  description: 'When each sealed diary entry opens, soonest first. It shows none of their words.',
  ...switched,
  effect: 'reads',
  uses: ['darkroom'],
  input: z.object({}),
  output: z.object({
    entries: z.array(
      z.object({
        id: z.string(),
        date: z.string().nullable(),
        author: z.string().nullable(),
        unlock_at: z.string(),
        sealed: z.boolean().describe('False for a file written by hand, which is only hidden'),
      }),
    ),
  }),
  run: (_input, { darkroom, view }) => ({
    entries: darkroom.sealed
      .filter((record) => isKind(record, 'diary'))
      .filter((entry) => view.covers(entry) && entry.status !== 'deleted')
      .map((entry) => ({
        ...viewEntry(entry),
        unlock_at: entry.unlockAt ?? '',
        sealed: envelopeOf(entry) !== undefined,
      })),
  }),
});

export const diaryOperations = [
  write,
  read,
  revise,
  comment,
  statusChange('delete_diary', 'deleted', 'Delete a diary entry. Its file stays, so it can be restored.'),
  statusChange('restore_diary', 'active', 'Bring back a deleted diary entry.'),
  listSealed,
];
