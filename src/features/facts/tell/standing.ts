import type { View } from '../../../access/view.js';
import { clip } from '../../../base/text.js';
import type { Line } from '../../../recall/lines.js';
import { notesOf } from '../../notes/index.js';
import { wordsOf } from '../../records/index.js';
import type { Knowledge } from '../knowledge.js';
import { PROFILE_CHARS, profileLines } from './profile.js';

const NOTE_CHARS = 1500;

/** What a chat opens with: the user's notes and key memories, which take turns, and then the profile's facts. */
export function profileOf(view: View, knowledge: Knowledge): (Line & { id?: string })[] {
  const { profile_chars } = view.settings.gateway;
  let room = profile_chars;
  const notes = (['user', 'key'] as const)
    .flatMap((kind) => notesOf(view.for('profile'), [kind]).map((note, rank) => ({ note, rank })))
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ note }) => {
      const text = `[${note.kind}] ${clip(wordsOf(note), NOTE_CHARS)}`;
      if (text.length > room) return [];
      room -= text.length;
      return [{ text, id: note.id }];
    });
  // However many notes there are, an allergy keeps its place.
  const left = Math.max(PROFILE_CHARS / 2, PROFILE_CHARS - (profile_chars - room));
  return [...notes, ...profileLines(view, knowledge, Math.min(profile_chars, left))];
}
