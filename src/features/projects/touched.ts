import { lstatSync } from 'node:fs';
import { isAbsolute, join, relative, win32 } from 'node:path';
import { forEachPaced, within } from '../../base/pacing.js';
import { filesOf } from './checkout.js';
import { directory, type Project } from './identify.js';

const LISTING_MS = 1000;
/** More than this is a checkout or a formatter, and says nothing of the work. */
const TELLING_FILES = 40;

function modifiedAt(file: string): number {
  try {
    return lstatSync(file).mtimeMs;
  } catch {
    // Removed, or out of reach.
    return 0;
  }
}

async function savedSince({ checkout, top }: Project, sinceMs: number): Promise<string[]> {
  const saved: string[] = [];
  await forEachPaced((checkout && (await within(LISTING_MS, filesOf(checkout)))) ?? [], (file) => {
    if (modifiedAt(join(top, file)) >= sinceMs) saved.push(file);
  });
  return saved.length > TELLING_FILES ? [] : saved;
}

/** From the project's top: those of the named files that lie in it, then those that a shell command may have saved. */
export async function filesTouched(
  project: Project,
  named: readonly string[],
  sinceMs: number,
): Promise<string[]> {
  const { top, subfolder } = project;
  const inside = named
    .filter((file) => !file.includes('\0'))
    .map((file) => relative(top, win32.isAbsolute(file) ? directory(file) : join(top, subfolder, file)))
    .filter((file) => file !== '' && !isAbsolute(file) && !/^\.\.([\\/]|$)/.test(file))
    .map((file) => file.replaceAll('\\', '/'));
  return [...new Set([...inside, ...(await savedSince(project, sinceMs))])];
}
