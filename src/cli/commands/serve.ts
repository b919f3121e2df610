import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import { KeepsakeError, messageOf } from '../../base/errors.js';
import type { Places } from '../../base/places.js';
import { isOlder, runningDaemon, stopDaemon, wasMoved } from '../../client/find-daemon.js';
import type { Daemon, DaemonOptions } from '../../server/daemon.js';
import { placesOf, wholeNumber } from '../context.js';
import { say } from '../output.js';
import { showActivities } from '../progress.js';
import { openBrowser } from './open.js';

interface ServeFlags {
  port?: number;
  host?: string;
  open?: boolean;
  onDemand?: boolean;
}

const RETRY_MS = 50;
const TAKEOVER_MS = 90_000;

/** A vault that this machine has used before is not silently replaced by an empty one: its disk may be unplugged. */
async function ensureVault(places: Places): Promise<void> {
  const { createVault, ensureRepository, isVault } = await import('#server');
  if (!isVault(places.vault) && existsSync(places.state))
    throw new KeepsakeError(
      'not_found',
      `The vault at ${places.vault} is gone, or has lost its keepsake.yaml. Bring it back, or run "keepsake init".`,
    );
  if (!isVault(places.vault)) await createVault(places.vault);
  const { SharedSettings } = await import('#server');
  new SharedSettings(places.vault).requireKnownFormat();
  // Whatever is wrong with git shows in the status, and keeps nothing else from working.
  await ensureRepository(places, process.env).catch(() => undefined);
}

/** Takes the vault over from an on-demand daemon or an older version. */
async function takeOver(options: DaemonOptions): Promise<Daemon> {
  const { startDaemon } = await import('#server');
  for (const deadline = performance.now() + TAKEOVER_MS; performance.now() < deadline; ) {
    const daemon = await startDaemon(options);
    if (daemon) return daemon;
    const other = await runningDaemon(options.places);
    if (other?.mode === 'serve' && !isOlder(other) && !wasMoved(options.places, other))
      throw new KeepsakeError(
        'conflict',
        `This vault is served already at ${other.url} (process ${other.pid}). Run "keepsake stop" first.`,
      );
    await (other ? stopDaemon(options.places, other, true) : delay(RETRY_MS));
  }
  throw new KeepsakeError('unavailable', 'Another process holds the vault and does not answer.');
}

/** The daemon outlives a fault in background work, and stops cleanly on a signal. */
async function runUntilStopped(daemon: Daemon): Promise<never> {
  process.on('unhandledRejection', (error) => daemon.services.log.warn('Background work failed', error));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void daemon.stop());
  await daemon.stopped;
  process.exit();
}

async function serveOnDemand(places: Places): Promise<void> {
  const tell = (report: object): Promise<unknown> =>
    new Promise((resolve) => (process.connected ? process.send?.(report, resolve) : resolve(undefined)));
  try {
    await ensureVault(places);
    const { startDaemon } = await import('#server');
    const daemon = await startDaemon({ places, env: process.env, mode: 'on-demand' });
    await tell({ started: daemon !== undefined });
    if (daemon) await runUntilStopped(daemon);
  } catch (error) {
    await tell({ error: messageOf(error) });
    process.exit(1);
  }
}

async function serve(places: Places, { port, host, open }: ServeFlags): Promise<void> {
  await ensureVault(places);
  const daemon = await takeOver({
    places,
    env: process.env,
    mode: 'serve',
    port,
    host,
    onTrouble: console.error,
  });
  const { activities, models, signIn } = daemon.services;
  const running = runUntilStopped(daemon);
  void showActivities(async () => activities.list(), new AbortController().signal);
  await daemon.ready;
  say(
    `Keepsake is serving ${places.vault} at ${daemon.url}\nOpen it with this one-time link: ${daemon.url}${signIn.newLink()}`,
  );
  if (open && process.stdout.isTTY) await openBrowser(daemon.url + signIn.newLink());
  await models.settled();
  for (const { absence } of [models.embedder, models.reranker]) if (absence) console.error(absence);
  await running;
}

export function addServeCommands(program: Command): void {
  program
    .command('serve')
    .description('serve the vault in the foreground, creating it if there is none')
    .option('--port <n>', 'default: 7717; 0 takes a free one', wholeNumber)
    .option('--host <address>', 'default: 127.0.0.1; any other needs "keepsake password"')
    .option('--open', 'on a desktop terminal, also open the web app')
    .addOption(new Option('--on-demand').hideHelp())
    .action((flags: ServeFlags, command: Command) =>
      flags.onDemand ? serveOnDemand(placesOf(command)) : serve(placesOf(command), flags),
    );

  program
    .command('stop')
    .description('stop the process that serves the vault')
    .action(async (_flags: object, command: Command) => {
      const places = placesOf(command);
      const daemon = await runningDaemon(places);
      if (daemon) await stopDaemon(places, daemon);
      const lost = !existsSync(places.vault) && existsSync(places.state);
      const absent = `Keepsake is not running at ${places.vault}, which is gone. If you moved the vault, give its new path with --vault.`;
      say(daemon ? 'Stopped.' : lost ? absent : 'Keepsake is not running.');
    });
}
