export { historyOperations } from './operations.js';
export { syncOperations } from './sync-operations.js';
