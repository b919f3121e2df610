export { browseOperations, gardenOperations } from './browse.js';
export { annotate, editMemory, type MemoryEdit, type NewAnnotation } from './edit.js';
export { changeable, editableRecord } from './editable.js';
export { citedMessages, evidenceOf, rebind } from './evidence.js';
export { favoriteOperations } from './favorites.js';
export { recordOperations } from './operations.js';
