import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter } from 'node:path';
import { text } from 'node:stream/consumers';
import { machine } from '../support/command.js';
import { repository } from '../support/repository.js';
import { scriptedServer } from '../support/scripted-server.js';
import { DSH_BIN, TOOLS_BIN } from './places.js';

export const RULE = 'Templates use {{braces}} and never ship on Fridays.';
export const SCENE = 'The lighthouse keeper hid the brass telescope under the third stair.';
export const QUESTION = 'Where did the lighthouse keeper hide the brass telescope?';

/** A scratch home with a vault and a project, and the hosts on its PATH. Hosts are told nothing of Keepsake. */
export async function hostMachine() {
  // Whatever a host might send beyond loopback ends at this proxy, which passes nothing on.
  const { url } = await scriptedServer((_request, response) => response.writeHead(502).end());
  const proxies = ['http_proxy', 'https_proxy', 'all_proxy'].map((name) => [name, url]);
  const names = [...proxies, ['no_proxy', '127.0.0.1,localhost']];
  const shared = {
    ...Object.fromEntries(
      names.flatMap(([name, value]) => [
        [name, value],
        [name!.toUpperCase(), value],
      ]),
    ),
    pnpm_config_offline: 'true',
    pnpm_config_update_notifier: 'false',
    PATH: [TOOLS_BIN, DSH_BIN, process.env.PATH].join(delimiter),
  };
  const keepsake = machine(shared);
  const cwd = await repository(keepsake.root, 'shop');
  await keepsake.ok('init');
  await keepsake.call('memory_add', { target: 'key', content: RULE, cwd });
  await keepsake.call('write_scene', { content: SCENE });
  const hostEnv: Record<string, string> = { ...shared, HOME: keepsake.env.HOME!, TZ: 'UTC' };

  /** A host's output. Fails the test unless it exits with 0. */
  async function host(command: string, ...args: string[]) {
    const child = spawn(command, args, {
      env: hostEnv,
      cwd,
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: 120_000,
    });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (status !== 0) throw new Error(`${command} exited with ${status}: ${stdout}${stderr}`);
    return stdout;
  }

  const archived = async () =>
    (await keepsake.call('source_message_search', { limit: 100 })).hits
      .reverse()
      .map(({ role, text }) => [role, text]);
  return { ...keepsake, cwd, hostEnv, host, archived };
}
