import { spawnSync } from 'node:child_process';
import { accessSync, constants, existsSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import type { Places } from '../../base/places.js';
import type { Finding } from './finding.js';

const OLDEST_NODE = '20.19.0';
const LITTLE_ROOM_BYTES = 200e6;

export function checkNode(): Finding {
  const message = `Node ${process.versions.node}`;
  return process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0
    ? { check: 'node', state: 'ok', message }
    : { check: 'node', state: 'fault', message, fix: `Install Node ${OLDEST_NODE} or later.` };
}

export function checkGit(): Finding {
  const { status, stdout } = spawnSync('git', ['--version'], { encoding: 'utf8', windowsHide: true });
  if (status === 0) return { check: 'git', state: 'ok', message: stdout.trim() };
  const message = 'Git is not on the PATH, so there is no history and no sync.';
  return { check: 'git', state: 'fault', message, fix: 'Install git, then run "keepsake stop".' };
}

/** What can be told without a daemon. `undefined` when the folder is sound. */
export function checkFolder({ vault }: Places): Finding | undefined {
  const fault = (message: string, fix: string): Finding => ({ check: 'vault', state: 'fault', message, fix });
  if (!existsSync(join(vault, 'keepsake.yaml')))
    return fault(
      `There is no vault at ${vault}.`,
      'Connect its disk, name it with --vault, or run "keepsake init".',
    );
  try {
    accessSync(vault, constants.R_OK | constants.W_OK);
  } catch {
    return fault(`${vault} cannot be written.`, 'Make the folder writable for this user.');
  }
  const { bavail, bsize } = statfsSync(vault);
  if (bavail * bsize >= LITTLE_ROOM_BYTES) return undefined;
  return fault(
    `Only ${Math.round((bavail * bsize) / 1e6)} MB are free on the vault's disk.`,
    'Free some space.',
  );
}
