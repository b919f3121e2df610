import type { RecordFilter, View } from '../../access/view.js';
import { byNewest, type RecordOf } from '../../vault/record.js';

export const NOTE_KINDS = ['memory', 'user', 'project', 'key', 'daily'] as const;
export type NoteKind = (typeof NOTE_KINDS)[number];
export type Note = RecordOf<NoteKind>;

export function sameBranches(a: readonly string[], b: readonly string[]): boolean {
  return a.every((branch) => b.includes(branch)) && b.every((branch) => a.includes(branch));
}

/** The notes of these kinds that are in scope and on the scope's branch. Pinned first, then newest. */
export function notesOf(view: View, kinds: readonly NoteKind[], filter: RecordFilter = {}): Note[] {
  const accept = view.accepts(filter);
  return kinds
    .flatMap((kind): Note[] => view.ofKind(kind))
    .filter((note) => accept(note) && view.appliesOnBranch(note))
    .sort((a, b) => Number(b.fields.pinned) - Number(a.fields.pinned) || byNewest(a, b));
}
