import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

/** Git in a project's folder, knowing nothing of this machine's user. */
export function gitIn(folder: string, ...args: string[]) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
  return String(execFileSync('git', [...identity, ...args], { cwd: folder, env, stdio: 'pipe' })).trim();
}

/** A repository on `main` with one commit of its own. */
export function repository(root: string, name: string, remote?: string) {
  const folder = join(root, name);
  mkdirSync(folder, { recursive: true });
  gitIn(folder, 'init', '-b', 'main');
  gitIn(folder, 'commit', '--allow-empty', '-m', `Start ${name} ${remote}`);
  if (remote) gitIn(folder, 'remote', 'add', 'origin', remote);
  return folder;
}
