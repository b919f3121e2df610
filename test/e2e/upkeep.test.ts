import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { readDaemonAddress } from '../../src/base/daemon-address.js';
import { DEFINITIONS } from '../../src/cli/service/definitions.js';
import { machine } from '../support/command.js';
import { filesIn } from '../support/scratch.js';
import { scriptedServer } from '../support/scripted-server.js';

it('doctor finds each kind of fault and names its fix', async () => {
  const keepsake = machine();
  const faults = async (env = {}) => {
    const { status, stdout } = await keepsake.run(['doctor', '--json'], { env });
    const found = JSON.parse(stdout).findings.filter(({ state }) => state === 'fault');
    expect(status).toBe(found.length > 0 ? 1 : 0);
    return Object.fromEntries(found.map(({ check, message, fix }) => [check, `${message} ${fix}`]));
  };
  expect(await faults({ PATH: '' })).toEqual({
    git: expect.stringContaining('Install git'),
    vault: expect.stringContaining('keepsake init'),
  });
  await keepsake.ok('init');
  await keepsake.ok('setup', 'cursor', '--yes');
  expect(await faults()).toEqual({});

  const refusing = await scriptedServer((_request, response) => response.writeHead(401).end('{}'));
  await keepsake.call('config_set', { key: 'upstreams.home', value: { url: refusing.url } });
  await keepsake.call('config_set', { key: 'embedder', value: { url: refusing.url, model: 'm' } });
  await keepsake.call('sync_remote', { url: join(keepsake.root, 'nowhere.git') });
  keepsake.write('scenes/bad.md', '---\ntitle: a: b\n---\n');
  const user = filesIn(keepsake.env.HOME!);
  user.write(
    '.cursor/mcp.json',
    user.read('.cursor/mcp.json').replace(process.execPath, '/removed/bin/node'),
  );
  expect(await faults()).toEqual({
    vault: expect.stringMatching(/scenes\/bad\.md: Line 2/),
    models: expect.stringContaining('keepsake config embedder'),
    upstreams: expect.stringContaining('upstreams.home'),
    remote: expect.stringContaining('nowhere.git'),
    hosts: expect.stringMatching(/\/removed\/bin\/node, which is gone\. keepsake setup cursor/),
  });
});

/** Stands in for systemd: it starts the unit's command with the unit's variables, and nothing else. */
const SYSTEMCTL = `#!${process.execPath}
const { readFileSync } = require('node:fs');
const [, action, name] = process.argv.slice(2);
if (process.env.NO_BUS) process.exit(console.error('Failed to connect to bus') ?? 1);
if (action !== 'restart') process.exit(0);
const unit = readFileSync(process.env.HOME + '/.config/systemd/user/' + name + '.service', 'utf8');
const words = (key) => [...unit.matchAll(new RegExp('^' + key + '=(.*)', 'gm'))].flatMap(([, line]) => line.match(/"(\\\\.|[^"])*"/g).map((word) => JSON.parse(word)));
const [program, ...args] = words('ExecStart');
const env = { HOME: process.env.HOME, ...Object.fromEntries(words('Environment').map((pair) => pair.split(/=(.*)/))) };
require('node:child_process').spawn(program, args, { env, detached: true, stdio: 'ignore' }).unref();
`;

it('installs a user unit that serves the vault, and takes it out again', async ({ skip }) => {
  if (process.platform !== 'linux') skip('systemd units are for Linux');
  const keepsake = machine();
  chmodSync(filesIn(keepsake.root).write('bin/systemctl', SYSTEMCTL), 0o755);
  const env = { PATH: join(keepsake.root, 'bin') + delimiter + keepsake.env.PATH };
  const units = join(keepsake.env.HOME!, '.config/systemd/user');
  await keepsake.ok('config', 'port', '0');
  expect(await keepsake.run(['service', 'install'], { env: { ...env, NO_BUS: '1' } })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Failed to connect to bus'),
  });
  expect(readdirSync(units)).toEqual([]);
  const network = {
    no_proxy: '127.0.0.1',
    NODE_EXTRA_CA_CERTS: filesIn(keepsake.root).write('office.pem', ''),
  };
  const { stdout } = await keepsake.run(['service', 'install'], {
    env: { ...env, ...network, KEEPSAKE_UPSTREAM_KEY: 'plain-key' },
  });
  expect(readDaemonAddress(keepsake.places)).toMatchObject({
    mode: 'serve',
    url: /http:\S+/.exec(stdout)![0],
  });
  const unit = join(units, readdirSync(units)[0]!);
  expect(readFileSync(unit, 'utf8')).not.toContain('plain-key');
  for (const [name, value] of Object.entries(network))
    expect(readFileSync(unit, 'utf8')).toContain(`Environment="${name}=${value}"`);
  expect((await keepsake.run(['service', 'uninstall'], { env })).status).toBe(0);
  expect([existsSync(unit), readDaemonAddress(keepsake.places)]).toEqual([false, undefined]);
});

it("keeps a path's odd characters text in each system's definition", () => {
  const service = {
    name: 'k',
    command: ['node', 'main.js', '100% $HOME "<记忆> & co"'],
    variables: {},
    folders: { user: 'u', config: 'c', state: 's' },
    account: { name: 'a', uid: 1 },
  };
  expect(DEFINITIONS.linux!(service).files[0]!.content).toContain('"100%% $$HOME \\"<记忆> & co\\""');
  expect(DEFINITIONS.darwin!(service).files[0]!.content).toContain(
    '<string>100% $HOME &#34;&#60;记忆&#62; &#38; co&#34;</string>',
  );
  expect(DEFINITIONS.win32!(service).files[1]!.content).toContain(JSON.stringify(service.command.slice(1)));
});
