import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, truncateSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { systemCode } from './errors.js';
import { createExclusively, readIfPresent } from './files.js';

export interface Lock {
  release(): void;
}

export function processExists(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}

async function isHeld(file: string): Promise<boolean> {
  const [pid, port] = (readIfPresent(file)?.toString() ?? '').split(' ').map(Number);
  if (!pid || !port || !processExists(pid)) return false;
  const socket = connect(port, '127.0.0.1');
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

function generations(folder: string): number[] {
  mkdirSync(folder, { recursive: true });
  return readdirSync(folder).flatMap((name) => (/^\d+\.lock$/.test(name) ? [Number.parseInt(name, 10)] : []));
}

const lockFile = (folder: string, generation: number): string => join(folder, `${generation}.lock`);

export function isLocked(folder: string): Promise<boolean> {
  return isHeld(lockFile(folder, Math.max(0, ...generations(folder))));
}

/**
 * Takes the folder's lock, or returns `undefined` while a live process holds it.
 *
 * A holder keeps a loopback port open, which the system closes however the process ends; so a lock left by
 * `kill -9` or a reboot is free at once, even when its process id is in use again. A stale lock is never
 * replaced, which two processes could both do: the next generation is created beside it, exclusively.
 */
export async function tryLock(folder: string): Promise<Lock | undefined> {
  const beacon = createServer((socket) => socket.destroy()).unref();
  await once(beacon.listen(0, '127.0.0.1'), 'listening');
  const address = beacon.address();
  const holder = `${process.pid} ${typeof address === 'object' ? address?.port : ''}`;
  for (;;) {
    const last = Math.max(0, ...generations(folder));
    if (await isHeld(lockFile(folder, last))) {
      beacon.close();
      return undefined;
    }
    const file = lockFile(folder, last + 1);
    if (!createExclusively(file, holder)) continue;
    const present = generations(folder);
    if (Math.max(...present) > last + 1) continue;
    for (const old of present) if (old <= last) rmSync(lockFile(folder, old), { force: true });
    return {
      release() {
        beacon.close();
        try {
          truncateSync(file);
        } catch {
          // The folder is gone or read-only; the closed port already frees the lock.
        }
      },
    };
  }
}
