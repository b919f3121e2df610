import { z } from 'zod';
import type { View } from '../../access/view.js';
import { compareText } from '../../base/text.js';
import { wrapContext, wrapGuidance } from '../../recall/wrapper.js';
import { dataFile } from '../../vault/data-file.js';
import { addDays } from '../../vault/dates.js';
import { visibleText } from '../../vault/markdown.js';
import { isKind } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { type Knowledge, overruledIn, profileLines } from '../facts/index.js';
import { handoffIn } from '../handoffs/index.js';
import { type Note, type NoteKind, notesOf } from '../notes/index.js';
import { wordsOf } from '../records/index.js';
import { suggestionsOf } from '../suggestions/index.js';
import { isDue, isOpen, type Todo, todosOf } from '../todos/index.js';
import { byRelevance } from './project-notes.js';
import { type Caps, type Entry, fillSection, type Section } from './section.js';

/** In the order in which they get the bytes that others leave. What is reserved fits with the fixed lines. */
export const SECTION_CAPS = {
  handoff: { reserved: 1200, bytes: 2000, entries: 5, entryBytes: 900, leastBytes: 450 },
  key: { reserved: 2300, bytes: 2600, entries: 12, entryBytes: 800, leastBytes: 300 },
  facts: { reserved: 700, bytes: 2600, entries: 40, entryBytes: 400, leastBytes: 200 },
  user: { reserved: 700, bytes: 1300, entries: 8, entryBytes: 500, leastBytes: 150 },
  project: { reserved: 900, bytes: 3000, entries: 40, entryBytes: 600, leastBytes: 280 },
  memory: { reserved: 500, bytes: 1100, entries: 8, entryBytes: 500, leastBytes: 130 },
  key_index: { reserved: 400, bytes: 700, entries: 12, entryBytes: 110, leastBytes: 70 },
  todos: { reserved: 400, bytes: 600, entries: 8, entryBytes: 200, leastBytes: 110 },
  reference: { reserved: 250, bytes: 500, entries: 1, entryBytes: 460, leastBytes: 150 },
  daily: { reserved: 250, bytes: 500, entries: 4, entryBytes: 240, leastBytes: 110 },
} as const satisfies Record<string, Caps & { reserved: number }>;

type Name = keyof typeof SECTION_CAPS;
const isName = (name: string): name is Name => name in SECTION_CAPS;

/** Claude Code takes 10,000 characters from a hook, and Codex about 10,000 bytes. */
export const BRIEFING_BYTES = 9500;

const phrases = z.record(
  z.enum([...Object.keys(SECTION_CAPS), 'omitted', 'suggestions', 'guidance', 'subagent', 'backlog']),
  z.string(),
);
const wording = dataFile('briefing.yaml', z.object({ en: phrases, zh: phrases }));

export interface BriefingRequest {
  subfolder?: string | undefined;
  /** What the work is about, if that is known. */
  query?: string | undefined;
  /** A subagent gets the rules and the project's notes, and no duty to write. */
  subagent?: boolean | undefined;
  /** Adds the reminder that work has gone unrecorded. */
  backlog?: boolean | undefined;
}

export interface Briefing {
  text: string;
  sections: Section[];
  /** The sections without Keepsake's own lines. */
  remembered: Section[];
  /** The records that are shown whole. */
  ids: string[];
}

const entryOf = (note: Note): Entry => ({ id: note.id, text: wordsOf(note), summary: note.fields.summary });

function todoEntry(todo: Todo): Entry {
  const { id, fields } = todo;
  return { id, text: `${fields.due ? `${fields.due} ` : ''}${wordsOf(todo)} (${id})` };
}

/** The days take turns, so that a busy today leaves room for yesterday. */
function dailyEntries(notes: readonly Note[]): Entry[] {
  const turns = new Map<string | undefined, number>();
  const ranked = notes.map((note) => {
    turns.set(note.date, (turns.get(note.date) ?? 0) + 1);
    return { note, turn: note.fields.pinned ? 0 : (turns.get(note.date) ?? 0) };
  });
  return ranked
    .sort((a, b) => a.turn - b.turn)
    .map(({ note }) => ({ ...entryOf(note), text: `${note.date} ${wordsOf(note)}` }));
}

/** A journal of the person's own, as Obsidian keeps one, is no agent's log. */
const isJournal = ({ path }: Note): boolean =>
  !/--\w+\.md$/.test(path) && (!path.startsWith('daily/') || /\/\d{4}-\d\d-\d\d[^/]*$/.test(path));

const say = ({ settings }: View, key: string, count = 0): string =>
  (wording()[settings.language][key] ?? '').replace('COUNT', String(count));

function fill(view: View, name: Name, entries: readonly Entry[], room = Number.POSITIVE_INFINITY): Section {
  const labels = { name, heading: say(view, name), more: (count: number) => say(view, 'omitted', count) };
  return fillSection(labels, entries, {
    ...SECTION_CAPS[name],
    bytes: Math.min(room, SECTION_CAPS[name].bytes),
  });
}

