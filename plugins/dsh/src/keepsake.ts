import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { messageOf } from '../../../src/base/errors.js';
import { findInstallation } from '../../../src/base/installation.js';
import { within } from '../../../src/base/pacing.js';
import type { LocalClient } from '../../../src/client/index.js';
import type { Config } from './config.js';

/** The plugin's way to the vault's daemon. */
export class Keepsake {
  readonly #config: Config;
  readonly #warn: (message: string) => void;
  readonly #pending = new Set<Promise<unknown>>();
  readonly #life = new AbortController();
  #lastWarning = '';

  constructor(config: Config, warn: (message: string) => void) {
    this.#config = config;
    this.#warn = warn;
  }

  /** The client comes from the installed Keepsake, so the two are always of one version. */
  async client(role: 'agent' | 'owner' = 'agent'): Promise<LocalClient> {
    const { command, memoryDir, node, space } = this.#config;
    const env = { ...process.env, ...this.#config.env };
    const folder =
      command && existsSync(command)
        ? join(command, '../..')
        : findInstallation(env, fileURLToPath(import.meta.url));
    const { connect }: typeof import('../../../src/client/index.js') = await import(
      pathToFileURL(join(folder, 'dist/client/index.js')).href
    );
    return connect({ vault: memoryDir, env, node, agentSpace: role === 'agent' ? space : undefined });
  }

  /** The work's result, or `undefined` when it fails or is late: memory never fails a turn. */
  attempt<T>(deadlineMs: number, work: (client: LocalClient) => Promise<T>): Promise<T | undefined> {
    const result = within(deadlineMs, this.client().then(work))
      .catch((error) => {
        if (messageOf(error) !== this.#lastWarning) this.#warn(`Keepsake: ${messageOf(error)}`);
        this.#lastWarning = messageOf(error);
        return undefined;
      })
      .finally(() => this.#pending.delete(result));
    this.#pending.add(result);
    return result;
  }

  /** Starts the daemon, and keeps it and its models up for as long as DSH runs. */
  hold(): void {
    const follow = async (): Promise<void> => {
      const client = await this.client();
      await Promise.allSettled([client.owner(), client.follow(() => undefined, this.#life.signal)]);
    };
    // A failure shows, with its cause, at the first use.
    follow().catch(() => undefined);
  }

  /** Resolves when the last turn has been archived. */
  async close(): Promise<void> {
    this.#life.abort();
    await Promise.all(this.#pending);
  }
}
