import type { View } from '../../access/view.js';
import { clip } from '../../base/text.js';
import { notesOf } from '../../features/notes/index.js';
import { wordsOf } from '../../features/records/index.js';
import type { Piece } from '../window-store.js';

const NOTE_CHARS = 1500;

/** The space's user track and its key memories that belong to no project, as far as they fit. They take turns. */
export function profileOf(view: View): Piece[] {
  let room = view.settings.gateway.profile_chars;
  return (['user', 'key'] as const)
    .flatMap((track) => notesOf(view.for('profile'), [track]).map((note, rank) => ({ note, rank })))
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ note }): Piece[] => {
      const text = `[${note.kind}] ${clip(wordsOf(note), NOTE_CHARS)}`;
      if (text.length > room) return [];
      room -= text.length;
      return [{ kind: 'profile', text, ids: [note.id] }];
    });
}
