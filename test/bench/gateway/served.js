// The built command, serving a throwaway vault with no local models.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../../../dist/base/places.js';

/** Runs `use({url, apiKey, keepsake, root})` against a gateway to `upstream`, and removes everything afterwards. */
export async function withGateway(upstream, files, use, build = PACKAGE_ROOT) {
  const command = join(build, 'bin/keepsake.js');
  const root = mkdtempSync(join(tmpdir(), 'keepsake-bench-'));
  const env = {
    PATH: process.env.PATH,
    HOME: root,
    KEEPSAKE_VAULT: join(root, 'vault'),
    KEEPSAKE_HOME: join(root, 'home'),
    KEEPSAKE_MODELS: 'off',
    KEEPSAKE_UPSTREAM_URL: upstream,
  };
  const keepsake = (...args) => String(execFileSync(process.execPath, [command, ...args], { env })).trim();
  keepsake('init');
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(env.KEEPSAKE_VAULT, path)), { recursive: true });
    writeFileSync(join(env.KEEPSAKE_VAULT, path), text);
  }
  const owner = spawn(process.execPath, [command, 'serve', '--port', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(owner, 'close');
  try {
    const [line] = await Promise.race([once(owner.stdout, 'data'), exited]);
    const url = /http:\S+/.exec(String(line))?.[0];
    if (!url) throw new Error('keepsake serve did not start.');
    keepsake('call', 'vault_status', '{"wait":true}');
    // Or the first commit would go on beside what is timed.
    keepsake('sync');
    return await use({ url, apiKey: keepsake('token'), keepsake, root });
  } finally {
    owner.kill();
    await exited;
    rmSync(root, { recursive: true, force: true });
  }
}
