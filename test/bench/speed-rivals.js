// Rivals are installed into the cache folder when first needed. None is a dependency.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const VERSIONS = { flexsearch: '0.8.212', usearch: '2.25.3', 'basic-memory': '0.24.1' };
/** basic-memory needs 3.12 or later, and for hybrid search a build that can load SQLite extensions. */
export const PYTHON = process.env.PYTHON ?? 'python3';

export function npmRival(cache, name) {
  const folder = join(cache, 'rivals');
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, 'node_modules', name)))
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', `${name}@${VERSIONS[name]}`]);
  return createRequire(join(folder, 'index.js'))(name);
}

/** The path of the package's command. */
export function pythonRival(cache, name) {
  const folder = join(cache, 'rivals', 'python');
  if (!existsSync(join(folder, 'bin', name))) {
    execFileSync(PYTHON, ['-m', 'venv', '--clear', folder]);
    execFileSync(join(folder, 'bin', 'pip'), ['install', '--quiet', `${name}==${VERSIONS[name]}`]);
  }
  return join(folder, 'bin', name);
}
