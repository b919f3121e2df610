import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isMissing } from '../../base/errors.js';
import { forEachPaced } from '../../base/pacing.js';
import { spellingOnDisk } from '../../vault/containment.js';
import { type Entry, entryOf, isFile } from './objects.js';
import { Pause } from './pause.js';
import type { Repository } from './repository.js';

export interface Unclean {
  /** What the last commit has at this path. */
  head: Entry | null;
  indexOid: string | undefined;
  /** Git is to let go of it, even if the disk still has it. */
  dropped: boolean;
}

export interface WorkTree {
  /** `undefined` before the first commit. */
  head: string | undefined;
  branch: string;
  /** The files that may differ from the last commit. */
  unclean: Map<string, Unclean>;
}

export const foldName = (path: string): string => path.normalize('NFC').toLowerCase();

/** No commit may write outside the vault, into git's folder or into the daemon's, however the name is spelled. */
export function isSyncable(path: string): boolean {
  const parts = path.replace(/\p{Cf}/gu, '').split(process.platform === 'win32' ? /[\\/:]/ : '/');
  return !parts.some(
    (part) => /^(\.*|\.git|git~\d|\.keepsake|keepsa~\d)[. ]*$/i.test(part) || part.includes('\ufffd'),
  );
}

/** Whether the path, or a folder on the way to it, is a symbolic link. */
export function isLinked(root: string, path: string): boolean {
  for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1))
    if (statOf(join(root, path.slice(0, end)))?.isSymbolicLink()) return true;
  return false;
}

export function statOf(file: string): ReturnType<typeof lstatSync> {
  try {
    return lstatSync(file);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** `undefined` unless a plain file has exactly this name. */
export function readWorkFile(root: string, path: string): Buffer | undefined {
  try {
    const named = spellingOnDisk(root, path)?.normalize('NFC') === path.normalize('NFC');
    return named && lstatSync(join(root, path)).isFile() ? readFileSync(join(root, path)) : undefined;
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** Where names ignore case, git finds a file under its old spelling too, and would keep both. */
async function addRespelled({ git }: Repository, unclean: Map<string, Unclean>): Promise<void> {
  if (!existsSync(join(git.root, '.GIT'))) return;
  const fresh = new Set<string>();
  await forEachPaced(unclean, ([path, { head }]) => head || fresh.add(foldName(path)));
  if (fresh.size === 0) return;
  const listed = (await git.text(['ls-files', '-s', '-z'])).matchAll(/(\d+) (\w+) 0\t([^\0]+)/g);
  await forEachPaced(listed, ([, mode, oid, path = '']) => {
    if (fresh.has(foldName(path)) && !unclean.has(path))
      unclean.set(path, { head: entryOf(mode, oid), indexOid: oid, dropped: false });
  });
}

/** One look at the branch and the files. Links and submodules are left to the person's own git. */
export async function readWorkTree(repository: Repository): Promise<WorkTree> {
  const options = [
    '--porcelain=v2',
    '-z',
    '--branch',
    '--no-ahead-behind',
    '--untracked-files=all',
    '--no-renames',
  ];
  const tree: WorkTree = { head: undefined, branch: '', unclean: new Map() };
  await forEachPaced(
    (await repository.git.text(['status', ...options, '--ignore-submodules'])).split('\0'),
    (line) => {
      const fields = line.split(' ');
      const [type, name = '', value = '', headMode, , , headOid, indexOid] = fields;
      const path = fields.slice(type === '1' ? 8 : 1).join(' ');
      if (type === 'u') throw new Pause('Git has unmerged files here. Resolve them and run "git add".');
      if (name === 'branch.oid' && type === '#') tree.head = value === '(initial)' ? undefined : value;
      else if (name === 'branch.head' && type === '#') tree.branch = value;
      else if (!isSyncable(path)) return;
      else if (type === '?')
        tree.unclean.set(path, {
          head: null,
          indexOid: undefined,
          ...tree.unclean.get(path),
          dropped: false,
        });
      else if (type === '1' && isFile(entryOf(headMode, headOid)))
        tree.unclean.set(path, {
          head: entryOf(headMode, headOid),
          indexOid: /^0+$/.test(indexOid ?? '') ? undefined : indexOid,
          dropped: name.startsWith('D'),
        });
    },
  );
  await addRespelled(repository, tree.unclean);
  return tree;
}
