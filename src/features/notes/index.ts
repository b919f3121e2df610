export { homeOf, twinOf } from './add.js';
export { noteOperations } from './operations.js';
export { type Note, notesOf, sameBranches, TRACKS, type Track } from './tracks.js';
export { AGEING_TRACKS, duplicateGroups, STALE_DAYS, staleNotes } from './upkeep.js';
