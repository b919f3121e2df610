export { Approvals } from './approve.js';
export { approvedId } from './ledger.js';
export { suggestionOperations } from './operations.js';
export { suggestionsOf } from './suggest.js';
export { SUGGESTION_TARGETS } from './targets.js';
