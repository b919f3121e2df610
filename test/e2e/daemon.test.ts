import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { addressFile, readDaemonAddress } from '../../src/base/daemon-address.js';
import { runningDaemon } from '../../src/client/find-daemon.js';
import { machine, useTool } from '../support/command.js';
import { everyFile } from '../support/scratch.js';

it('lets three MCP processes write to one vault at once, through one owner', async () => {
  const keepsake = machine();
  await keepsake.ok('init');
  const clients = await Promise.all([keepsake.mcp(), keepsake.mcp(), keepsake.mcp()]);
  const writes = clients.flatMap((client, c) =>
    Array.from({ length: 15 }, (_, n) =>
      useTool(client, 'write_scene', { title: 'Same title', content: `Note ${c}-${n}` }),
    ),
  );
  const written = await Promise.all(writes);
  expect(new Set(written.map(({ path }) => keepsake.read(path).split('---\n')[2])).size).toBe(45);
  expect(await keepsake.call('vault_status', { wait: true })).toMatchObject({ records: 45, problems: [] });
});

it('recovers by itself after kill -9, and sees what was edited meanwhile', async () => {
  const keepsake = machine();
  const { id } = JSON.parse(await keepsake.ok('remember', 'The spare key is with the baker.', '--json'));
  const { pid } = readDaemonAddress(keepsake.places)!;
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => runningDaemon(keepsake.places)).toBeUndefined();
  keepsake.write('scenes/offline.md', 'The baker moved to Porto.');
  const { hits } = JSON.parse(await keepsake.ok('search', 'baker', '--json'));
  expect(hits.map((hit) => hit.path)).toContain('scenes/offline.md');
  expect(hits.map((hit) => hit.id)).toContain(id);
});

it('serve takes over from an on-demand owner, refuses a second serve, and stops on request', async () => {
  const keepsake = machine();
  await keepsake.ok('status');
  const { url, exited } = await keepsake.serve();
  expect(readDaemonAddress(keepsake.places)).toMatchObject({ url, mode: 'serve' });
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
  expect(await keepsake.run(['serve', '--port', '0'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(url),
  });
  await keepsake.ok('stop');
  expect((await exited)[0]).toBe(0);
  expect(await keepsake.ok('stop')).toContain('not running');
});

it("replaces an on-demand daemon of an older version, such as 971f7e3's", async () => {
  const keepsake = machine();
  await keepsake.ok('status');
  const old = readDaemonAddress(keepsake.places)!;
  writeFileSync(addressFile(keepsake.places), JSON.stringify({ ...old, version: '0.1.0' }));
  expect(JSON.parse(await keepsake.ok('status', '--json')).owner.pid).not.toBe(old.pid);
});

it('warns a client whose variables differ, hides keys, and refuses another home', async () => {
  const keepsake = machine({ KEEPSAKE_UPSTREAM_KEY: 'plain-upstream-key' });
  const status = await keepsake.ok('status');
  expect(status).toContain('KEEPSAKE_MODELS=off');
  expect(status + JSON.stringify(everyFile(keepsake.root))).not.toContain('plain-upstream-key');
  const differing = await keepsake.run(['status'], { env: { KEEPSAKE_UPSTREAM_KEY: 'other' } });
  expect(differing).toMatchObject({ status: 0, stderr: expect.stringContaining('KEEPSAKE_UPSTREAM_KEY') });
  const foreign = await keepsake.run(['status'], { env: { KEEPSAKE_HOME: join(keepsake.root, 'other') } });
  expect(foreign).toMatchObject({ status: 1, stderr: expect.stringContaining('another home') });
});

it('lets an on-demand owner leave when it is idle', async () => {
  const keepsake = machine();
  await keepsake.ok('config', 'idle_minutes', '0.01');
  await expect.poll(() => runningDaemon(keepsake.places)).toBeUndefined();
  expect(existsSync(addressFile(keepsake.places))).toBe(false);
});

it('does not put an empty vault in the place of one that has vanished', async () => {
  const keepsake = machine();
  await keepsake.ok('remember', 'Something.');
  await keepsake.ok('stop');
  rmSync(keepsake.places.vault, { recursive: true });
  expect(await keepsake.run(['search', 'something'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is gone'),
  });
  expect(existsSync(keepsake.places.vault)).toBe(false);
});

it('refuses a vault of a newer format, untouched', async () => {
  const keepsake = machine();
  keepsake.write('keepsake.yaml', 'format: 2\n');
  expect(await keepsake.run(['remember', 'x'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('format 2'),
  });
  expect(everyFile(keepsake.places.vault)).toEqual({ 'keepsake.yaml': 'format: 2\n' });
});

it('keeps its device id when the home is lost, and its tokens too if it is running', async () => {
  const keepsake = machine();
  const { url } = await keepsake.serve();
  const headers = { authorization: `Bearer ${(await keepsake.ok('token')).trim()}` };
  const device = async () => (await keepsake.call('events_status')).device;
  const before = await device();
  rmSync(keepsake.places.home, { recursive: true, maxRetries: 5 });
  expect(await device()).toBe(before);
  await expect.poll(() => existsSync(join(keepsake.places.state, 'tokens.json'))).toBe(true);
  expect((await fetch(`${url}/api/ops/vault_status`, { method: 'POST', headers })).status).toBe(200);
  await keepsake.ok('stop');
  rmSync(keepsake.places.home, { recursive: true });
  expect(await device()).toBe(before);
});

it('follows a vault that is moved under a running owner, with its tokens', async () => {
  const keepsake = machine();
  const { exited } = await keepsake.serve();
  const headers = { authorization: `Bearer ${(await keepsake.ok('token')).trim()}` };
  const moved = join(keepsake.root, 'moved');
  renameSync(keepsake.places.vault, moved);
  expect((await keepsake.run(['status', '--vault', moved])).stderr).toContain('was moved');
  const { url } = await keepsake.serve('--vault', moved);
  await exited;
  expect((await fetch(`${url}/api/ops/vault_status`, { method: 'POST', headers })).status).toBe(200);
  renameSync(moved, keepsake.places.vault);
  expect(await keepsake.ok('stop')).toContain('Stopped');
  expect(existsSync(moved)).toBe(false);
});
