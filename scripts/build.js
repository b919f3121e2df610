// Compiles the product into dist/. Does nothing when dist/ was built from the same sources.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const stampFile = join(root, 'dist', '.built-from');
const INPUTS = ['src', 'scripts', 'tsconfig.json', 'package.json'];

function hashInto(hash, path) {
  const file = join(root, path);
  if (!statSync(file).isDirectory()) return hash.update(path).update(readFileSync(file));
  for (const name of readdirSync(file).sort()) hashInto(hash, `${path}/${name}`);
  return hash;
}

function runTool(script, ...args) {
  execFileSync(process.execPath, [join(root, 'node_modules', script), ...args], {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
}

const stamp = INPUTS.reduce(hashInto, createHash('sha256')).digest('hex');
if (!existsSync(stampFile) || readFileSync(stampFile, 'utf8') !== stamp) {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  runTool('typescript/bin/tsc');
  writeFileSync(stampFile, stamp);
}
