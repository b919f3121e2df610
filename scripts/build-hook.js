// Bundles the hook as one CommonJS file, which starts faster than its modules. It needs dist/.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const light = fileURLToPath(new URL('hook-modules.js', import.meta.url));
const licence = readFileSync('node_modules/@noble/hashes/LICENSE', 'utf8');

await build({
  input: 'dist/cli/hook/run.js',
  platform: 'node',
  logLevel: 'silent',
  plugins: [{ name: 'light', resolveId: (id) => (/^node:(crypto|child_process)$/.test(id) ? light : null) }],
  output: { file: 'dist/hook/run.cjs', format: 'cjs', postFooter: `/* Holds @noble/hashes.\n\n${licence}*/` },
});
