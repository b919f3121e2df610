import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import { KeepsakeError, messageOf } from '../../base/errors.js';
import type { Places } from '../../base/places.js';
import { isOlder, runningOwner, stopOwner, wasMoved } from '../../client/find-owner.js';
import type { Owner, OwnerOptions } from '../../server/owner.js';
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
  const { createVault, isVault } = await import('../../vault/create-vault.js');
  const { ensureRepository } = await import('../../sync/clone.js');
  if (!isVault(places.vault) && existsSync(places.state))
    throw new KeepsakeError(
      'not_found',
      `The vault at ${places.vault} is gone, or has lost its keepsake.yaml. Bring it back, or run "keepsake init".`,
    );
  if (!isVault(places.vault)) await createVault(places.vault);
  const { SharedSettings } = await import('../../vault/settings/shared.js');
  new SharedSettings(places.vault).requireKnownFormat();
  // Whatever is wrong with git shows in the status, and keeps nothing else from working.
  await ensureRepository(places, process.env).catch(() => undefined);
}

/** Takes the vault over from an on-demand owner or an older version. */
async function takeOver(options: OwnerOptions): Promise<Owner> {
  const { startOwner } = await import('../../server/owner.js');
  for (const deadline = performance.now() + TAKEOVER_MS; performance.now() < deadline; ) {
    const owner = await startOwner(options);
    if (owner) return owner;
    const other = await runningOwner(options.places);
    if (other?.mode === 'serve' && !isOlder(other) && !wasMoved(options.places, other))
      throw new KeepsakeError(
        'conflict',
        `This vault is served already at ${other.url} (process ${other.pid}). Run "keepsake stop" first.`,
      );
    await (other ? stopOwner(options.places, other, true) : delay(RETRY_MS));
  }
  throw new KeepsakeError('unavailable', 'Another process holds the vault and does not answer.');
}

/** The owner outlives a fault in background work, and stops cleanly on a signal. */
async function runUntilStopped(owner: Owner): Promise<never> {
  process.on('unhandledRejection', (error) => owner.services.log.warn('Background work failed', error));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void owner.stop());
  await owner.stopped;
  process.exit();
}

async function serveOnDemand(places: Places): Promise<void> {
  const tell = (report: object): Promise<unknown> =>
    new Promise((resolve) => (process.connected ? process.send?.(report, resolve) : resolve(undefined)));
  try {
    await ensureVault(places);
    const { startOwner } = await import('../../server/owner.js');
    const owner = await startOwner({ places, env: process.env, mode: 'on-demand' });
    await tell({ started: owner !== undefined });
    if (owner) await runUntilStopped(owner);
  } catch (error) {
    await tell({ error: messageOf(error) });
    process.exit(1);
  }
}

async function serve(places: Places, { port, host, open }: ServeFlags): Promise<void> {
  await ensureVault(places);
  const owner = await takeOver({ places, env: process.env, mode: 'serve', port, host });
  const { activities, models, signIn } = owner.services;
  const running = runUntilStopped(owner);
  void showActivities(async () => activities.list(), new AbortController().signal);
  await owner.ready;
  say(
    `Keepsake is serving ${places.vault} at ${owner.url}\nOpen it with this one-time link: ${owner.url}${signIn.newLink()}`,
  );
  if (open && process.stdout.isTTY) await openBrowser(owner.url + signIn.newLink());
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
      const owner = await runningOwner(places);
      if (owner) await stopOwner(places, owner);
      say(owner ? 'Stopped.' : 'Keepsake is not running.');
    });
}
