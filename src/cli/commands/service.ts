import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Argument, type Command } from 'commander';
import { logFile } from '../../base/daemon-address.js';
import { KeepsakeError } from '../../base/errors.js';
import { PRIVATE_MODE, writeAtomically } from '../../base/files.js';
import { COMMAND_FILE, type Places } from '../../base/places.js';
import { runningDaemon, stopDaemon } from '../../client/find-daemon.js';
import { placesOf } from '../context.js';
import { say } from '../output.js';
import { DEFINITIONS, type Definition } from '../service/definitions.js';

const PROXIES = ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()]);
const CERTIFICATES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'GIT_SSL_CAINFO'];
/** PATH is for git. Keys are left out: a service reads them from the machine's settings. */
const PASSED_ON = ['PATH', 'KEEPSAKE_MODELS', 'HF_ENDPOINT', ...PROXIES, ...CERTIFICATES];
const START_MS = 60_000;

function definitionFor(places: Places): Definition {
  const define = DEFINITIONS[process.platform];
  if (!define)
    throw new KeepsakeError(
      'unavailable',
      `There is no service for ${process.platform}. Start "keepsake serve" from its own start-up script.`,
    );
  const { env } = process;
  const { username, uid } = userInfo();
  return define({
    name: `keepsake-${basename(places.state)}`,
    command: [process.execPath, COMMAND_FILE, 'serve', '--vault', places.vault],
    variables: {
      ...Object.fromEntries(PASSED_ON.flatMap((name) => (env[name] ? [[name, env[name]]] : []))),
      ...(env.KEEPSAKE_MODEL_DIR && { KEEPSAKE_MODEL_DIR: places.models }),
      KEEPSAKE_HOME: places.home,
    },
    folders: {
      user: homedir(),
      config: env.XDG_CONFIG_HOME || join(homedir(), '.config'),
      state: places.state,
    },
    account: { name: username, uid },
  });
}

/** Why the command failed, if it did. */
function attempt([program = '', ...args]: string[]): string | undefined {
  const { error, status, stderr } = spawnSync(program, args, { encoding: 'utf8', windowsHide: true });
  return status === 0
    ? undefined
    : `"${[program, ...args].join(' ')}" failed: ${error?.message ?? stderr.trim()}`;
}

async function uninstall(places: Places, { files, uninstall: commands }: Definition): Promise<boolean> {
  const installed = files.some(({ path }) => existsSync(path));
  const daemon = installed ? await runningDaemon(places) : undefined;
  // Asked first, so that it commits and pushes before the system would end it.
  if (daemon) await stopDaemon(places, daemon);
  for (const command of installed ? commands : []) attempt(command);
  for (const { path } of files) rmSync(path, { force: true });
  return installed;
}

async function install(places: Places, definition: Definition): Promise<void> {
  if (!existsSync(join(places.vault, 'keepsake.yaml')))
    throw new KeepsakeError('not_found', `There is no vault at ${places.vault}. Run "keepsake init" first.`);
  await uninstall(places, definition);
  const daemon = await runningDaemon(places);
  if (daemon) await stopDaemon(places, daemon);
  for (const { path, content } of definition.files)
    await writeAtomically(path, content, { mode: PRIVATE_MODE });
  for (const command of definition.install) {
    const failure = attempt(command);
    if (!failure) continue;
    await uninstall(places, definition);
    throw new KeepsakeError(
      'unavailable',
      `${failure} No service is installed; "keepsake serve" works without one.`,
    );
  }
  for (const deadline = performance.now() + START_MS; performance.now() < deadline; await delay(200)) {
    const started = await runningDaemon(places);
    if (started?.mode === 'serve')
      return say(`Keepsake now starts by itself, at ${started.url}\n${definition.advice ?? ''}`.trim());
  }
  throw new KeepsakeError(
    'unavailable',
    `The service is installed but does not answer. Run "keepsake serve" to see why, or read ${logFile(places)}.`,
  );
}

export function addServiceCommand(program: Command): void {
  program
    .command('service')
    .description(
      'keep the vault served, with systemd, launchd or Task Scheduler; install again to restart it',
    )
    .addArgument(new Argument('<action>').choices(['install', 'uninstall']))
    .action(async (action: string, _flags: object, command: Command) => {
      const places = placesOf(command);
      if (action === 'install') await install(places, definitionFor(places));
      else
        say(
          (await uninstall(places, definitionFor(places)))
            ? 'The service is removed. Your vault is as it was.'
            : 'No service is installed.',
        );
    });
}
