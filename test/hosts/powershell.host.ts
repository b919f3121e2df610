import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { COMMAND_FILE } from '../../src/base/places.js';
import { hookCommand } from '../../src/cli/setup/launch.js';
import { machine } from '../support/command.js';
import { POWERSHELL_BIN } from './places.js';

it('starts the hook that setup writes on Windows, under PowerShell and under Bash', async ({ skip }) => {
  const { root, env, ok } = machine();
  const shellEnv = { ...env, PATH: POWERSHELL_BIN + delimiter + env.PATH, POWERSHELL_TELEMETRY_OPTOUT: '1' };
  if (spawnSync('pwsh', ['-v'], { env: shellEnv }).error && !process.env.KEEPSAKE_TEST_NO_SKIP)
    skip('PowerShell is not installed');
  await ok('remember', '--track', 'user', '--space', 'my work', '喜欢绿茶');
  for (const name of ['Program Files (x86)', "梅's $tuff", 'a $b']) {
    const folder = join(root, name);
    mkdirSync(folder);
    const [node, command] = [join(folder, 'node'), join(folder, 'keepsake.js')];
    symlinkSync(process.execPath, node);
    symlinkSync(COMMAND_FILE, command);
    const places = { vault: env.KEEPSAKE_VAULT!, home: env.KEEPSAKE_HOME! };
    const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    const line = hookCommand('session-start', {
      node,
      command,
      ...places,
      variables: {},
      space: 'my work',
      archive: false,
    });
    platform.mockRestore();
    for (const [shell, ...flags] of [
      ['pwsh', '-NoProfile', '-Command'],
      ['bash', '-c'],
    ])
      expect(String(execFileSync(shell!, [...flags, line], { env: shellEnv, input: '{}' }))).toContain(
        '喜欢绿茶',
      );
  }
});
