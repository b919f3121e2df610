import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { MINUTE_MS } from '../base/clock.js';
import {
  addressFile,
  type DaemonAddress,
  daemonVariables,
  deviceId,
  readDaemonAddress,
} from '../base/daemon-address.js';
import { KeepsakeError, systemCode } from '../base/errors.js';
import { createExclusively, writeAtomically } from '../base/files.js';
import { installationFile } from '../base/installation.js';
import { isObject } from '../base/json.js';
import { type Lock, tryLock } from '../base/lock.js';
import { within } from '../base/pacing.js';
import { PACKAGE_ROOT, type Places, VERSION } from '../base/places.js';
import type { Services } from '../operations/operation.js';
import { SharedSettings } from '../vault/settings/shared.js';
import { isLoopback } from './access.js';
import { createApp } from './app.js';
import { type Composition, compose } from './compose.js';
import { resumePlaces } from './last-places.js';

export interface DaemonOptions extends Composition {
  mode: DaemonAddress['mode'];
  /** Default: from the machine's settings for `serve`, and a free port on loopback otherwise. */
  port?: number | undefined;
  host?: string | undefined;
  /** Told of what the person must put right. */
  onTrouble?(message: string): void;
}

export interface Daemon {
  url: string;
  services: Services;
  /** Resolves once the vault has been read. */
  ready: Promise<void>;
  /** Resolves once it has stopped, for whatever reason. */
  stopped: Promise<void>;
  stop(): Promise<void>;
}

const CHECK_INTERVAL_MS = 1000;
/** How long requests under way may take to finish when the daemon stops. */
const GRACE_MS = 10_000;

function lockVault(places: Places): Promise<Lock | undefined> {
  mkdirSync(places.runtime, { recursive: true });
  // So that the folder stays out of git, whatever the vault's own .gitignore says.
  createExclusively(join(places.runtime, '.gitignore'), '*\n');
  return tryLock(places.runtime);
}

async function listen(app: FastifyInstance, host: string, port: number): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (error) {
    if (systemCode(error) !== 'EADDRINUSE') throw error;
    throw new KeepsakeError(
      'conflict',
      `Port ${port} is in use by another program. Choose another with --port.`,
    );
  }
  const bound = app.server.address();
  const reachable = host === '0.0.0.0' ? '127.0.0.1' : host === '::' ? '::1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${typeof bound === 'object' ? bound?.port : port}`;
}

/** Returns how long no request has been under way. An open stream counts as one. */
function watchIdleness(app: FastifyInstance, { activities }: Services): () => number {
  let [open, lastBusy] = [0, performance.now()];
  app.server.on('request', (_request, response) => {
    open++;
    response.on('close', () => {
      open--;
      lastBusy = performance.now();
    });
  });
  return () => {
    if (open > 0 || activities.list().length > 0) lastBusy = performance.now();
    return performance.now() - lastBusy;
  };
}

/** Becomes the vault's one daemon, or returns `undefined` if there is another. */
export async function startDaemon(options: DaemonOptions): Promise<Daemon | undefined> {
  const { places, env, mode } = options;
  new SharedSettings(places.vault).requireKnownFormat();
  let lock = await lockVault(places);
  if (!lock) return undefined;
  rmSync(addressFile(places), { force: true });
  await resumePlaces(places);
  const running = compose(options);
  const { services, ready } = running;
  const fixed = mode === 'serve' ? services.local.current : { host: '127.0.0.1', port: 0 };
  const host = options.host ?? fixed.host;
  const app = createApp(running, host);
  const idleMs = watchIdleness(app, services);

  let requestStop = (): void => undefined;
  const stopped = new Promise<void>((resolve) => {
    requestStop = resolve;
  }).then(async () => {
    clearInterval(checks);
    await within(GRACE_MS, app.close());
    app.server.closeAllConnections();
    await running.close();
    if (lock && readDaemonAddress(places)?.pid === process.pid) rmSync(addressFile(places), { force: true });
    lock?.release();
  });
  const stop = (): Promise<void> => {
    requestStop();
    return stopped;
  };
  app.post('/api/stop', { config: { early: true } }, ({ body }) => {
    // A first commit can take minutes, and the next daemon makes it anyway.
    if (isObject(body) && body.handover === true) void services.sync.close();
    setImmediate(requestStop);
    return { stopping: true };
  });

  let address: DaemonAddress | undefined;
  const publish = (): Promise<void> => writeAtomically(addressFile(places), JSON.stringify(address));

  function report(trouble: string): void {
    services.log.warn(trouble);
    options.onTrouble?.(trouble);
  }

  let wasAbsent = false;
  async function check(): Promise<void> {
    services.local.reload();
    const { absence } = services.vault;
    if (absence && !wasAbsent) report(absence);
    wasAbsent = absence !== undefined;
    const displaced = address !== undefined && readDaemonAddress(places)?.url !== address.url;
    if (address && !displaced && !existsSync(installationFile(places.home))) {
      report(`${places.home} was deleted. The device id and the tokens are kept; the settings are lost.`);
      deviceId(places, services.vault.device);
      await services.tokens.save();
      await writeAtomically(installationFile(places.home), PACKAGE_ROOT);
    }
    if (mode === 'on-demand') {
      if (displaced || idleMs() > services.local.current.idle_minutes * MINUTE_MS) requestStop();
    } else if (displaced && existsSync(join(places.vault, 'keepsake.yaml'))) {
      // `.keepsake/` was deleted, and the lock with it.
      lock?.release();
      lock = await lockVault(places);
      if (lock) await publish();
      else requestStop();
    }
  }
  const checks = setInterval(
    () => check().catch((error) => services.log.warn('A routine check failed', error)),
    CHECK_INTERVAL_MS,
  );

  try {
    services.signIn.exposed = !isLoopback(host);
    if (services.signIn.exposed && !services.signIn.hasPassword)
      throw new KeepsakeError(
        'forbidden',
        `Serving on ${host} lets other machines in, so it needs a password. Set one with "keepsake password".`,
      );
    const url = await listen(app, host, options.port ?? fixed.port);
    const published = {
      pid: process.pid,
      url,
      version: VERSION,
      home: places.home,
      vault: places.vault,
      mode,
      variables: daemonVariables(env),
    };
    await writeAtomically(installationFile(places.home), PACKAGE_ROOT);
    await writeAtomically(addressFile(places), JSON.stringify(published));
    address = published;
    ready.catch(requestStop);
    return { url, services, ready, stopped, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
