import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { isObject, tryParseJson } from './json.js';

// Plugins bundle this file, and hosts copy plugins elsewhere, so it must not depend on where it lies.

export type Environment = Readonly<Record<string, string | undefined>>;

export function homeFolder(env: Environment): string {
  if (env.KEEPSAKE_HOME) return env.KEEPSAKE_HOME.replace(/^~(?=$|[\\/])/, () => homedir());
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'keepsake');
  if (process.platform === 'win32')
    return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'keepsake');
  return join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'keepsake');
}

/** Holds the package's folder. Each daemon writes it, so that a copied plugin can find Keepsake. */
export const installationFile = (home: string): string => join(home, 'installation');

function isPackage(folder: string): boolean {
  const file = join(folder, 'package.json');
  const manifest = existsSync(file) && tryParseJson(readFileSync(file, 'utf8'));
  return isObject(manifest) && manifest.name === 'keepsake-vault' && existsSync(join(folder, 'dist'));
}

function* candidates(env: Environment, pluginFile: string): Iterable<string> {
  yield join(pluginFile, '../../../..');
  const noted = installationFile(homeFolder(env));
  if (existsSync(noted)) yield readFileSync(noted, 'utf8').trim();
  for (const folder of (env.PATH ?? '').split(delimiter).filter(Boolean)) {
    if (existsSync(join(folder, 'keepsake'))) yield dirname(dirname(realpathSync(join(folder, 'keepsake'))));
    // npm's shims on Windows are scripts, not links.
    yield join(folder, 'node_modules', 'keepsake-vault');
  }
}

/** Keepsake's folder, for a file in a plugin's `lib/`: the one that holds the plugin, that ran last, or on the PATH. */
export function findInstallation(env: Environment, pluginFile: string): string {
  for (const folder of candidates(env, pluginFile)) if (isPackage(folder)) return folder;
  throw new Error(
    'Keepsake was not found. Install it and run "keepsake status" once, with the same KEEPSAKE_HOME.',
  );
}
