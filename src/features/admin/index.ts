export { adminOperations } from './operations.js';
export { overviewOperations } from './overview.js';
export { SESSION_MS, SignIn } from './sign-in.js';
export { statusOperations } from './status.js';
export { Tokens } from './tokens.js';
export { upstreamOperations } from './upstreams.js';
