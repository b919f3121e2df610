import { z } from 'zod';
import { findRecord } from '../../access/find.js';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { clip, oneLine } from '../../base/text.js';
import {
  branches,
  content,
  count,
  identifier,
  noteKind,
  several,
  title,
} from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { writtenView } from '../../operations/views.js';
import { dayRange } from '../../vault/day-range.js';
import { isKind } from '../../vault/record.js';
import { removeRecord, updateRecord } from '../../vault/write-record.js';
import { type Place, placeInput, viewAt, writingViewAt } from '../projects/index.js';
import { editableRecord, plainText, plainTextOf, wordsOf } from '../records/index.js';
import { addNote, draftNote, type NewNote, nearNotes } from './add.js';
import { matchNote, replaceNote } from './change.js';
import { NOTE_KINDS, type Note, notesOf } from './notes.js';

const advanced = { advanced: true };
const noteInput = {
  summary: title.optional().describe('One line, shown in place of a long entry'),
  branches: branches.optional(),
  supersedes: several(identifier, 50).optional().describe('Ids of entries that this one outdates'),
  date: z.string().optional().meta(advanced),
  pinned: z.boolean().optional().meta(advanced),
};

const addedView = writtenView.extend({
  duplicate: z.boolean().describe('It was there already, and nothing was added'),
  similar: z.array(z.object({ id: z.string(), snippet: z.string() })),
});

const entryView = writtenView.extend({
  target: z.string(),
  content: z.string(),
  summary: z.string().nullable(),
  date: z.string().nullable(),
  project: z.string().nullable(),
  branches: z.array(z.string()),
  pinned: z.boolean(),
  status: z.string(),
});

const LISTED_CHARS = 600;

function viewEntry(note: Note, maxChars = Number.POSITIVE_INFINITY): z.output<typeof entryView> {
  const { id, path, rev, kind, date = null, project = null, status, fields } = note;
  const shown = {
    content: clip(wordsOf(note), maxChars),
    summary: fields.summary ?? null,
    pinned: fields.pinned,
  };
  return { id, path, rev, target: kind, date, project, branches: [...note.branches], status, ...shown };
}

function asNote(call: Call, view: View, id: string, find = editableRecord): Note {
  const record = find(call, id);
  if (!isKind(record, ...NOTE_KINDS))
    throw new KeepsakeError('invalid', `${id} is a ${record.kind}, which is no track.`);
  if (view.for('search').covers(record) || call.caller.role === 'owner') return record;
  throw new KeepsakeError('not_found', `${id} belongs to another project. Give that project's cwd.`);
}

function requireOpen({ caller }: Call, target: string | undefined): void {
  if (target === 'key' && caller.role !== 'owner')
    throw new KeepsakeError(
      'forbidden',
      'Only the owner can write a key memory. Propose it with memory_suggest.',
    );
}

type Addition = NewNote & { supersedes?: string[] | undefined };

/** All of the entries or none: each is checked first, and those written are taken back if a later one fails. */
async function addAll(call: Call, place: Place, additions: Addition[]) {
  let view = await viewAt(call, place);
  const outdated = additions.flatMap((addition) => {
    requireOpen(call, addition.target);
    draftNote(view, addition);
    return (addition.supersedes ?? []).map((id) => asNote(call, view, id));
  });
  if (additions.some(({ target }) => target === 'project' || target === 'key'))
    view = await writingViewAt(call, place);
  const added: Awaited<ReturnType<typeof addNote>>[] = [];
  try {
    for (const addition of additions)
      added.push(await addNote(view, { ...addition, id: call.newId(addition.target) }));
  } catch (error) {
    for (const { note, duplicate } of added) if (!duplicate) await removeRecord(view.vault, note);
    throw error;
  }
  for (const old of outdated.filter(({ id }) => !added.some(({ note }) => note.id === id)))
    await updateRecord(view.vault, old, { fields: { status: 'superseded' } });
  return Promise.all(
    added.map(async ({ note, duplicate }) => {
      const near = await nearNotes(view, note);
      const similar = near.map((other) => ({ id: other.id, snippet: clip(oneLine(wordsOf(other)), 200) }));
      return { ...viewEntry(note, LISTED_CHARS), duplicate, similar };
    }),
  );
}

const memoryAdd = defineOperation({
  name: 'memory_add',
  description:
    'Add a note to a track: memory (global), user, project or daily. If a similar entry that comes back is outdated, repeat the call with supersedes.',
  role: 'agent',
  tool: true,
  effect: 'changes',
  input: z.object({ target: noteKind, content, ...placeInput, ...noteInput }),
  output: addedView,
  async run(input, call) {
    const [added] = await addAll(call, input, [input]);
    return addedView.parse(added);
  },
});

