export { backlogOf, type LedgerContext, release } from './backlog.js';
export { type Estimate, estimateView, estimateWork, tokensToSettle } from './estimate.js';
export { mailboxOperations } from './mailbox-operations.js';
export { eventOperations } from './operations.js';
export { EventPipeline } from './pipeline.js';
export { pipelineOperations } from './pipeline-operations.js';
export { isAsWritten } from './protection.js';
export { rewriteWithout } from './rewrites.js';
export { sourceWordsInRecall } from './source-words.js';
