import { readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { digest } from './hash.js';
import { type Environment, homeFolder } from './installation.js';

export type { Environment };

/** Where one vault and its machine-local state live. All paths are absolute. */
export interface Places {
  vault: string;
  /** Shared by every vault on this machine: local settings, the device id. */
  home: string;
  /** This vault's caches, tokens and logs, under the home. */
  state: string;
  /** The lock and the daemon's address: inside the vault, ignored by git. */
  runtime: string;
  models: string;
}

export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const COMMAND_FILE = join(PACKAGE_ROOT, 'bin', 'keepsake.js');
export const VERSION: string = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;

/** Absolute, with `~` expanded and links resolved as far as the path exists. */
export function canonicalPath(path: string): string {
  const absolute = resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()));
  try {
    return realpathSync.native(absolute);
  } catch {
    const parent = dirname(absolute);
    return parent === absolute ? absolute : join(canonicalPath(parent), basename(absolute));
  }
}

export const stateFolderOf = (home: string, vault: string): string => join(home, 'vaults', digest(vault, 12));

/** From `KEEPSAKE_VAULT`, `KEEPSAKE_HOME` and `KEEPSAKE_MODEL_DIR`. */
export function resolvePlaces(env: Environment, vaultOption?: string): Places {
  const vault = canonicalPath(vaultOption || env.KEEPSAKE_VAULT || join(homedir(), 'Keepsake'));
  const home = canonicalPath(homeFolder(env));
  return {
    vault,
    home,
    state: stateFolderOf(home, vault),
    runtime: join(vault, '.keepsake'),
    models: canonicalPath(env.KEEPSAKE_MODEL_DIR || join(home, 'models')),
  };
}
