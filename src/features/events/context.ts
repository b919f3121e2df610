import type { Logger } from '../../base/log.js';
import type { Models } from '../../models/models.js';
import type { LedgerContext } from './backlog.js';
import type { Budget } from './budget.js';
import type { Checkpoints } from './checkpoints.js';
import type { Counts } from './counts.js';

/** What every stage works with. */
export interface EventContext extends LedgerContext {
  models: Models;
  checkpoints: Checkpoints;
  budget: Budget;
  counts: Counts;
  log: Logger;
  /** Aborts when the daemon stops. */
  signal: AbortSignal;
}
