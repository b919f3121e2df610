export { dropForgottenTurns, handoffIn, updateHandoff, workInput } from './handoff.js';
export { isResuming } from './wording.js';
