// Makes a clone runnable: installs the locked dependencies if any is missing or outdated, then builds.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), 'utf8'));

const installed = Object.entries(readJson('package-lock.json').packages).every(([path, locked]) => {
  if (path === '' || locked.optional) return true;
  const manifest = `${path}/package.json`;
  return existsSync(new URL(manifest, root)) && readJson(manifest).version === locked.version;
});

if (!installed) execSync('npm ci --include=dev --ignore-scripts', { cwd: root, stdio: ['ignore', 2, 2] });
await import('./build.js');
