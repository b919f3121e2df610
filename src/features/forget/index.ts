export { Forgetting } from './forgetting.js';
export { forgetOperations } from './operations.js';
