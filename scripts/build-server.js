// Joins the daemon's several hundred modules, which Node takes a millisecond each to load. It needs dist/.
import { copyFileSync, readdirSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { build } from 'rolldown';

/** The command has loaded these already, and an error must be of the class that it knows. */
const SHARED = resolve('dist/base');

/** These come in many small files, and would add a tenth of a second to every start. */
const JOINED = ['zod', 'yaml', '@orama/orama', '@orama/stemmers', 'diff', 'chokidar'];
const isJoined = (id) => JOINED.some((name) => `${id}/`.startsWith(`${name}/`));

await build({
  input: 'dist/server/index.js',
  platform: 'node',
  logLevel: 'silent',
  external: (id, _importer, resolved) =>
    resolved ? id.startsWith(SHARED) : !id.startsWith('.') && !isAbsolute(id) && !isJoined(id),
  makeAbsoluteExternalsRelative: false,
  output: {
    dir: 'dist/bundle',
    keepNames: true,
    comments: false,
    paths: (id) => (id.startsWith(SHARED) ? `../base/${id.slice(SHARED.length + 1)}` : id),
  },
});

for (const name of JOINED) {
  const licence = readdirSync(`node_modules/${name}`).find((file) => file.startsWith('LICENSE'));
  copyFileSync(`node_modules/${name}/${licence}`, `dist/bundle/LICENSE ${name.replace('/', ' ')}.txt`);
}
