// npm run test:install [-- --git]
// Installs the tarball, or with --git this repository by its URL, outside the checkout, and runs the main job there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const root = realpathSync(mkdtempSync(join(tmpdir(), 'keepsake-install-')));
const installed = join(root, 'node_modules', 'keepsake-vault');
const run = (program, args, options) =>
  String(execFileSync(program, args, { cwd: root, stdio: ['ignore', 'pipe', 'inherit'], ...options }));
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) =>
      /^(PATH|NODE_EXTRA_CA_CERTS|HF_\w+|\w+_PROXY)$/i.test(name),
    ),
  ),
  HOME: root,
  GIT_CONFIG_NOSYSTEM: '1',
  KEEPSAKE_VAULT: join(root, 'vault'),
  KEEPSAKE_HOME: join(root, 'home'),
  KEEPSAKE_MODEL_DIR: process.env.KEEPSAKE_TEST_MODEL_DIR ?? join(checkout, 'node_modules/.cache/models'),
};
const keepsake = (...args) => run(join(root, 'node_modules', '.bin', 'keepsake'), args, { env });

try {
  const source = process.argv.includes('--git')
    ? `git+${pathToFileURL(checkout)}`
    : join(root, run('npm', ['pack', '--silent', '--pack-destination', root], { cwd: checkout }).trim());
  writeFileSync(join(root, 'package.json'), '{"private": true, "type": "module"}');
  // With no compiler, a package that needs one fails here. So does one that wants a newer Node, as fastify's
  // light-my-request would, were it not pinned among our own dependencies.
  run('npm', ['install', '--prefer-offline', '--engine-strict', '--loglevel=error', source], {
    env: { ...process.env, CC: 'false', CXX: 'false' },
  });

  keepsake('remember', '我对花生过敏，包里常备肾上腺素笔。');
  const { models, owner } = JSON.parse(keepsake('status', '--wait', '--json'));
  assert.ok(models.embedder && models.reranker, 'both local models load');
  assert.match(keepsake('search', 'peanut allergy'), /花生/);
  assert.match(keepsake('recall', '我对什么过敏？'), /花生/);
  assert.match(keepsake('recall', 'what is 17 times 3'), /Nothing would be recalled/);

  const [, script] = /src="([^"]+\.js)"/.exec(await (await fetch(owner.url)).text());
  assert.equal((await fetch(owner.url + script)).status, 200);
  for (const file of [
    'dsh/cordis.patch.yml',
    'claude-code/.claude-plugin/plugin.json',
    'codex/skills/remember/SKILL.md',
  ])
    assert.ok(existsSync(join(installed, 'plugins', file)), file);
  const program = `import { connect } from 'keepsake-vault';
    const plugin = await import(import.meta.resolve('./node_modules/keepsake-vault/plugins/dsh/lib/index.js'));
    console.log(typeof plugin.apply, (await connect().call('vault_status', {})).records);`;
  assert.equal(run(process.execPath, ['--input-type=module', '-e', program], { env }).trim(), 'function 2');
  keepsake('setup', 'codex', '--yes');
  keepsake('doctor');

  // As npm leaves it on a system for which the model runtime is not made, such as Termux.
  keepsake('stop');
  assert.ok(
    JSON.parse(readFileSync(join(installed, 'package.json'))).optionalDependencies['onnxruntime-node'],
  );
  rmSync(join(root, 'node_modules', 'onnxruntime-node'), { recursive: true });
  env.KEEPSAKE_MODEL_DIR = join(root, 'no-models');
  assert.match(keepsake('status', '--wait'), /need onnxruntime-node/);
  assert.match(keepsake('search', '花生'), /过敏/);
  assert.ok(!existsSync(env.KEEPSAKE_MODEL_DIR), 'nothing is downloaded in vain');
  console.log(`The installed package works on Node ${process.versions.node}.`);
} finally {
  if (existsSync(installed)) keepsake('stop');
  rmSync(root, { recursive: true, force: true });
}
