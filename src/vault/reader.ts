import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { isMissing, messageOf } from '../base/errors.js';
import { forEachPaced, SerialQueue } from '../base/pacing.js';
import { Signal } from '../base/signal.js';
import { compareText } from '../base/text.js';
import { Catalog } from './catalog.js';
import { spellingOnDisk } from './containment.js';
import { Forgotten, isForgottenList } from './forgotten.js';
import { revisionOf } from './ids.js';
import { placementOf, SETTINGS_PATH } from './layout.js';
import type { Stamped } from './listing.js';
import { OWN_NOTES_PATH } from './own-notes.js';
import type { Problem } from './problems.js';
import { type FileContent, MAX_FILE_BYTES, readContent, readGrowth, tooLarge } from './read-file.js';
import type { ReadingRules } from './read-record.js';
import type { SharedSettings } from './settings/shared.js';
import { Archive } from './transcript/archive.js';
import { stampOf, walk } from './walk.js';

/** A file as it was last read. It is replaced rather than changed. */
export interface SeenFile {
  readonly path: string;
  /** Empty while the file is too fresh for its times to be trusted. */
  readonly stamp: string;
  readonly rev: string;
  readonly size: number;
  readonly content: FileContent;
}

interface Seen extends SeenFile {
  readonly rules: ReadingRules;
  /** The last scan that came across it. */
  foundIn: number;
}

const UNREAD = 'unread';

/** Some file systems keep times to two seconds, so a second save within that can look like none. */
const TIME_GRAIN_MS = 2000;
/** Reading a file costs about as much as reading this many more bytes. */
export const FILE_EFFORT = 1000;

/**
 * Keeps the catalog and the archive equal to the files. It changes no record. Each file is read and applied
 * in one synchronous step, so an older reading can never overtake a newer one.
 */
export class VaultReader {
  readonly catalog = new Catalog();
  readonly archive = new Archive();
  readonly forgotten: Forgotten;
  /** The path of a file that was found new, changed or gone, whoever did it. */
  readonly fileChanged = new Signal<string>();

  /** Grows with the work that reading has taken: by the bytes read, and by a fixed amount for each file. */
  effort = 0;
  readonly #root: string;
  readonly #settings: SharedSettings;
  readonly #seen = new Map<string, Seen>();
  readonly #problems = new Map<string, Problem[]>();
  readonly #scans = new SerialQueue();
  #obstacles: Problem[] = [];
  #passes = 0;

  constructor(root: string, settings: SharedSettings) {
    this.#root = root;
    this.#settings = settings;
    this.forgotten = new Forgotten(root);
  }

  knows(path: string): boolean {
    return this.#seen.has(path);
  }

  problemsAt(path: string): readonly Problem[] {
    return this.#problems.get(path) ?? [];
  }

