import { type Dirent, readdirSync, rmSync, type Stats, statSync } from 'node:fs';
import { HOUR_MS } from '../base/clock.js';
import { isMissing, messageOf } from '../base/errors.js';
import { TEMPORARY_NAME } from '../base/files.js';
import { isIgnored, isRead } from './paths.js';
import type { Problem } from './problems.js';

/** It changes whenever the file does. */
export const stampOf = (stats: Stats): string =>
  `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;

function sweepIfAbandoned(file: string): void {
  try {
    if (statSync(file).mtimeMs < Date.now() - HOUR_MS) rmSync(file);
  } catch {
    // It was renamed into place meanwhile, or the folder is read-only.
  }
}

/** The paths of the files to read below a folder (`''` for all), and a problem for what cannot be entered. */
export function* walk(root: string, folder: string): Generator<string | Problem> {
  let entries: Dirent[];
  try {
    entries = readdirSync(`${root}/${folder}`, { withFileTypes: true });
  } catch (error) {
    if (!isMissing(error)) yield { path: folder, code: 'unreadable', message: messageOf(error) };
    return;
  }
  for (const entry of entries) {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    if (TEMPORARY_NAME.test(entry.name)) sweepIfAbandoned(`${root}/${path}`);
    if (isIgnored(path)) continue;
    if (entry.isSymbolicLink()) {
      yield {
        path,
        code: 'symlink',
        message: 'Symbolic links are not followed. Move or copy the target here.',
      };
    } else if (entry.name.includes('\ufffd') && !statSync(`${root}/${path}`, { throwIfNoEntry: false })) {
      yield { path, code: 'unreadable', message: 'The name is not UTF-8. Rename it.' };
    } else if (entry.isDirectory()) yield* walk(root, path);
    else if (entry.isFile() && isRead(path)) yield path;
  }
}
