import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { gitIn } from './git.js';

/** A repository on `main` with one commit of its own. */
export async function repository(root: string, name: string, remote?: string) {
  const folder = join(root, name);
  mkdirSync(folder, { recursive: true });
  const git = gitIn(folder);
  await git('init', '-b', 'main');
  await git('commit', '--allow-empty', '-m', `Start ${name} ${remote}`);
  if (remote) await git('remote', 'add', 'origin', remote);
  return folder;
}
