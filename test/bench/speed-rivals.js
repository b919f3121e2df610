// Rivals are installed into the cache folder when first needed. None is a dependency.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../dist/base/places.js';

const VERSIONS = {
  flexsearch: '0.8.212',
  usearch: '2.25.3',
  'basic-memory': '0.24.1',
  'onnxruntime-node': '1.31.1',
  'onnxruntime-web': '1.31.1',
};
/** basic-memory needs 3.12 or later, and for hybrid search a build that can load SQLite extensions. */
export const PYTHON = process.env.PYTHON ?? 'python3';

export function npmRival(cache, name) {
  const folder = join(cache, 'rivals');
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, 'node_modules', name)))
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', `${name}@${VERSIONS[name]}`]);
  return createRequire(join(folder, 'index.js'))(name);
}

export const RELEASE = '971f7e3';

/** The folder of the last release, built from this repository's history. */
export function releaseRival(cache) {
  const folder = join(cache, 'rivals', RELEASE);
  if (existsSync(join(folder, '.built'))) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  execFileSync('git', ['archive', '--output', join(folder, 'source.tar'), RELEASE], { cwd: PACKAGE_ROOT });
  execFileSync('tar', ['-xf', 'source.tar'], { cwd: folder });
  execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit'], { cwd: folder });
  execFileSync(process.execPath, ['scripts/build.js'], { cwd: folder, stdio: 'pipe' });
  writeFileSync(join(folder, '.built'), '');
  return folder;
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
