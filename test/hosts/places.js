import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where scripts/install-hosts.js puts the hosts. */
export const HOSTS_DIR = resolve(
  process.env.KEEPSAKE_TEST_HOSTS_DIR ??
    fileURLToPath(new URL('../../node_modules/.cache/hosts', import.meta.url)),
);
export const TOOLS_BIN = join(HOSTS_DIR, 'tools/node_modules/.bin');
export const DSH_BIN = join(HOSTS_DIR, 'dsh/node_modules/.bin');
export const POWERSHELL_BIN = join(HOSTS_DIR, 'powershell/env/bin');
