// What a command needs to become the daemon. It is built into one bundle, `#server`, which loads in a third of the time.
export { ensureRepository } from '../sync/clone.js';
export { createVault, isVault } from '../vault/create-vault.js';
export { SharedSettings } from '../vault/settings/shared.js';
export { startDaemon } from './daemon.js';
