import { homedir } from 'node:os';
import { dirname, isAbsolute, relative, win32 } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import { canonicalPath } from '../../base/places.js';
import { slug } from '../../vault/layout.js';
import { type Checkout, checkoutAt, holdsAny } from './checkout.js';
import { type Aliases, addAliases, nameOf, type Profile, profiles, sameProject, share } from './profiles.js';

/** The project that a directory belongs to, whether or not the vault knows it yet. */
export interface Project {
  /** The folder under `projects/` that new records go to. */
  name: string;
  /** All folders that are this project. */
  names: string[];
  title: string;
  branch: string | undefined;
  /** The top of this worktree, or of the plain folder. */
  top: string;
  checkout: Checkout | undefined;
  /** From the project's top to the directory. */
  subfolder: string;
  aliases: Aliases;
}

export function directory(cwd: string): string {
  const path = cwd.startsWith('file:///') && URL.canParse(cwd) ? fileURLToPath(cwd) : cwd;
  if (path.includes('\0')) throw new KeepsakeError('invalid', 'cwd: A path cannot hold a NUL character.');
  if (isAbsolute(path) || /^~([\\/]|$)/.test(path)) return canonicalPath(path);
  // An agent on Windows may be using a Keepsake that runs elsewhere.
  if (win32.isAbsolute(path)) return `/${win32.normalize(path).replaceAll('\\', '/').replace(/\/$/, '')}`;
  throw new KeepsakeError('invalid', `cwd: "${cwd}" is not an absolute path.`);
}

/** A path outlasts its repository: another one cloned to the same place is another project. */
async function stillThere(profile: Profile, checkout: Checkout | undefined): Promise<boolean> {
  return !checkout || profile.fields.roots.length === 0 || holdsAny(checkout, profile.fields.roots);
}

/**
 * Finds the project by remote or root commit, else by this device's path. It writes nothing. The home folder
 * and the disk's root are no project, since everything else would be a subfolder of theirs.
 */
export async function projectAt(view: View, cwd: string, home = homedir()): Promise<Project | undefined> {
  const [folder, ceiling] = [directory(cwd), canonicalPath(home)];
  const isCeiling = (path: string): boolean => path === ceiling || dirname(path) === path;
  if (isCeiling(folder)) return undefined;
  const checkout = await checkoutAt(folder, isCeiling);
  const all = profiles(view);
  const here = (path: string): string => `${view.device}:${path}`;
  const listing = (path: string): Profile[] => all.filter(({ fields }) => fields.paths.includes(here(path)));

  let top = checkout?.main ?? folder;
  if (!checkout) {
    while (!isCeiling(top) && listing(top).length === 0) top = dirname(top);
    if (isCeiling(top)) top = folder;
  }
  const [remotes, roots] = [checkout?.remotes.map(view.redactor.redact) ?? [], checkout?.roots ?? []];
  const chosen = slug(checkout?.name ?? '');
  const title = checkout?.name || (remotes[0] ?? top).split(/[\\/]/).at(-1) || 'project';
  const matches = all.filter(({ fields }) => share(fields.remotes, remotes) || share(fields.roots, roots));
  for (const profile of listing(top))
    if (!matches.includes(profile) && (await stillThere(profile, checkout))) matches.push(profile);

  // The device is in a new name, so that two machines never add the same file.
  const fresh = `${slug(title) || 'project'}-${digest([here(top), ...roots].join(), 6)}`;
  const names = sameProject(view, chosen ? [chosen] : matches.length > 0 ? matches.map(nameOf) : [fresh]);
  const profile = all.find((known) => names.includes(nameOf(known)));
  return {
    name: profile ? nameOf(profile) : chosen || fresh,
    names,
    title: profile?.title ?? title,
    branch: checkout?.branch,
    top: checkout?.top ?? top,
    checkout,
    subfolder: relative(checkout?.top ?? top, folder),
    aliases: chosen ? {} : { remotes, roots, paths: [here(top)] },
  };
}

/** To be called before writing into a project: from then on the vault knows it by all its present aliases. */
export function registerProject(view: View, project: Project, space: string): Promise<void> {
  return addAliases(view, { ...project, space }, project.aliases);
}
