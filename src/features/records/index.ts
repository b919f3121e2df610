export { browseOperations, gardenOperations } from './browse.js';
export { annotate, editMemory, type MemoryEdit, type NewAnnotation } from './edit.js';
export { changeable, editableRecord } from './editable.js';
export { citedMessages, evidenceOf, messagesBehind, offsetIn, rebind } from './evidence.js';
export { favoriteOperations } from './favorites.js';
export { recordOperations } from './operations.js';
export { choseOld, overrules, type Reversal, reversalsIn } from './reversals.js';
export { domainName, plainText, plainTextOf, requireText, termsOf, titleFrom, wordsOf } from './wording.js';