  problems(): Problem[] {
    const files = [...this.#problems.values()].flat();
    const all = [...this.#settings.problems, ...this.#obstacles, ...files, ...this.catalog.duplicates()];
    return all.sort((a, b) => compareText(a.path, b.path));
  }

  /** The files that have been read under the present settings. */
  files(): SeenFile[] {
    const { rules } = this.#settings;
    return [...this.#seen.values()].filter((seen) => seen.rules === rules && seen.rev !== UNREAD);
  }

  /** Takes an earlier reading of a file that is not known yet. The next scan checks it against the disk. */
  assume({ path, stamp, rev, size, content }: SeenFile, rules: ReadingRules): void {
    if (!this.#seen.has(path)) this.#apply(path, { path, stamp, rev, size, content, rules, foundIn: 0 });
  }

  /** Reads one file again, whatever its times say. Returns its path as the disk spells it. */
  refresh(path: string): string {
    const { ownNotes } = this.#settings.rules;
    if (path === SETTINGS_PATH || path === OWN_NOTES_PATH) this.#settings.reload();
    if (this.#settings.rules.ownNotes !== ownNotes)
      for (const note of [...ownNotes, ...this.#settings.rules.ownNotes])
        if (this.knows(note)) this.#read(note, true);
    if (isForgottenList(path)) this.forgotten.reload();
    if (!placementOf(path)) {
      this.fileChanged.emit(path);
      return path;
    }
    const real = spellingOnDisk(this.#root, path);
    if (real !== path) this.#forget(path);
    if (real !== undefined) this.#read(real, true);
    return real ?? path;
  }

  /** Compares every file below a folder, by default the whole vault, with what is known of it. A `listing` saves the walk. */
  scan(folder = '', onFile?: (count: number) => void, listing?: Iterable<Stamped | Problem>): Promise<void> {
    return this.#scans.run(async () => {
      if (!existsSync(this.#root)) {
        this.#obstacles = [
          { path: '', code: 'unreadable', message: `The vault folder ${this.#root} is gone.` },
        ];
        return;
      }
      this.#settings.reload();
      const below = (path: string): boolean => folder === '' || `${path}/`.startsWith(`${folder}/`);
      const obstacles = this.#obstacles.filter(({ path }) => !below(path));
      const [pass, { rules }] = [++this.#passes, this.#settings];
      let count = 0;

      const reachable = folder === '' || spellingOnDisk(this.#root, folder) === folder;
      await forEachPaced<string | Stamped | Problem>(
        listing ?? (reachable ? walk(this.#root, folder) : []),
        (entry) => {
          if (typeof entry !== 'string' && !Array.isArray(entry)) return void obstacles.push(entry);
          const [path, stamp] = typeof entry === 'string' ? [entry] : entry;
          let seen = stamp === undefined ? undefined : this.#seen.get(path);
          if (seen?.rules !== rules || seen.stamp !== stamp) {
            this.#read(path, false);
            seen = this.#seen.get(path);
          }
          if (seen) seen.foundIn = pass;
          onFile?.(++count);
        },
      );
      this.#obstacles = obstacles;
      const missed: string[] = [];
      await forEachPaced(this.#seen.values(), ({ path, foundIn }) => {
        if (foundIn !== pass && below(path)) missed.push(path);
      });
      await forEachPaced(missed, (path) => this.refresh(path));
      this.forgotten.reload();
    });
  }

  /** A scan that trusts no file's times. */
  async readAgain(): Promise<void> {
    await this.scan();
    await forEachPaced(this.#seen.keys(), (path) => this.#read(path, true));
  }

  #read(path: string, always: boolean): void {
    const [file, seen, { rules }] = [`${this.#root}/${path}`, this.#seen.get(path), this.#settings];
    const foundIn = this.#passes;
    try {
      const stats = lstatSync(file);
      if (!stats.isFile()) {
        this.#forget(path);
        return;
      }
      if (!always && seen?.rules === rules && seen.stamp === stampOf(stats)) return;
      const bytes = stats.size > MAX_FILE_BYTES ? undefined : readFileSync(file);
      const settled = Math.abs(Date.now() - stats.ctimeMs) > TIME_GRAIN_MS;
      const [stamp, rev, { size }] = [settled ? stampOf(stats) : '', bytes ? revisionOf(bytes) : '', stats];
      if (seen?.rev === rev && seen.rules === rules) {
        if (seen.stamp !== stamp) this.effort += FILE_EFFORT / 4;
        this.#seen.set(path, { path: seen.path, stamp, rev, size, content: seen.content, rules, foundIn });
        return;
      }
      this.effort += FILE_EFFORT + Math.max(0, size - (seen?.rules === rules ? seen.size : 0));
      const content = bytes
        ? (seen?.rules === rules && readGrowth(seen, bytes, rules)) || readContent(path, bytes, rules, rev)
        : { problems: [tooLarge(path)] };
      this.#apply(path, { path, stamp, rev, size, content, rules, foundIn });
    } catch (error) {
      if (isMissing(error)) this.#forget(path);
      else if (seen?.rev !== UNREAD) {
        const problems: Problem[] = [{ path, code: 'unreadable', message: messageOf(error) }];
        this.#apply(path, { path, stamp: '', rev: UNREAD, size: 0, content: { problems }, rules, foundIn });
      }
    }
  }

  #forget(path: string): void {
    if (!this.#seen.has(path)) return;
    this.effort += FILE_EFFORT;
    this.#apply(path, undefined);
  }

  #apply(path: string, seen: Seen | undefined): void {
    if (seen) this.#seen.set(path, seen);
    else this.#seen.delete(path);
    if (seen?.content.problems.length) this.#problems.set(path, seen.content.problems);
    else this.#problems.delete(path);
    this.catalog.apply(path, seen?.content.record);
    this.archive.apply(path, seen?.content.transcript);
    this.fileChanged.emit(path);
  }
}
