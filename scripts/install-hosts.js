// Installs the real hosts for `npm run test:hosts`, with the newer Node that they need. It does so once.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { stringify } from 'yaml';
import { HOSTS_DIR, TOOLS_BIN } from '../test/hosts/places.js';

const TOOLS = {
  node: '22.23.3',
  pnpm: '11.29.1',
  '@openai/codex': '0.177.3',
  '@anthropic-ai/claude-code': '2.1.358',
  '@modelcontextprotocol/conformance': '0.1.16',
};
const DSH = { '@deepseek-ai/dsh': '0.1.0-rc.8' };

/** With the newest Cordis that its ranges allow, this DSH does not boot. Nor does npm finish resolving it. */
const CORDIS = {
  cordis: '4.0.1',
  'cordis-plugin-hmr': '1.0.16',
  'cordis-plugin-loader': '1.0.2',
  'cordis-plugin-include': '1.0.6',
  'cordis-plugin-timer': '1.1.3',
  'cordis-plugin-group': '1.0.1',
};
const UNBUILT = ['@deepseek-ai/dsh-subprocess-local', '@google/genai', 'koffi', 'node-pty', 'protobufjs'];

function install(name, files, [command, ...args], path = process.env.PATH) {
  const folder = join(HOSTS_DIR, name);
  const [stampFile, stamp] = [join(folder, '.installed'), JSON.stringify(files)];
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  mkdirSync(folder, { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  execFileSync(command, args, { cwd: folder, env: { ...process.env, PATH: path }, stdio: ['ignore', 2, 2] });
  writeFileSync(stampFile, stamp);
}

const manifest = (dependencies, more) => JSON.stringify({ private: true, dependencies, ...more });

install(
  'tools',
  { 'package.json': manifest(TOOLS, { allowScripts: { node: true, '@anthropic-ai/claude-code': true } }) },
  [...['npm', 'install', '--prefix', '.'], ...['--no-audit', '--no-fund', '--loglevel=error']],
);
install(
  'dsh',
  {
    'package.json': manifest(DSH),
    'pnpm-workspace.yaml': stringify({
      overrides: Object.fromEntries(
        Object.entries(CORDIS).map(([name, pin]) => [`@deepseek-ai/${name}`, pin]),
      ),
      allowBuilds: Object.fromEntries(UNBUILT.map((name) => [name, false])),
      storeDir: join(HOSTS_DIR, 'store'),
      updateNotifier: false,
    }),
  },
  ['pnpm', 'install', '--no-frozen-lockfile', '--reporter=append-only', '--loglevel=error'],
  TOOLS_BIN + delimiter + process.env.PATH,
);

// Without either, the test of the Windows hook command is skipped, and says so.
const has = (program) => !spawnSync(program, ['--version']).error;
if (!has('pwsh') && has('micromamba'))
  install('powershell', {}, [
    'micromamba',
    'create',
    '-y',
    '-q',
    '-p',
    './env',
    '-c',
    'conda-forge',
    'powershell',
  ]);
