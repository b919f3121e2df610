import { type FSWatcher, lstatSync, type Stats, watch } from 'node:fs';
import { isMissing } from '../base/errors.js';
import type { Logger } from '../base/log.js';
import { forEachPaced } from '../base/pacing.js';
import { isIgnored } from './layout.js';
import type { Vault } from './vault.js';

/** Long enough for an editor's rename-and-replace to finish, so that the note never seems gone. */
export const DEBOUNCE_MS = 40;
const RESCAN_INTERVAL_MS = 60_000;
/** The system drops events silently when many come at once, so a burst this large ends in a full scan. */
const BURST_EVENTS = 1000;

export interface Watcher {
  close(): Promise<void>;
}

const identityOf = ({ dev, ino, birthtimeMs }: Stats): string => `${dev} ${ino} ${birthtimeMs}`;

/**
 * Follows outside edits in each folder that a scan enters from now on, so nothing falls between the two. Events
 * are only hints: a periodic scan finds whatever they miss.
 */
export function watchVault({ root, reader, shared }: Vault, log: Logger): Watcher {
  const folders = new Map<string, { identity: string; watcher: FSWatcher }>();
  /** The paths that events have named, and whether any said that the name came or went. */
  const hints = new Map<string, boolean>();
  let timer: NodeJS.Timeout | undefined;
  let [events, closed, warned] = [0, false, false];

  const scan = async (folder = ''): Promise<void> => {
    if (!closed) await reader.scan(folder).catch((error) => log.warn('Scanning the vault failed', error));
  };

  function fail(error: unknown): void {
    if (warned || isMissing(error)) return;
    warned = true;
    log.warn('Watching failed, so edits show only after a scan', error);
  }

  function unfollow(top: string): void {
    for (const [folder, { watcher }] of folders) {
      if (top !== '' && !`${folder}/`.startsWith(`${top}/`)) continue;
      watcher.close();
      folders.delete(folder);
    }
  }

  function follow(folder: string): void {
    try {
      const identity = identityOf(lstatSync(`${root}/${folder}`));
      if (folders.get(folder)?.identity === identity) return;
      if (folders.has(folder)) unfollow(folder);
      const watcher = watch(`${root}/${folder}`, (event, name) => {
        const path = [folder, name].filter(Boolean).join('/');
        if (!isIgnored(path)) hints.set(path, event === 'rename' || !name || (hints.get(path) ?? false));
        events++;
        timer ??= setTimeout(() => void flush(), DEBOUNCE_MS);
      });
      watcher.on('error', (error) => {
        unfollow(folder);
        fail(error);
      });
      folders.set(folder, { identity, watcher });
    } catch (error) {
      fail(error);
    }
  }

  function isFolder(path: string): boolean {
    try {
      return lstatSync(`${root}/${path}`).isDirectory();
    } catch {
      return false;
    }
  }

  function look([path, renamed]: [string, boolean]): void {
    const known = folders.has(path);
    if (closed || (known && !renamed)) return;
    if (known) unfollow(path);
    if (known || isFolder(path)) return void scan(path);
    try {
      reader.refresh(path);
    } catch (error) {
      log.warn('Reading a changed file failed', error);
    }
  }

  async function flush(): Promise<void> {
    const [batch, burst, { rules }] = [[...hints], events >= BURST_EVENTS, shared];
    [timer, events] = [undefined, 0];
    hints.clear();
    await forEachPaced(batch, look);
    if (burst || shared.rules !== rules) await scan();
  }

  const unsubscribe = reader.enteringFolder.on(follow);
  const interval = setInterval(scan, RESCAN_INTERVAL_MS).unref();

  return {
    async close() {
      closed = true;
      clearTimeout(timer);
      clearInterval(interval);
      unsubscribe();
      unfollow('');
    },
  };
}
