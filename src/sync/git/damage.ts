// Finds what a power cut or a failing disk has left in a repository.

import { closeSync, existsSync, openSync, readdirSync, readSync, rmSync } from 'node:fs';
import { uptime } from 'node:os';
import { join, sep } from 'node:path';
import { DAY_MS, MINUTE_MS } from '../../base/clock.js';
import { readIfPresent } from '../../base/files.js';
import { forEachPaced } from '../../base/pacing.js';
import { LOCK_MARK } from './pause.js';
import { statOf } from './work-tree.js';

/** Git holds most locks for an instant, and the index's for as long as it takes to add files. */
const LOCK_LIFE_MS = MINUTE_MS / 2;
const INDEX_LOCK_LIFE_MS = 10 * MINUTE_MS;

export const REF_TEXT = /^(ref: refs\/\S+|[0-9a-f]{40,64})\s*$/;

export const textAt = (folder: string, path: string): string | undefined =>
  readIfPresent(join(folder, path))?.toString();

/** The files below a part of the git folder, by their paths from that folder. */
export function filesUnder(folder: string, part: string): string[] {
  if (!existsSync(join(folder, part))) return [];
  return readdirSync(join(folder, part), { recursive: true, encoding: 'utf8' })
    .map((name) => `${part}/${name.replaceAll(sep, '/')}`)
    .filter((path) => statOf(join(folder, path))?.isFile());
}

export const looseRefs = (folder: string): string[] =>
  filesUnder(folder, 'refs').filter((path) => !/\.lock$|\/\./.test(path));

export const looseObjects = (folder: string): string[] =>
  readdirSync(join(folder, 'objects'))
    .filter((name) => name.length === 2)
    .flatMap((name) => readdirSync(join(folder, 'objects', name)).map((rest) => `objects/${name}/${rest}`))
    .filter((path) => /\/[0-9a-f]+$/.test(path));

/** Removes the locks that no running git can hold, and returns their names. */
export function clearStaleLocks(folder: string): string[] {
  const changedMs = (path: string): number => Number(statOf(join(folder, path))?.mtimeMs ?? 0);
  const lifeMs = (path: string): number => {
    if (path !== 'index.lock') return LOCK_LIFE_MS;
    // `git commit -a` holds it for as long as the person is writing the message.
    return changedMs('COMMIT_EDITMSG') >= changedMs(path) && textAt(folder, path)
      ? DAY_MS
      : INDEX_LOCK_LIFE_MS;
  };
  const stale = [...readdirSync(folder), ...filesUnder(folder, 'refs'), ...filesUnder(folder, 'keepsake')]
    .filter((path) => path.endsWith('.lock') && changedMs(path) > 0 && textAt(folder, path) !== LOCK_MARK)
    .filter((path) => Math.abs(Date.now() - changedMs(path)) > Math.min(lifeMs(path), uptime() * 1000));
  for (const path of stale) rmSync(join(folder, path), { force: true });
  return stale;
}

/** A file that never reached the disk is empty, or all zeros. */
function isBlank(file: string): boolean {
  if (!existsSync(file)) return false;
  const [handle, start] = [openSync(file, 'r'), Buffer.alloc(1)];
  readSync(handle, start);
  closeSync(handle);
  return start[0] === 0;
}

/** Which of the few files that every command reads are damaged. Quick enough to ask before each commit. */
export function damagedFiles(folder: string): string[] {
  return [
    ...['index', 'config', 'packed-refs'].filter((path) => isBlank(join(folder, path))),
    ...['HEAD', ...looseRefs(folder)].filter((path) => {
      const text = textAt(folder, path);
      return text === undefined ? path === 'HEAD' : !REF_TEXT.test(text);
    }),
  ];
}

/** Git takes such a file for the object, and notices only when it has to send it. */
export async function blankObjects(folder: string): Promise<string[]> {
  const blank: string[] = [];
  const packs = filesUnder(folder, 'objects/pack').filter((path) => /\/pack-\w+\.(pack|idx)$/.test(path));
  await forEachPaced([...looseObjects(folder), ...packs], (path) => {
    if (isBlank(join(folder, path))) blank.push(path);
  });
  return blank;
}
