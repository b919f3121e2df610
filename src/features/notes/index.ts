export { homeOf, twinOf } from './add.js';
export { noteOperations } from './operations.js';
export {
  type Note,
  notesOf,
  plainText,
  plainTextOf,
  sameBranches,
  TRACKS,
  type Track,
  termsOf,
  wordsOf,
} from './tracks.js';
export { AGEING_TRACKS, duplicateGroups, STALE_DAYS, staleNotes } from './upkeep.js';
