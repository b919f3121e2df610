export { relationsInRecall } from './association.js';
export { hintSchema, relatedEarlier } from './hint.js';
export { RELATION_TYPES, type RelationType } from './kinds.js';
export { suggestRelations } from './linker.js';
export { relationOperations } from './operations.js';
export { claimFault, isSymmetric, type Scene } from './relation.js';
export { proposeRelation } from './review.js';
