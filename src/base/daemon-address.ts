import { join } from 'node:path';
import { readIfPresent, readOrCreate } from './files.js';
import { digest, randomName } from './hash.js';
import { isObject, tryParseJson } from './json.js';
import type { Environment, Places } from './places.js';

/** How to reach the process that owns a vault. It holds no secret. */
export interface DaemonAddress {
  pid: number;
  /** An origin that this machine can reach, such as `http://127.0.0.1:7717`. */
  url: string;
  version: string;
  home: string;
  /** Where the vault was when the daemon started. Absent from 971f7e3. */
  vault?: string;
  mode: 'serve' | 'on-demand';
  variables: Record<string, string>;
}

/** Read once, when a daemon starts. */
const DAEMON_VARIABLES = [
  'KEEPSAKE_MODEL_DIR',
  'KEEPSAKE_MODELS',
  'KEEPSAKE_UPSTREAM_URL',
  'KEEPSAKE_UPSTREAM_KEY',
  'HF_ENDPOINT',
];

/** The variables that are set, with credentials replaced by something that only tells them apart. */
export function daemonVariables(env: Environment): Record<string, string> {
  const shown = (name: string, value: string): string =>
    name.endsWith('_KEY') ? `(set, ${digest(value, 4)})` : value.replace(/\/\/[^/@]*@/, '//');
  return Object.fromEntries(
    DAEMON_VARIABLES.flatMap((name) => (env[name] ? [[name, shown(name, env[name])]] : [])),
  );
}

export const addressFile = (places: Places): string => join(places.runtime, 'owner.json');
export const logFile = (places: Places): string => join(places.state, 'owner.log');

function isAddress(value: unknown): value is DaemonAddress {
  return (
    isObject(value) &&
    typeof value.pid === 'number' &&
    [value.url, value.version, value.home].every((field) => typeof field === 'string') &&
    isObject(value.variables)
  );
}

/** The address last published. Its process may have died since. */
export function readDaemonAddress(places: Places): DaemonAddress | undefined {
  const value = tryParseJson(readIfPresent(addressFile(places))?.toString() ?? '');
  return isAddress(value) ? value : undefined;
}

/** The credential of this machine's own clients. Whoever can read the home is the owner. */
export function localKey(places: Pick<Places, 'state'>): string {
  return readOrCreate(join(places.state, 'local.key'), () => `ks_${randomName(40)}`);
}

/** A home that has none takes the `former` one, or else a new one. */
export function deviceId(places: Places, former?: string): string {
  return readOrCreate(join(places.home, 'device-id'), () => former ?? randomName(8));
}
