import { createWriteStream, statSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { View } from '../../access/view.js';
import type { Activities, Progress } from '../../base/activities.js';
import { HOUR_MS } from '../../base/clock.js';
import { KeepsakeError } from '../../base/errors.js';
import { PRIVATE_MODE } from '../../base/files.js';
import { randomName } from '../../base/hash.js';
import { SerialQueue } from '../../base/pacing.js';
import { canonicalPath } from '../../base/places.js';
import { namesIn } from '../../vault/settings/schema.js';

import type { Knowledge } from '../facts/index.js';
import { lostChats } from './main-content.js';
import type { ReadingOrder } from './prepared.js';
import { type ImportReport, Tally } from './report.js';
import { runImport } from './run-import.js';
import { MAX_UNPACKED_BYTES, nameOf } from './source/source.js';
import { portablePath } from './stores/markdown-notes.js';
import type { EventBacklog } from './to-events.js';
import { knownDirectories, projectFinder } from './write/projects.js';

export interface ImportRequest
  extends Pick<ReadingOrder, 'path' | 'space' | 'write' | 'directories' | 'notesAs' | 'attachments'> {
  /** The person's home folder, which is no project. */
  home: string | undefined;
  backlog: EventBacklog | undefined;
  knowledge: Knowledge;
}

export interface Upload {
  upload: string;
  path: string;
  bytes: number;
}

const UPLOAD_LIFE_MS = 24 * HOUR_MS;
const PRIVATE_FOLDER = { recursive: true, mode: 0o700 };
const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/**
 * Runs imports, one at a time. Uploads and unpacked backups can hold keys, so they stay in a private folder
 * outside the vault, and only as long as they are needed.
 */
export class Importer {
  readonly #view: View;
  readonly #activities: Activities;
  readonly #folder: string;
  readonly #queue = new SerialQueue();
  readonly #closing = new AbortController();
  /** Of what a daemon that was killed left behind. */
  readonly #sweep: Promise<unknown>;

  constructor(view: View, activities: Activities, stateFolder: string) {
    this.#view = view;
    this.#activities = activities;
    this.#folder = join(stateFolder, 'imports');
    this.#sweep = remove(this.#folder).catch(() => undefined);
  }

  run({ home, backlog, knowledge, ...choices }: ImportRequest): Promise<ImportReport> {
    const { space, write } = choices;
    const view = this.#view;
    const path = this.#checked(choices.path);
    const { signal } = this.#closing;
    const read = async (progress: Progress): Promise<ImportReport> => {
      const [zone, { redaction }] = [view.settings.time_zone, view.vault.shared];
      const scratch = await this.#newFolder('scratch');
      const facts = { zone, redaction, names: namesIn(view.settings, space), now: view.now() };
      const order = { ...choices, ...facts, path, scratch, knownDirectories: knownDirectories(view) };
      const [tally, projectOf] = [
        new Tally(write, view.redactor),
        projectFinder(view, { space, write, home }),
      ];
      try {
        const chats = await runImport(
          order,
          { view, space, write, tally, projectOf, backlog, knowledge },
          progress,
          signal,
        );
        return { ...requireSomething(tally), events: (await backlog?.finish(chats, write)) ?? null };
      } catch (error) {
        if (!signal.aborted) throw error;
        throw new KeepsakeError('unavailable', 'Keepsake was stopped. Import it again to go on from here.');
      } finally {
        await remove(scratch);
      }
    };
    return this.#queue.run(() => this.#activities.run(write ? 'Importing' : 'Reading', 'bytes', read));
  }

  /** Keeps a file that a browser sends, for `run` to read. It goes after a day, or when the daemon stops. */
  async receive(name: string, body: AsyncIterable<Buffer>): Promise<Upload> {
    const folder = await this.#newFolder('upload');
    for (const old of await readdir(this.#folder)) {
      const made = statSync(join(this.#folder, old), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (old.startsWith('upload') && made < Date.now() - UPLOAD_LIFE_MS)
        await remove(join(this.#folder, old));
    }
    const path = join(folder, portablePath([...nameOf(name)].slice(-60).join('')) || 'upload');
    let bytes = 0;
    async function* limited(): AsyncGenerator<Buffer> {
      for await (const chunk of body) {
        bytes += chunk.length;
        if (bytes > MAX_UNPACKED_BYTES)
          throw new KeepsakeError(
            'too_large',
            `An upload can be ${MAX_UNPACKED_BYTES / 2 ** 30} GB at most.`,
          );
        yield chunk;
      }
    }
    try {
      await pipeline(limited, createWriteStream(path, { mode: PRIVATE_MODE }));
    } catch (error) {
      await remove(folder);
      throw error;
    }
    return { upload: folder.slice(this.#folder.length + 1), path, bytes };
  }

  async discard(upload: string): Promise<void> {
    if (!/^upload-[a-z0-9]+$/.test(upload)) throw new KeepsakeError('not_found', 'There is no such upload.');
    await remove(join(this.#folder, upload));
  }

  /** Stops an import after the writes that are under way. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#queue.drained();
    await remove(this.#folder);
  }

  async #newFolder(purpose: string): Promise<string> {
    await this.#sweep;
    const folder = join(this.#folder, `${purpose}-${randomName()}`);
    await mkdir(folder, PRIVATE_FOLDER);
    return folder;
  }

  #checked(given: string): string {
    const path = canonicalPath(given);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() && !stats?.isDirectory())
      throw new KeepsakeError('not_found', `There is no file or folder at ${given}.`);
    const [inner, outer] = [path + sep, this.#view.vault.root + sep];
    if (
      stats.isDirectory() &&
      (inner.startsWith(outer) || outer.startsWith(path.endsWith(sep) ? path : inner))
    )
      throw new KeepsakeError('invalid', `${path} is in the vault, or holds it. Name a folder beside it.`);
    return path;
  }
}

/** A source of which every item failed, or every chat, is a failure, and not an import of nothing. */
function requireSomething({ report, lostChats: lost }: Tally): ImportReport {
  const [first] = report.skipped;
  if (lost && report.conversations === 0 && report.records > 0) throw lostChats(lost.where, lost.reason);
  if (!first || report.messages + report.records + report.files_added > 0) return report;
  throw new KeepsakeError(
    'invalid',
    `This looks like ${report.format}, but nothing in it could be read. ${first.where}: ${first.reason}`,
  );
}

declare module '../../operations/operation.js' {
  interface Services {
    importer: Importer;
  }
}