function handoffEntries(view: View, knowledge: Knowledge): Entry[] {
  const holds = ({ id }: Message): boolean =>
    view
      .citing(id)
      .every((record) => !isKind(record, 'fact') || knowledge.timeline.holds(record, view.today()));
  const { id = '', entries = [] } = handoffIn(view, holds) ?? {};
  return entries.map((text) => ({ id, text }));
}

export function renderHandoff(view: View, knowledge: Knowledge): { id: string; text: string } | undefined {
  const entries = handoffEntries(view, knowledge);
  const text = wrapContext(fill(view, 'handoff', entries).text, view.settings.language);
  return entries[0] && { id: entries[0].id, text };
}

/** What each section could show, in the order of the text. */
function entriesIn(view: View, knowledge: Knowledge, request: BriefingRequest): Map<Name, Entry[]> {
  const notes = (name: NoteKind, days = {}): Note[] => notesOf(view, [name], days);
  const [today, todos, keys] = [view.today(), todosOf(view), notes('key')];
  const work = {
    branch: view.branch,
    subfolder: request.subfolder ?? '',
    query: request.query ?? '',
    todos: todos
      .filter((todo) => todo.project !== undefined && isOpen(todo))
      .slice(0, 8)
      .map(({ title }) => title),
  };
  const index = keys.map(({ id, title, fields }) => ({
    id,
    text: `${fields.summary ?? title} (${id})`,
    summary: fields.summary ?? title,
  }));
  const references = view
    .list('document')
    .filter((file) => /^projects\/[^/]+\/reference\.md$/i.test(file.path))
    .sort((a, b) => compareText(a.path, b.path));
  const log = notes('daily', { since: addDays(today, -1), until: today }).filter((note) => !isJournal(note));
  const all = new Map<Name, Entry[]>([
    ['handoff', handoffEntries(view, knowledge)],
    ['user', notes('user').map(entryOf)],
    [
      'facts',
      profileLines(view, knowledge).flatMap(({ fact, text }) =>
        fact ? { id: fact.id, text: text.slice(2) } : [],
      ),
    ],
    ['memory', notes('memory').map(entryOf)],
    ['key', keys.map(entryOf)],
    ['key_index', index],
    ['project', byRelevance(notes('project'), work).map(entryOf)],
    ['reference', references.map(({ id, body }) => ({ id, text: visibleText(body) }))],
    ['todos', todos.filter((todo) => isDue(todo, today)).map(todoEntry)],
    ['daily', dailyEntries(log)],
  ]);
  const overruled = overruledIn(view, knowledge);
  for (const [name, entries] of all)
    all.set(
      name,
      entries.filter(({ id }) => !overruled.has(id)),
    );
  if (request.subagent) for (const name of ['handoff', 'todos', 'daily'] as const) all.delete(name);
  return all;
}

/** Each section has its reserved bytes, and then what the others have left of the room. */
function share(view: View, all: ReadonlyMap<Name, Entry[]>, room: number): Section[] {
  const sections = new Map<Name, Section>();
  const refill = (name: Name, bytes: number): void => {
    const shown = name === 'key_index' ? sections.get('key')?.entries : 0;
    sections.set(name, fill(view, name, all.get(name)?.slice(shown) ?? [], bytes));
  };
  for (const name of all.keys()) refill(name, SECTION_CAPS[name].reserved);
  for (const name of Object.keys(SECTION_CAPS).filter(isName)) {
    const others = [...sections.values()].filter((section) => section.name !== name);
    if (all.has(name))
      refill(
        name,
        others.reduce((left, { bytes }) => left - bytes, room - all.size),
      );
  }
  return [...sections.values()];
}

const line = (name: string, text: string, entries = 1): Section => {
  return { name, text, bytes: Buffer.byteLength(text), entries, omitted: 0, shown: [], whole: [] };
};

/** What an agent should know before it starts. It depends on the vault, the place and the day, and nothing else. */
export function renderBriefing(place: View, knowledge: Knowledge, request: BriefingRequest): Briefing {
  const view = place.for('profile');
  const waiting = suggestionsOf(view, ['pending']).length;
  const queue = line('suggestions', waiting > 0 ? `${say(view, 'suggestions', waiting)}\n` : '', waiting);
  const counts = request.subagent ? [] : [queue];
  const guidance = [
    line('guidance', say(view, request.subagent ? 'subagent' : 'guidance')),
    ...(request.backlog ? [line('backlog', `\n# ⚠️ Memory Write Backlog\n${say(view, 'backlog')}`)] : []),
  ];
  const joined = (sections: Section[]): string => sections.flatMap(({ text }) => text || []).join('\n');
  const textOf = (sections: Section[]): string =>
    `${wrapContext(joined([...sections, ...counts]), view.settings.language)}\n${wrapGuidance(joined(guidance))}`;
  const remembered = share(
    view,
    entriesIn(view, knowledge, request),
    BRIEFING_BYTES - 1 - Buffer.byteLength(textOf([])),
  );
  return {
    text: textOf(remembered),
    remembered,
    sections: [...remembered, ...counts, ...guidance],
    ids: [...new Set(remembered.flatMap(({ name, whole }) => (name === 'key_index' ? [] : whole)))],
  };
}
