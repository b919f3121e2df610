export { homeOf, twinOf } from './add.js';
export { NOTE_KINDS, type Note, type NoteKind, notesOf, sameBranches } from './notes.js';
export { noteOperations } from './operations.js';
export { AGEING_KINDS, duplicateGroups, STALE_DAYS, staleNotes } from './upkeep.js';
