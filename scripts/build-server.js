// Joins the daemon's several hundred modules, which Node takes a millisecond each to load. It needs dist/.
import { isAbsolute, resolve } from 'node:path';
import { build } from 'rolldown';

/** The command has loaded these already, and an error must be of the class that it knows. */
const SHARED = resolve('dist/base');

await build({
  input: 'dist/server/index.js',
  platform: 'node',
  logLevel: 'silent',
  external: (id, _importer, resolved) =>
    resolved ? id.startsWith(SHARED) : !id.startsWith('.') && !isAbsolute(id),
  makeAbsoluteExternalsRelative: false,
  output: {
    dir: 'dist/bundle',
    keepNames: true,
    comments: false,
    paths: (id) => (id.startsWith(SHARED) ? `../base/${id.slice(SHARED.length + 1)}` : id),
  },
});
