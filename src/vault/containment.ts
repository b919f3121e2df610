import { existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { isMissing, KeepsakeError } from '../base/errors.js';

/** Refuses a path that is absolute, climbs, or enters a dot-folder such as `.git`. */
function checkVaultPath(path: string): void {
  const parts = path.split(process.platform === 'win32' ? /[\\/:]/ : '/');
  const bad = (part: string, index: number): boolean =>
    /^(\.{0,2}|\.git)$/i.test(part) ||
    part.includes('\0') ||
    (part.startsWith('.') && index < parts.length - 1);
  if (parts.some(bad)) throw new KeepsakeError('invalid', `"${path}" is not a path inside the vault.`);
}

/** The file's absolute path. Refuses one that any symbolic link leads to, since a link can point anywhere. */
export function fileInside(root: string, path: string): string {
  checkVaultPath(path);
  let file = root;
  for (const part of path.split('/')) {
    file = join(file, part);
    if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink())
      throw new KeepsakeError(
        'forbidden',
        `${relative(root, file)} is a symbolic link, which Keepsake does not follow.`,
      );
  }
  return file;
}

/** The path through the folders that are there in any letter case: `daily/` beside `Daily/` collides on macOS and Windows. */
export function inExistingFolders(root: string, path: string): string {
  checkVaultPath(path);
  const parts = path.split('/');
  for (const [depth, name] of parts.slice(0, -1).entries()) {
    const parent = join(root, ...parts.slice(0, depth));
    if (existsSync(join(parent, name))) continue;
    const entries =
      lstatSync(parent, { throwIfNoEntry: false })?.isFile() || !existsSync(parent)
        ? []
        : readdirSync(parent);
    parts[depth] = entries.sort().find((other) => other.toLowerCase() === name.toLowerCase()) ?? name;
  }
  return parts.join('/');
}

/**
 * The path as the disk spells it, which differs where names ignore case.
 * `undefined` when nothing is there, or when it is reached through a link.
 */
export function spellingOnDisk(root: string, path: string): string | undefined {
  try {
    const real = relative(root, realpathSync.native(join(root, path))).replaceAll(sep, '/');
    const fold = (name: string): string => name.normalize('NFC').toLowerCase();
    return fold(real) === fold(path) ? real : undefined;
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}
