export { renderBriefing } from './briefing.js';
export { briefingOperations } from './briefing-operations.js';
export { briefingCosts } from './costs.js';
export { hookOperations } from './hook-operations.js';
export { HostSessions } from './host-sessions.js';
