import { lstatSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { finished } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { FSWatcher } from 'chokidar';
import { isMissing } from '../base/errors.js';
import { isObject } from '../base/json.js';
import type { Logger } from '../base/log.js';
import { forEachPaced, SerialQueue } from '../base/pacing.js';
import { isIgnored } from './paths.js';
import type { Vault } from './vault.js';

/** Long enough for an editor's rename-and-replace to finish, so that the note never seems gone. */
export const DEBOUNCE_MS = 40;
const RESCAN_INTERVAL_MS = 60_000;
/** The system drops events silently when many come at once, so a burst this large ends in a full scan. */
const BURST_EVENTS = 1000;

type ScanOptions = Parameters<FSWatcher['createScanStream']>[1];

/** Left alone, chokidar lists all folders at once and asks for every file's times, which stalls a large vault. */
class FolderWatcher extends FSWatcher {
  readonly #listings = new SerialQueue();

  override createScanStream(
    root: string,
    options: ScanOptions = {},
  ): ReturnType<FSWatcher['createScanStream']> {
    const { directoryFilter } = options;
    const stream = super.createScanStream(root, {
      ...options,
      alwaysStat: false,
      fileFilter: () => false,
      directoryFilter(entry) {
        try {
          entry.stats = lstatSync(entry.fullPath);
        } catch {
          // It has gone or is closed to us, which the reader's own scan reports.
          return false;
        }
        return typeof directoryFilter !== 'function' || directoryFilter(entry);
      },
    });
    stream?.pause();
    // chokidar has its own listener for the stream's errors.
    if (stream)
      void this.#listings.run(() =>
        setImmediate().then(() => finished(stream.resume()).catch(() => undefined)),
      );
    return stream;
  }
}

/**
 * Follows outside edits. chokidar keeps track of the folders alone, since remembering 100,000 files would cost it
 * 180 MB, and its raw events name the files in them. Events are only hints: a periodic scan finds what they miss.
 */
export function watchVault({ root, reader, shared }: Vault, log: Logger): { close(): Promise<void> } {
  /** The paths that events have named, and whether each is a folder that came or went. */
  const hints = new Map<string, boolean>();
  let timer: NodeJS.Timeout | undefined;
  let [events, closed, warned] = [0, false, false];
  const inVault = (file: string): string => relative(root, file).replaceAll(sep, '/');
  const scan = async (folder = ''): Promise<void> => {
    if (!closed) await reader.scan(folder).catch((error) => log.warn('Scanning the vault failed', error));
  };

  function look([path, isFolder]: [string, boolean]): void {
    if (closed) return;
    if (isFolder) return void scan(path);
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

  function hint(file: string, isFolder: boolean): void {
    const path = inVault(file);
    if (!isIgnored(path)) hints.set(path, isFolder || (hints.get(path) ?? false));
    events++;
    timer ??= setTimeout(() => void flush(), DEBOUNCE_MS);
  }

  const watcher = new FolderWatcher({
    backend: 'native',
    ignoreInitial: true,
    followSymlinks: false,
    atomic: false,
    ignorePermissionErrors: true,
    ignored: (file, stats) => file.endsWith('.md') || stats?.isFile() === true || isIgnored(inVault(file)),
  })
    .on('raw', (_event, name, details) => {
      const folder = isObject(details) ? String(details.watchedPath) : '';
      if (!inVault(folder).startsWith('..')) hint(join(folder, name ?? ''), !name);
    })
    // For what changed before every folder was watched.
    .once('ready', () => void scan())
    .on('addDir', (folder) => hint(folder, true))
    .on('unlinkDir', (folder) => hint(folder, true))
    .on('error', (error) => {
      if (warned || isMissing(error)) return;
      warned = true;
      log.warn('Watching failed, so edits show only after a scan', error);
    });
  watcher.add(root);
  const interval = setInterval(scan, RESCAN_INTERVAL_MS).unref();
  return {
    close() {
      closed = true;
      clearTimeout(timer);
      clearInterval(interval);
      return watcher.close();
    },
  };
}
