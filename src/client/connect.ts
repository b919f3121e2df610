import { setTimeout as delay } from 'node:timers/promises';
import { type DaemonAddress, daemonVariables, localKey } from '../base/daemon-address.js';
import { KeepsakeError, messageOf, systemCode } from '../base/errors.js';
import { type Environment, type Places, resolvePlaces } from '../base/places.js';
import { ensureDaemon, isOlder, runningDaemon } from './find-daemon.js';
import { open, send } from './loopback.js';
import { type Client, clientOver, type Transport } from './typed-client.js';

export interface ConnectOptions {
  /** Default: `KEEPSAKE_VAULT`, or `~/Keepsake`. */
  vault?: string | undefined;
  env?: Environment;
  /** The Node that runs a daemon started from here. Default: this process's. */
  node?: string | undefined;
  /** Act as an agent in this space, rather than as the owner. */
  agentSpace?: string | undefined;
  /** Told when the running daemon differs from what this environment would start. */
  onWarning?: (message: string) => void;
}

export interface LocalClient extends Client {
  places: Places;
  /** Finds or starts the daemon. */
  owner(): Promise<DaemonAddress>;
  /**
   * Calls `listener` with each event of `/api/changes` until `signal` aborts, and with `connected` whenever it
   * may have missed some. It never starts a daemon.
   */
  follow(listener: (event: string) => void, signal: AbortSignal): Promise<void>;
}

const RETRY_MS = 100;
const MAX_TRIES = 600;
const FOLLOW_RETRY_MS = 1000;

function warnings(address: DaemonAddress, env: Environment): string[] {
  const own = daemonVariables(env);
  const differing = Object.keys({ ...own, ...address.variables }).filter(
    (name) => own[name] !== address.variables[name],
  );
  return [
    differing.length > 0 &&
      `Keepsake was started with another ${differing.join(', ')}. To apply yours, run "keepsake stop" first.`,
    isOlder(address) &&
      `Keepsake ${address.version} is still serving this vault. Run "keepsake serve" to take over.`,
  ].flatMap((warning) => warning || []);
}

/** A client of this machine's vault. Each call finds the daemon, or starts one. */
export function connect({
  vault,
  env = process.env,
  node,
  agentSpace,
  onWarning,
}: ConnectOptions = {}): LocalClient {
  const places = resolvePlaces(env, vault);
  let finding: Promise<DaemonAddress> | undefined;
  let warnedOf: number | undefined;

  const headers = (): Record<string, string> => ({
    authorization: `Bearer ${localKey(places)}`,
    ...(agentSpace !== undefined && { 'x-keepsake-agent-space': encodeURIComponent(agentSpace) }),
  });

  async function daemon(): Promise<DaemonAddress> {
    finding ??= ensureDaemon(places, env, node).finally(() => {
      finding = undefined;
    });
    const address = await finding;
    if (warnedOf !== address.pid) for (const warning of warnings(address, env)) onWarning?.(warning);
    warnedOf = address.pid;
    return address;
  }

  // A request is repeated only when it cannot have been carried out: the daemon was stopping or gone.
  const transport: Transport = async (path, body) => {
    for (let tries = 1; ; tries++) {
      const { url } = await daemon();
      try {
        const answer = await send(url + path, { headers: headers(), body });
        if (answer.status !== 503 || answer.text.includes('"code"') || tries === MAX_TRIES) return answer;
      } catch (error) {
        if (systemCode(error) !== 'ECONNREFUSED' || tries === MAX_TRIES)
          throw new KeepsakeError(
            'unavailable',
            `Keepsake stopped before it answered (${messageOf(error)}). Check whether the change was made, then try again.`,
          );
      }
      await delay(RETRY_MS);
    }
  };

  async function follow(listener: (event: string) => void, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        const address = await runningDaemon(places);
        const stream = address && (await open(`${address.url}/api/changes`, { headers: headers(), signal }));
        if (stream) listener('connected');
        for await (const chunk of stream?.setEncoding('utf8') ?? [])
          for (const [, event = ''] of String(chunk).matchAll(/^event: (\w+)$/gm)) listener(event);
      } catch {
        // The daemon went away; follow the next one.
      }
      await delay(FOLLOW_RETRY_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  return { ...clientOver(transport), places, owner: daemon, follow };
}
