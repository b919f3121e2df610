import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isMissing, systemCode } from './errors.js';
import { randomName } from './hash.js';

export const PRIVATE_MODE = 0o600;
export const TEMPORARY_NAME = /^\.keepsake-\w+\.tmp$/;
const RENAME_TRIES = 20;

export function readIfPresent(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

function temporaryBeside(file: string): string {
  return join(dirname(file), `.keepsake-${randomName(12)}.tmp`);
}

/** Makes a rename or removal in the folder durable. Windows cannot open a folder, and needs no such step. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  try {
    await handle.sync();
  } catch (error) {
    // Some network and phone file systems cannot sync a folder.
    if (systemCode(error) !== 'EINVAL' && systemCode(error) !== 'ENOTSUP') throw error;
  } finally {
    await handle.close();
  }
}

export async function makeFolder(folder: string): Promise<void> {
  const first = await mkdir(folder, { recursive: true });
  if (first === undefined) return;
  for (let made = folder; made.length >= first.length; made = dirname(made)) await syncFolder(dirname(made));
}

/** On Windows a virus scanner or an editor may hold the target for a moment. */
export async function renamePatiently(from: string, to: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await rename(from, to);
    } catch (error) {
      const held = process.platform === 'win32' && /^E(PERM|BUSY|ACCES)$/.test(systemCode(error) ?? '');
      if (!held || attempt === RENAME_TRIES) throw error;
      await delay(25 * attempt);
    }
  }
}

export interface WriteOptions {
  /** Default: that of the file being replaced. */
  mode?: number;
  /** Runs at the last moment before the rename, and throws to call the write off. */
  check?: () => void;
}

/** After a crash the file holds its old or its new content, whole. Once this returns, the new. */
export async function writeAtomically(
  file: string,
  data: string | Uint8Array,
  options: WriteOptions = {},
): Promise<void> {
  await makeFolder(dirname(file));
  const mode = options.mode ?? (await stat(file).catch(() => undefined))?.mode;
  const temporary = temporaryBeside(file);
  try {
    const handle = await open(temporary, 'wx', mode);
    try {
      await handle.writeFile(data);
      await handle.sync();
    } finally {
      await handle.close();
    }
    options.check?.();
    await renamePatiently(temporary, file);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
  await syncFolder(dirname(file));
}

/** Creates a private file with its whole content, unless it exists. Of racing processes, one gets `true`. */
export function createExclusively(file: string, text: string): boolean {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const temporary = temporaryBeside(file);
  writeFileSync(temporary, text, { mode: PRIVATE_MODE, flush: true });
  try {
    try {
      linkSync(temporary, file);
    } catch (error) {
      if (systemCode(error) === 'EEXIST') throw error;
      // FAT and Android have no hard links; there a reader may briefly see an empty file.
      writeFileSync(file, text, { flag: 'wx', mode: PRIVATE_MODE, flush: true });
    }
    return true;
  } catch (error) {
    if (systemCode(error) === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** The file's text. The first caller ever makes it. */
export function readOrCreate(file: string, make: () => string): string {
  if (readIfPresent(file) === undefined) createExclusively(file, make());
  return readFileSync(file, 'utf8').trim();
}
