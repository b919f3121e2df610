import type { RecordFilter, View } from '../../access/view.js';
import { byNewest, type RecordOf } from '../../vault/record.js';

export const TRACKS = ['memory', 'user', 'project', 'key', 'daily'] as const;
export type Track = (typeof TRACKS)[number];
export type Note = RecordOf<Track>;

export function sameBranches(a: readonly string[], b: readonly string[]): boolean {
  return a.every((branch) => b.includes(branch)) && b.every((branch) => a.includes(branch));
}

/** The entries of the tracks that are in scope and on the scope's branch. Pinned first, then newest. */
export function notesOf(view: View, tracks: readonly Track[], filter: RecordFilter = {}): Note[] {
  const accept = view.accepts(filter);
  return tracks
    .flatMap((track): Note[] => view.ofKind(track))
    .filter((note) => accept(note) && view.appliesOnBranch(note))
    .sort((a, b) => Number(b.fields.pinned) - Number(a.fields.pinned) || byNewest(a, b));
}
