import { z } from 'zod';
import type { View } from '../../access/view.js';
import { compareText } from '../../base/text.js';
import { wrapContext } from '../../recall/wrapper.js';
import { dataFile } from '../../vault/data-file.js';
import { addDays } from '../../vault/dates.js';
import { visibleText } from '../../vault/markdown.js';
import { type Note, notesOf, type Track } from '../notes/index.js';
import { wordsOf } from '../records/index.js';
import { suggestionsOf } from '../suggestions/index.js';
import { isDue, isOpen, type Todo, todosOf } from '../todos/index.js';
import { byRelevance } from './project-notes.js';
import { type Caps, type Entry, fillSection, type Section } from './section.js';

/** With the fixed lines these stay under `SNAPSHOT_BYTES`. */
export const SECTION_CAPS = {
  user: { bytes: 1300, entries: 8, entryBytes: 500, leastBytes: 150 },
  memory: { bytes: 1100, entries: 8, entryBytes: 500, leastBytes: 130 },
  key: { bytes: 2600, entries: 12, entryBytes: 800, leastBytes: 300 },
  key_index: { bytes: 700, entries: 12, entryBytes: 110, leastBytes: 70 },
  project: { bytes: 1200, entries: 4, entryBytes: 600, leastBytes: 150 },
  reference: { bytes: 500, entries: 1, entryBytes: 460, leastBytes: 150 },
  todos: { bytes: 600, entries: 8, entryBytes: 200, leastBytes: 110 },
  daily: { bytes: 500, entries: 4, entryBytes: 240, leastBytes: 110 },
} as const satisfies Record<string, Caps>;

/** Claude Code takes 10,000 characters from a hook, and Codex about 10,000 bytes. */
export const SNAPSHOT_BYTES = 9500;

const phrases = z.record(
  z.enum([...Object.keys(SECTION_CAPS), 'omitted', 'suggestions', 'guidance', 'subagent', 'backlog']),
  z.string(),
);
const wording = dataFile('snapshot.yaml', z.object({ en: phrases, zh: phrases }));

export interface SnapshotRequest {
  subfolder?: string | undefined;
  /** What the work is about, if that is known. */
  query?: string | undefined;
  /** A subagent gets the rules and the project's notes, and no duty to write. */
  subagent?: boolean | undefined;
  /** Adds the reminder that work has gone unrecorded. */
  backlog?: boolean | undefined;
}

export interface Snapshot {
  text: string;
  sections: Section[];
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

/** What an agent should know before it starts. It depends on the vault, the place and the day, and nothing else. */
export function renderSnapshot(place: View, request: SnapshotRequest): Snapshot {
  const view = place.for('profile');
  const { language } = view.settings;
  const say = (key: string, count = 0): string =>
    (wording()[language][key] ?? '').replace('COUNT', String(count));

  const track = (name: Track, days = {}): Note[] => notesOf(view, [name], days);
  const ids: string[] = [];
  const fill = (name: keyof typeof SECTION_CAPS, entries: Entry[]): Section => {
    const labels = { name, heading: say(name), more: (count: number) => say('omitted', count) };
    const section = fillSection(labels, entries, SECTION_CAPS[name]);
    if (name !== 'key_index') ids.push(...section.whole);
    return section;
  };
  const line = (name: string, text: string, entries: number): Section => {
    return { name, text, bytes: Buffer.byteLength(text), entries, omitted: 0, whole: [] };
  };

  const today = view.today();
  const todos = todosOf(view);
  const keys = track('key');
  const key = fill('key', keys.map(entryOf));
  const index = keys.slice(key.entries).map(({ id, title, fields }) => ({
    id,
    text: `${fields.summary ?? title} (${id})`,
    summary: fields.summary ?? title,
  }));
  const notes = byRelevance(track('project'), {
    branch: view.branch,
    subfolder: request.subfolder ?? '',
    query: request.query ?? '',
    todos: todos
      .filter((todo) => todo.project !== undefined && isOpen(todo))
      .slice(0, 8)
      .map(({ title }) => title),
  });

  const references = view
    .list('document')
    .filter((file) => /^projects\/[^/]+\/reference\.md$/i.test(file.path))
    .sort((a, b) => compareText(a.path, b.path));
  const waiting = suggestionsOf(view, ['pending']).length;

  const sections = [
    fill('user', track('user').map(entryOf)),
    fill('memory', track('memory').map(entryOf)),
    key,
    fill('key_index', index),
    fill('project', notes.map(entryOf)),
    fill(
      'reference',
      references.map(({ id, body }) => ({ id, text: visibleText(body) })),
    ),
    ...(request.subagent
      ? []
      : [
          fill('todos', todos.filter((todo) => isDue(todo, today)).map(todoEntry)),
          fill('daily', dailyEntries(track('daily', { since: addDays(today, -1), until: today }))),
          line('suggestions', waiting > 0 ? `${say('suggestions', waiting)}\n` : '', waiting),
        ]),
    line('guidance', say(request.subagent ? 'subagent' : 'guidance'), 1),
    ...(request.backlog ? [line('backlog', `\n# ⚠️ Memory Write Backlog\n${say('backlog')}`, 1)] : []),
  ];
  const text = sections.flatMap((section) => section.text || []).join('\n');
  return { text: wrapContext(text, language), sections, ids };
}
