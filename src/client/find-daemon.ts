import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type DaemonAddress, localKey, logFile, readDaemonAddress } from '../base/daemon-address.js';
import { KeepsakeError } from '../base/errors.js';
import { isObject } from '../base/json.js';
import { isLocked, processExists } from '../base/lock.js';
import { COMMAND_FILE, type Environment, type Places, stateFolderOf, VERSION } from '../base/places.js';
import { send } from './loopback.js';

const POLL_MS = 25;
const PATIENCE_MS = 90_000;

/** Not `performance`, which a hook would have to load first. */
const uptimeMs = (): number => 1000 * process.uptime();

function requireSameHome(places: Places, address: DaemonAddress): DaemonAddress {
  if (address.home === places.home) return address;
  throw new KeepsakeError(
    'conflict',
    `This vault is in use with another home (${address.home}, process ${address.pid}). Set KEEPSAKE_HOME to that, or stop it from there.`,
  );
}

/** Whether the folder, with the daemon's address in it, was moved here after the daemon started. */
export function wasMoved(places: Places, { vault = places.vault, pid }: DaemonAddress): boolean {
  if (vault === places.vault) return false;
  if (readDaemonAddress({ ...places, runtime: join(vault, '.keepsake') })?.pid !== pid) return true;
  throw new KeepsakeError(
    'conflict',
    `Keepsake (process ${pid}) is serving this vault, or the one it was copied from, as ${vault}. Use that path, or stop it there.`,
  );
}

/** The address of the process that holds the vault's lock, if there is one and it has begun to listen. */
export async function runningDaemon(places: Places): Promise<DaemonAddress | undefined> {
  const address = readDaemonAddress(places);
  return address && processExists(address.pid) && (await isLocked(places.runtime)) ? address : undefined;
}

/** Asks the daemon to stop, and waits until it has let go of the vault. On a `handover` it leaves sync to the next. */
export async function stopDaemon(places: Places, address: DaemonAddress, handover = false): Promise<void> {
  requireSameHome(places, address);
  const state = wasMoved(places, address) ? stateFolderOf(places.home, address.vault ?? '') : places.state;
  const headers = { authorization: `Bearer ${localKey({ state })}` };
  // It may be stopping already, in which case nothing answers.
  const answer = await send(`${address.url}/api/stop`, {
    headers,
    body: JSON.stringify({ handover }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => undefined);
  if (answer?.status === 401)
    throw new KeepsakeError(
      'conflict',
      `Keepsake was started before its home was deleted or its vault moved, and cannot be asked to stop. End process ${address.pid}.`,
    );
  for (
    const deadline = uptimeMs() + PATIENCE_MS;
    (await runningDaemon(places))?.pid === address.pid;
    await delay(POLL_MS)
  )
    if (uptimeMs() > deadline)
      throw new KeepsakeError('unavailable', `Keepsake (process ${address.pid}) did not stop.`);
}

export function isOlder({ version }: DaemonAddress): boolean {
  return version !== VERSION && version.localeCompare(VERSION, 'en', { numeric: true }) < 0;
}

/** Resolves when the new process is listening or has found the vault taken. Rejects with its reason otherwise. */
export function spawnDaemon(places: Places, env: Environment, node = process.execPath): Promise<void> {
  const child = spawn(node, [COMMAND_FILE, 'serve', '--on-demand', '--vault', places.vault], {
    // Not the caller's directory, which it would keep busy.
    cwd: dirname(COMMAND_FILE),
    env: {
      ...env,
      KEEPSAKE_HOME: places.home,
      ...(env.KEEPSAKE_MODEL_DIR && { KEEPSAKE_MODEL_DIR: places.models }),
    },
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return new Promise<void>((resolve, reject) => {
    child.once('message', (report) =>
      isObject(report) && report.error
        ? reject(new KeepsakeError('unavailable', String(report.error)))
        : resolve(),
    );
    child.once('error', reject);
    child.once('disconnect', () =>
      reject(
        new KeepsakeError(
          'unavailable',
          `Keepsake could not start. Run "keepsake serve" to see why, or read ${logFile(places)}.`,
        ),
      ),
    );
  }).finally(() => {
    if (child.connected) child.disconnect();
    child.unref();
  });
}

/** The vault's daemon, started now if there is none. An on-demand daemon of an older version is replaced. */
export async function ensureDaemon(places: Places, env: Environment, node?: string): Promise<DaemonAddress> {
  for (const deadline = uptimeMs() + PATIENCE_MS; uptimeMs() < deadline; ) {
    const address = await runningDaemon(places);
    const moved = address && wasMoved(places, requireSameHome(places, address));
    if (address?.mode === 'on-demand' && (moved || isOlder(address))) await stopDaemon(places, address, true);
    else if (moved)
      throw new KeepsakeError(
        'conflict',
        `This vault was moved while it was served as ${address.vault}. Run "keepsake serve" or "keepsake stop" here.`,
      );
    else if (address) return address;
    else if (existsSync(places.runtime) && (await isLocked(places.runtime))) await delay(POLL_MS);
    else await spawnDaemon(places, env, node);
  }
  throw new KeepsakeError(
    'unavailable',
    `Keepsake holds the vault but does not answer. See ${logFile(places)}.`,
  );
}
