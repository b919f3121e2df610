export { snapshotCosts } from './costs.js';
export { hookOperations } from './hook-operations.js';
export { HostSessions } from './host-sessions.js';
export { renderSnapshot } from './snapshot.js';
export { snapshotOperations } from './snapshot-operations.js';
