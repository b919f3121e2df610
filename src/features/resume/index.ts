export { MAX_RESUME_CHARS, packetFor, resumeOperations } from './operations.js';
export { renderResumeItem } from './packet.js';
export { shadowOperations } from './shadow-operations.js';
