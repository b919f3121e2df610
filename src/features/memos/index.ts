export { memoOperations } from './operations.js';
export { dueMemos, memosDelivered } from './schedule.js';
