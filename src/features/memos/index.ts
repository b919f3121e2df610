export { REPEAT_RULES } from './kinds.js';
export { memoOperations } from './operations.js';
export { dueMemos, memosDelivered } from './schedule.js';
