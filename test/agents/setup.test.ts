import { execSync } from 'node:child_process';
import { lstatSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { COMMAND_FILE } from '../../src/base/places.js';
import { applyChanges, planChanges, readManifest } from '../../src/cli/setup/changes.js';
import { codexConfig } from '../../src/cli/setup/codex-config.js';
import { dshPatch } from '../../src/cli/setup/dsh-patch.js';
import { hooksJson, mcpJson } from '../../src/cli/setup/json-files.js';
import { machine } from '../support/command.js';
import { everyFile, filesIn, scratch } from '../support/scratch.js';

const launch = {
  node: '/opt/no de/node',
  command: 'C:\\k "x"\\keepsake.js',
  vault: "/home/梅/it's $vault",
  home: '/h',
  variables: {},
  space: 'main',
  archive: false,
};
const FORMATS = [
  [
    'MCP servers',
    mcpJson,
    parseJsonc,
    '{\n\t// mine\n\t"mcpServers": {\n\t\t"other": { "command": "x" },\n\t},\n\t"theme": "dark"\n}\n',
  ],
  [
    'hooks',
    hooksJson,
    parseJsonc,
    '{\n  // mine\n  "theme": "dark",\n  "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}\n}',
  ],
  [
    'TOML',
    codexConfig,
    parseToml,
    '# mine\ntheme = "dark"\n\n[mcp_servers.other]\ncommand = "x"\nargs = [\n  "a",\n]',
  ],
  [
    'a DSH patch',
    dshPatch,
    (text) => parseYaml(text, { logLevel: 'silent' }),
    '# mine\n- id: ui\n  config:\n    theme: "dark"\n    port: !!js process.env.PORT\n',
  ],
] as const;

describe.each(FORMATS)('%s', (_name, hostFile, parse, clean) => {
  it.each([
    ['as written', clean],
    ['with a BOM and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
  ])('keeps the rest of a file %s, through repeats, later edits and undo', async (_variant, original) => {
    const root = scratch();
    const { write, read } = filesIn(root);
    const [path, manifest] = [join(root, 'link'), join(root, 'manifest')];
    symlinkSync(write('config', original), path);
    const run = (wanted?) =>
      applyChanges(planChanges([hostFile(path)], wanted, readManifest(manifest)), manifest, wanted);
    const parsed = (text: string) => parse(text.replace(/^\ufeff/, ''));
    await run(launch);
    const once = read('config');
    expect(JSON.stringify(parsed(once))).toContain('梅');
    expect(/[^\r]\n/.test(once)).toBe(!original.includes('\r'));
    for (const wanted of [launch, { ...launch, space: 'work', archive: true }, launch]) await run(wanted);
    expect(read('config')).toBe(once);
    await run();
    expect([read('config'), lstatSync(path).isSymbolicLink()]).toEqual([original, true]);

    await run(launch);
    write('config', read('config').replace('dark', 'light'));
    await run(launch);
    await run();
    expect(parsed(read('config'))).toEqual(parsed(original.replace('dark', 'light')));
    expect(read('config')).toContain('mine');
    expect(read('config').includes('!!js')).toBe(original.includes('!!js'));
  });
});

it('refuses TOML that it could not edit safely', () => {
  expect(() => codexConfig('').add('mcp_servers = { other = { command = "x" } }\n', launch)).toThrow(
    /inline/,
  );
});

it.each(['claude-desktop', 'cursor', 'codex', 'dsh'])(
  'sets up %s with absolute paths, and undoes it',
  async (host) => {
    const { ok, env, places } = machine({ PATH: '' });
    expect(await ok('setup', host, '--space', 'work')).toContain(places.vault);
    const written = Object.values(everyFile(env.HOME!)).join();
    for (const part of [process.execPath, COMMAND_FILE, places.vault, places.home, 'work'])
      expect(written).toContain(part);
    await ok('setup', host, '--undo');
    expect(everyFile(env.HOME!)).toEqual({});
  },
);

it('writes Claude Code hooks that run with no environment, and changes nothing when one file is broken', async () => {
  const { ok, run, env, call } = machine({ KEEPSAKE_VAULT: join(scratch(), "Mei's $vault 记忆") });
  const home = filesIn(env.HOME!);
  await call('memory_add', { target: 'user', content: 'Works at Acme.', space: 'work' });
  await call('memory_add', { target: 'user', content: 'Writes poems.' });
  home.write('.claude/settings.json', '{"hooks": ');
  const before = everyFile(env.HOME!);
  expect(await run(['setup', 'claude-code'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/settings.json.*Line 1/),
  });
  expect(everyFile(env.HOME!)).toEqual(before);
  home.write('.claude/settings.json', '{}');
  expect(await ok('setup', 'claude-code', '--dry-run')).toContain('session-start');
  expect(home.read('.claude/settings.json')).toBe('{}');
  await ok('setup', 'claude-code', '--space', 'work');
  expect(await ok('setup', 'claude-code')).toContain('set up already');
  const { command } = JSON.parse(home.read('.claude/settings.json')).hooks.SessionStart[0].hooks[0];
  const context = String(
    execSync(command, { env: { HOME: env.HOME }, input: JSON.stringify({ cwd: env.HOME }) }),
  );
  expect([context.includes('Acme'), context.includes('poems')]).toEqual([true, false]);
  expect(home.read('.claude/skills/remember/SKILL.md')).toContain('$ARGUMENTS');
});
