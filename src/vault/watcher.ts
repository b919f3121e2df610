import { relative, sep } from 'node:path';
import { watch } from 'chokidar';
import type { Logger } from '../base/log.js';
import { isIgnored } from './layout.js';
import type { Vault } from './vault.js';

/** Long enough for an editor's rename-and-replace to finish, so that the note never seems gone. */
export const DEBOUNCE_MS = 40;
const RESCAN_INTERVAL_MS = 60_000;
/** The system drops events silently when many come at once, so a burst this large ends in a full scan. */
const BURST_PATHS = 200;

export interface Watcher {
  close(): Promise<void>;
}

/** Follows outside edits. Events are only hints: a periodic scan finds whatever they miss. */
export function watchVault({ root, reader, shared }: Vault, log: Logger): Watcher {
  const inVault = (file: string): string => relative(root, file).replaceAll(sep, '/');
  const hints = new Map<string, 'file' | 'folder'>();
  let timer: NodeJS.Timeout | undefined;
  let closed = false;

  const scan = async (folder = ''): Promise<void> => {
    if (!closed) await reader.scan(folder).catch((error) => log.warn('Scanning the vault failed', error));
  };

  function flush(): void {
    timer = undefined;
    const batch = [...hints];
    hints.clear();
    if (batch.length >= BURST_PATHS) return void scan();
    const { rules } = shared;
    for (const [path, type] of batch) {
      try {
        if (type === 'folder') void scan(path);
        else reader.refresh(path);
      } catch (error) {
        log.warn('Reading a changed file failed', error);
      }
    }
    if (shared.rules !== rules) void scan();
  }

  function hint(path: string, type: 'file' | 'folder'): void {
    hints.set(path, type);
    timer ??= setTimeout(flush, DEBOUNCE_MS);
  }

  const watcher = watch(root, {
    ignoreInitial: true,
    followSymlinks: false,
    atomic: false,
    ignored: (file) => isIgnored(inVault(file)),
  });
  watcher.on('all', (event, file) => {
    hint(inVault(file), event.endsWith('Dir') ? 'folder' : 'file');
    // chokidar drops a second change that follows within 50 ms.
    if (event === 'change' || event === 'add')
      setTimeout(() => closed || hint(inVault(file), 'file'), 2 * DEBOUNCE_MS).unref();
  });
  watcher.on('error', (error) => log.warn('Watching failed, so edits show only after a scan', error));
  // For what changed before the watcher was listening.
  watcher.once('ready', scan);
  const interval = setInterval(scan, RESCAN_INTERVAL_MS).unref();

  return {
    async close() {
      closed = true;
      clearTimeout(timer);
      clearInterval(interval);
      await watcher.close();
    },
  };
}