const feedbackInput = {
  sentiment: z.enum(['positive', 'negative', 'neutral']).optional().describe("For the user's feedback"),
  category: title.optional().meta(advanced),
  quote: content.optional().meta(advanced),
  note: content.optional().meta(advanced),
};

const memoryInput = z.object({
  action: z.enum(['add', 'list', 'replace', 'remove', 'archive', 'restore', 'expand']),
  target: noteKind.optional(),
  ...placeInput,
  content: content.optional(),
  ...noteInput,
  ...feedbackInput,
  entries: z
    .array(
      z.object({ target: noteKind.optional(), content: content.optional(), ...noteInput, ...feedbackInput }),
    )
    .max(100)
    .optional()
    .describe('For add: several at once, all or none'),
  id: identifier.optional(),
  match: content.optional().describe('In place of id: a phrase that exactly one entry contains'),
  filter: title.optional().describe('For list: a phrase'),
  since: z.string().optional(),
  until: z.string().optional(),
  archived: z.boolean().optional(),
  limit: count(1, 1000).default(50),
});

type MemoryInput = z.output<typeof memoryInput>;

function additionOf(given: NonNullable<MemoryInput['entries']>[number]): Addition {
  const { target, sentiment, category, quote, note } = given;
  if (!target) throw new KeepsakeError('invalid', 'target: Required');
  const parts = Object.entries({ category, quote, note }).flatMap(([key, value]) =>
    value ? `; ${key}=${JSON.stringify(value)}` : [],
  );
  const feedback = sentiment && `[Feedback] sentiment=${sentiment}${parts.join('')}`;
  return { ...given, target, content: [given.content, feedback].filter(Boolean).join('\n') };
}

function listed(view: View, input: MemoryInput, statuses?: string[]): Note[] {
  const filter = { ...dayRange(input, view.settings.time_zone), statuses };
  return notesOf(view, input.target ? [input.target] : NOTE_KINDS, filter);
}

const STATUS_AFTER = { remove: 'deleted', archive: 'archived', restore: 'active' } as const;
const PUT_AWAY = ['archived', 'superseded', 'deleted'];

const memory = defineOperation({
  name: 'memory',
  description:
    'Keep notes across sessions on five tracks: memory (global), user, project, daily, and key, which only the user can change (use memory_suggest). replace, remove, archive, restore and expand take an id or a match.',
  role: 'agent',
  effect: 'changes',
  input: memoryInput,
  output: z.object({
    entries: z.array(entryView.extend(addedView.partial({ duplicate: true, similar: true }).shape)),
    total: z.number(),
  }),
  async run(input, call) {
    const { action, target, id, match } = input;
    if (action === 'add') {
      const shared = { target, branches: input.branches, date: input.date };
      const given = input.entries?.length ? input.entries.map((entry) => ({ ...shared, ...entry })) : [input];
      const entries = await addAll(call, input, given.map(additionOf));
      return { entries, total: entries.length };
    }
    const view = await viewAt(call, input);
    if (action === 'list') {
      const phrase = plainText(input.filter ?? '');
      const notes = listed(view, input, input.archived ? ['archived'] : undefined).filter((note) =>
        plainTextOf(note).includes(phrase),
      );
      const chars = call.caller.role === 'owner' ? undefined : LISTED_CHARS;
      return {
        entries: notes.slice(0, input.limit).map((note) => viewEntry(note, chars)),
        total: notes.length,
      };
    }
    if (action !== 'expand') requireOpen(call, target);
    if (!id && !match) throw new KeepsakeError('invalid', `id: ${action} needs an id or a match.`);
    const among = (): Note[] => listed(view, input, action === 'restore' ? PUT_AWAY : undefined);
    const wanted = id ?? matchNote(among(), call.view.redactor.redact(match ?? '')).id;
    if (action === 'expand') {
      const note = asNote(call, view, wanted, (_call, name) => findRecord(view, name));
      return { entries: [viewEntry(note)], total: 1 };
    }
    const note = asNote(call, view, wanted);
    const changed = await (action === 'replace'
      ? replaceNote(call.view, note, input)
      : updateRecord(call.view.vault, note, { fields: { status: STATUS_AFTER[action] } }));
    return { entries: [viewEntry(changed, LISTED_CHARS)], total: 1 };
  },
});

export const noteOperations = [memoryAdd, memory];
