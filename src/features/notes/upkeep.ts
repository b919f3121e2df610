import type { View } from '../../access/view.js';
import { addDays } from '../../vault/dates.js';
import { byNewest } from '../../vault/record.js';
import { sameProject } from '../projects/index.js';
import { plainTextOf } from '../records/index.js';
import type { Note, NoteKind } from './notes.js';

export const STALE_DAYS = 180;
/** What is true of the person, and what they approved, does not go stale by age. */
export const AGEING_KINDS: readonly NoteKind[] = ['project', 'daily'];

/** Groups of entries that say the same in the same place. The first of each is the one to keep: pinned, or oldest. */
export function duplicateGroups(view: View, notes: readonly Note[]): Note[][] {
  const projects = new Set(notes.flatMap(({ project }) => project ?? []));
  const homes = new Map([...projects].map((name) => [name, sameProject(view, [name])[0]]));
  const groups = new Map<string, Note[]>();
  for (const note of notes) {
    const { kind, space, project = '', branches, date } = note;
    const place = [kind, space, homes.get(project), branches.toSorted(), kind === 'daily' && date];
    const key = JSON.stringify(place) + plainTextOf(note);
    if (!groups.get(key)?.push(note)) groups.set(key, [note]);
  }
  return [...groups.values()]
    .filter((group) => group.length > 1)
    .map((group) =>
      group.sort((a, b) => Number(b.fields.pinned) - Number(a.fields.pinned) || byNewest(b, a)),
    );
}

/** Pinned, favourite and undated entries are never stale. */
export function staleNotes(
  view: View,
  notes: readonly Note[],
  days = STALE_DAYS,
  kinds = AGEING_KINDS,
): Note[] {
  const limit = addDays(view.today(), -days);
  return notes.filter(
    ({ kind, date, fields, favorite }) =>
      kinds.includes(kind) && !fields.pinned && !favorite && (date ?? limit) < limit,
  );
}
