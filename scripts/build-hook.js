// Bundles the hook as one CommonJS file, which starts faster than its modules. It needs dist/.
import { build } from 'rolldown';

await build({
  input: 'dist/cli/hook/run.js',
  platform: 'node',
  logLevel: 'silent',
  output: { file: 'dist/hook/run.cjs', format: 'cjs' },
});
