export { matterIn } from './asking.js';
export { Forgetting } from './forgetting.js';
export { forgetOperations } from './operations.js';
export { stampOf } from './preview.js';
export { selectMatching } from './select.js';
export type { Spread } from './spread.js';
