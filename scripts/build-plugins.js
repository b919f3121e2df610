// Bundles each plugin into its lib/, so that it still runs when a host has copied it. It needs dist/.
import { readFileSync } from 'node:fs';
import { build } from 'rolldown';
import { parse } from 'yaml';
import { operationNamed } from '../dist/features/registry.js';
import { toolOf } from '../dist/operations/describe.js';

const DSH_TOOLS = [
  'memory',
  'memory_todo',
  'memory_search',
  'memory_suggest',
  'write_scene',
  'read_memory',
  'fact_list',
  'fact_write',
];

/** The plugin gives the session's directory, so the model is not asked for it. */
function dshTool(name) {
  const { description, inputSchema } = toolOf(operationNamed(name));
  const { cwd: _cwd, ...properties } = inputSchema.properties;
  return { name, description, parameters: { ...inputSchema, properties } };
}

const constants = (values) => ({
  define: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)])),
});

await build([
  ...['claude-code', 'codex'].map((host) => ({
    input: 'plugins/launch.ts',
    platform: 'node',
    output: { file: `plugins/${host}/lib/launch.mjs` },
  })),
  {
    input: 'plugins/dsh/src/index.ts',
    platform: 'node',
    transform: constants({ TOOL_SCHEMAS: DSH_TOOLS.map(dshTool) }),
    output: { file: 'plugins/dsh/lib/index.js' },
  },
  {
    input: 'plugins/dsh/src/tab/index.tsx',
    external: ['react', 'react/jsx-runtime'],
    transform: constants({
      TAB_TEXT: parse(readFileSync('data/dsh-tab.yaml', 'utf8')),
      TAB_STYLE: readFileSync('plugins/dsh/src/tab/style.css', 'utf8'),
    }),
    // DSH loads a classic script, and gives it its own React.
    output: {
      file: 'plugins/dsh/lib/client.js',
      format: 'cjs',
      postBanner: 'window.__ModuleLoader__.load({ id: "keepsake-dsh", factory(require) { const exports = {};',
      postFooter: 'return exports; } });',
    },
  },
]);
