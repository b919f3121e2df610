import type { Activities } from '../base/activities.js';
import type { Journal } from '../base/journal.js';
import type { Logger } from '../base/log.js';
import type { Environment, Places } from '../base/places.js';
import type { Routine } from '../companion/routine.js';
import type { EventPipeline } from '../events/pipeline.js';
import type { Darkroom } from '../memory/diary/darkroom.js';
import type { Forgetting } from '../memory/forget.js';
import type { Approvals } from '../memory/suggestions/approve.js';
import type { Models } from '../models/models.js';
import type { HostSessions } from '../recall/host-sessions.js';
import type { Recall } from '../recall/recall.js';
import type { SnapshotCost } from '../recall/snapshot/costs.js';
import type { WindowStore } from '../recall/window-store.js';
import type { SearchIndex } from '../search/search-index.js';
import type { SyncSchedule } from '../sync/schedule.js';
import type { Sync } from '../sync/sync.js';
import type { Importer } from '../transfer/importer.js';
import type { LocalSettingsFile } from '../vault/settings/local.js';
import type { Vault } from '../vault/vault.js';
import type { Receipts } from './receipts.js';
import type { Tokens } from './tokens.js';

/** The parts of one running owner. `server/compose.ts` wires them. */
export interface Services {
  places: Places;
  env: Environment;
  log: Logger;
  activities: Activities;
  local: LocalSettingsFile;
  tokens: Tokens;
  receipts: Receipts;
  vault: Vault;
  sync: Sync;
  syncSchedule: SyncSchedule;
  forgetting: Forgetting;
  models: Models;
  index: SearchIndex;
  darkroom: Darkroom;
  routine: Routine;
  hostSessions: HostSessions;
  approvals: Approvals;
  snapshots: Journal<SnapshotCost>;
  importer: Importer;
  recall: Recall;
  windows: WindowStore;
  events: EventPipeline;
}
