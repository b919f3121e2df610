export { markTold, morningDream } from './dreams.js';
export { AT_REST, type Levels } from './mood-levels.js';
export { companionOperations } from './operations.js';
export { Routine } from './routine.js';
