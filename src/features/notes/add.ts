import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { clip, oneLine } from '../../base/text.js';
import { queryTerms } from '../../search/query-terms.js';
import { rankRecords } from '../../search/rank-records.js';
import { givenMoment } from '../../vault/day-range.js';
import type { VaultRecord } from '../../vault/record.js';
import { cleanBody } from '../../vault/record-text.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import { createRecord } from '../../vault/write-record.js';
import {
  choseOld,
  plainText,
  plainTextOf,
  requireText,
  reversalsIn,
  termsOf,
  titleFrom,
} from '../records/index.js';
import { type Note, type NoteKind, sameBranches } from './notes.js';

export interface NewNote {
  id?: string | undefined;
  target: NoteKind;
  content: string;
  summary?: string | undefined;
  branches?: readonly string[] | undefined;
  date?: string | undefined;
  pinned?: boolean | undefined;
}

const SUMMARY_CHARS = 120;
const NEAR_SHOWN = 3;
const NEAR_OVERLAP = 0.45;
const NEAR_MEANING = 0.78;
const NEAR_DEADLINE_MS = 500;

export function summaryOf(view: View, written = ''): string | undefined {
  return clip(oneLine(view.redactor.redact(written)), SUMMARY_CHARS) || undefined;
}

/** The scope narrowed to where an entry of the kind lives: `project` in one, `key` in one or none, the rest in none. */
export function homeOf(view: View, target: NoteKind): View {
  if (target === 'project' && view.project === undefined)
    throw new KeepsakeError('invalid', "cwd: Give the project's directory. The home folder is no project.");
  return view.inSpace().inProject(target === 'project' || target === 'key' ? undefined : {});
}

/** The checked and redacted parts of a note. It throws for a note that could not be stored. */
export function draftNote(view: View, note: NewNote) {
  const home = homeOf(view, note.target);
  const body = cleanBody(redactMemory(requireText(note.content), view.redactor));
  const moment = note.date ? givenMoment('date', note.date, view.settings.time_zone) : undefined;
  return { home, body, day: moment?.day ?? view.today(), time: moment?.time, branches: note.branches ?? [] };
}

/** The active entry that says the same in the same place. For `daily`, that includes the day. */
export function twinOf(view: View, note: NewNote): Note | undefined {
  const { home, body, day, branches } = draftNote(view, note);
  const [text, accept] = [plainText(body), home.accepts()];
  const entries: Note[] = view.ofKind(note.target);
  return entries.find(
    (other) =>
      accept(other) &&
      home.owns(other) &&
      (note.target !== 'daily' || other.date === day) &&
      sameBranches(other.branches, branches) &&
      plainTextOf(other) === text,
  );
}

/** Adds an entry, unless its twin is there. The caller decides who may write to `key`. */
export function addNote(view: View, note: NewNote): Promise<{ note: Note; duplicate: boolean }> {
  const { home, body, day, time, branches } = draftNote(view, note);
  return view.vault.writer.inTurn(`note ${plainText(body)}`, async () => {
    const twin = twinOf(view, note);
    if (twin) return { note: twin, duplicate: true };
    const added = await createRecord(view.vault, {
      kind: note.target,
      id: note.id,
      title: titleFrom(body),
      body,
      space: home.space,
      project: home.project,
      fields: {
        date: time ?? day,
        created: view.now(),
        summary: summaryOf(view, note.summary),
        branches: branches.length > 0 ? branches : undefined,
        pinned: note.pinned || undefined,
        status: 'active',
      },
    });
    return { note: added, duplicate: false };
  });
}

function overlap(a: VaultRecord, b: VaultRecord): number {
  const [own, other] = [termsOf(a), termsOf(b)];
  return (2 * [...own].filter((term) => other.has(term)).length) / (own.size + other.size || 1);
}

/** Entries of the same kind that share most of their words or their meaning, or chose what it gives up. */
export async function nearNotes(view: View, note: Note): Promise<VaultRecord[]> {
  const filter = { kinds: [note.kind], excludeIds: [note.id] };
  const accept = homeOf(view, note.kind).accepts(filter);
  const text = note.body.slice(0, 1000);
  const meaning = await view.index.meaningOf(text, NEAR_DEADLINE_MS);
  const reversals = reversalsIn(text);
  const isReversed = ({ body }: VaultRecord): boolean =>
    reversals.some((reversal) => choseOld(reversal, body));
  return rankRecords(view.index, queryTerms(text), meaning, { limit: 20, accept })
    .filter(
      ({ item, body = 0 }) => overlap(note, item) >= NEAR_OVERLAP || body >= NEAR_MEANING || isReversed(item),
    )
    .sort((a, b) => Number(isReversed(b.item)) - Number(isReversed(a.item)))
    .slice(0, NEAR_SHOWN)
    .map(({ item }) => item);
}
