export { Darkroom } from './darkroom.js';
export { writeDiary } from './entries.js';
export { diaryOperations } from './operations.js';
