import { policyFor } from '../../access/surfacing.js';
import { clip } from '../../base/text.js';
import { notesOf, wordsOf } from '../../features/notes/index.js';
import type { Vault } from '../../vault/vault.js';
import type { Piece } from '../window-store.js';

const NOTE_CHARS = 1500;

/** The space's user track and its key memories that belong to no project, as far as they fit. They take turns. */
export function profileOf(vault: Vault, space: string): Piece[] {
  const scope = { space, everySpace: false, everyProject: false };
  let room = vault.settings.gateway.profile_chars;
  return (['user', 'key'] as const)
    .flatMap((track) =>
      notesOf(vault, scope, [track], {})
        .filter(
          (note) =>
            note.surface && !note.conflictOf && (policyFor(vault.settings, note) ?? 'normal') === 'normal',
        )
        .map((note, rank) => ({ note, rank })),
    )
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ note }): Piece[] => {
      const text = `[${note.kind}] ${clip(wordsOf(note), NOTE_CHARS)}`;
      if (text.length > room) return [];
      room -= text.length;
      return [{ kind: 'profile', text, ids: [note.id] }];
    });
}
