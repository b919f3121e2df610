// Compiles the product into dist/ and the web app into web/dist/. Skips whichever was built from the same sources.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

function hashInto(hash, path) {
  const file = join(root, path);
  if (!statSync(file).isDirectory()) return hash.update(path).update(readFileSync(file));
  for (const name of readdirSync(file).sort()) hashInto(hash, `${path}/${name}`);
  return hash;
}

function build(folder, inputs, [script, ...args]) {
  const stampFile = join(root, folder, '.built-from');
  const stamp = inputs.reduce(hashInto, createHash('sha256')).digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  rmSync(join(root, folder), { recursive: true, force: true });
  mkdirSync(join(root, folder), { recursive: true });
  execFileSync(process.execPath, [join(root, 'node_modules', script), ...args], {
    cwd: root,
    stdio: ['ignore', 2, 2],
    // Under any other NODE_ENV, React's development build would be shipped.
    env: { ...process.env, NODE_ENV: 'production' },
  });
  writeFileSync(stampFile, stamp);
}

build('dist', ['src', 'scripts', 'data/topics', 'tsconfig.json', 'package.json'], ['typescript/bin/tsc']);
build(
  'dist/wasm',
  ['dist/.built-from'],
  ['wabt/bin/wat2wasm', 'src/search/dot-products.wat', '--output=dist/wasm/dot-products.wasm'],
);
build('dist/word-ranks', ['dist/.built-from'], ['../scripts/build-word-ranks.js']);
build('dist/topics', ['dist/.built-from', 'data/words.yaml'], ['../scripts/build-topics.js']);
build('dist/classifiers', ['dist/.built-from', 'data/classifiers'], ['../scripts/build-classifiers.js']);
build('dist/bundle', ['dist/.built-from'], ['../scripts/build-server.js']);
build('dist/hook', ['dist/.built-from'], ['../scripts/build-hook.js']);
build(
  'plugins/dsh/lib',
  ['dist/.built-from', 'plugins/launch.ts', 'plugins/dsh/src', 'data/dsh-tab.yaml'],
  ['../scripts/build-plugins.js'],
);

/** The only files of src/ that the web app's bundle holds. */
const BUNDLED = ['src/client/typed-client.ts', 'src/base/errors.ts', 'src/base/json.ts'];
build(
  'web/dist',
  ['web/src', 'web/index.html', 'web/vite.config.js', 'data/web', 'package.json', ...BUNDLED],
  ['vite/bin/vite.js', 'build', 'web', '--logLevel', 'warn'],
);
