import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { mkdir, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY_MS, MINUTE_MS } from '../base/clock.js';
import { isMissing } from '../base/errors.js';
import { PRIVATE_MODE, readIfPresent, renamePatiently } from '../base/files.js';
import { randomName } from '../base/hash.js';
import type { Logger } from '../base/log.js';
import { forEachPaced, SerialQueue } from '../base/pacing.js';
import { PACKAGE_ROOT, VERSION } from '../base/places.js';
import { FILE_EFFORT, type SeenFile } from '../vault/reader.js';
import type { VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import { FrameWriter, frameReader } from './frame-file.js';
import { HeldFile } from './held-file.js';
import { indexedAlike } from './index-texts.js';
import { KeywordIndex } from './keyword-index.js';
import { decodeFiles, writeFiles } from './saved-files.js';
import { SavedWords } from './saved-words.js';
import type { SearchIndex } from './search-index.js';
import { SketchColumn } from './sketch-column.js';

/** About 2,000 notes or 12,000 messages. Less is read again in a fraction of a second. */
const WORTH_SAVING_EFFORT = 3_000_000;
/** A large snapshot is renewed when this share of it is out of date. */
const WORTH_SAVING_SHARE = 0.02;
const FILE_NAME = 'index.snapshot';
const FRAME_EFFORT = 400_000;
const CHECK_INTERVAL_MS = 5000;
const SHORTEST_GAP_MS = 10 * MINUTE_MS;

/** The code and the word lists, which decide what a file reads as and which terms it has. */
const BUILD = [
  VERSION,
  ...['v8', 'unicode', 'tz'].map((part) => process.versions[part]),
  ...['dist/.built-from', 'dist/classifiers/.built-from', 'data/words.yaml'].map((path) =>
    readIfPresent(join(PACKAGE_ROOT, path)),
  ),
].join('\n');

/** A record's entities may come from the ledger and quote messages, so those are restored before it. */
function turnOf({ content }: SeenFile): number {
  return content.transcript ? 0 : content.record?.record.kind === 'settlement' ? 1 : 2;
}

function* inFrames(files: readonly SeenFile[]): Generator<SeenFile[]> {
  let [frame, effort]: [SeenFile[], number] = [[], 0];
  for (const turn of [0, 1, 2])
    for (const file of files) {
      if (turnOf(file) !== turn) continue;
      frame.push(file);
      effort += file.size + FILE_EFFORT;
      if (effort < FRAME_EFFORT) continue;
      yield frame;
      [frame, effort] = [[], 0];
    }
  if (frame.length > 0) yield frame;
}

/**
 * A cache of what a large vault's files read as, and of their keywords, so that a start reads only the files that
 * have changed. Any sound beginning of it can be used: the scan that follows makes up for the rest.
 * Postings and the words of messages are not loaded: they are read from it for as long as the daemon runs.
 */
export class IndexSnapshot {
  readonly #index: SearchIndex;
  readonly #folder: string;
  readonly #file: string;
  readonly #log: Logger;
  readonly #turns = new SerialQueue();
  #held: HeldFile | undefined;
  #writing: AbortController | undefined;
  /** The effort of indexing records again whose files are as they were. */
  #retagging = 0;
  /** The effort that the file accounts for, the effort that it saves, and when it was written. */
  #covered = 0;
  #saves = 0;
  #writtenAt: number | undefined;

  constructor(index: SearchIndex, stateFolder: string, log: Logger) {
    this.#index = index;
    this.#folder = stateFolder;
    this.#file = join(stateFolder, FILE_NAME);
    this.#log = log;
    index.vault.catalog.changed.on(({ before, after }) => {
      if (after && before?.rev === after.rev && !indexedAlike(before, after)) this.#retagging += FILE_EFFORT;
    });
  }

  get exists(): boolean {
    return existsSync(this.#file);
  }

  /** To be called once, before the vault is first scanned. It never fails, and tells whether all was restored. */
  async restore(): Promise<boolean> {
    const index = this.#index;
    try {
      await this.#read();
      return true;
    } catch (error) {
      if (isMissing(error)) return false;
      this.#log.warn('The index snapshot is outdated or damaged, so files are read again', error);
      await this.discard().catch((cause) => this.#log.warn('The index snapshot could not be removed', cause));
      return false;
    } finally {
      index.loadedNumbers = undefined;
      for (const keywords of [index.records, index.messages]) keywords.dropOrphans();
    }
  }

  /** Saves whenever enough has changed and the vault has come to rest, and at the close. */
  start(): { close(): Promise<void> } {
    let effort = this.#effort();
    const timer = setInterval(() => {
      if (this.#held?.isReadable === false) return;
      const calm = this.#effort() - effort < WORTH_SAVING_EFFORT / 10;
      const recent = Math.abs(Date.now() - (this.#writtenAt ?? 0)) < SHORTEST_GAP_MS;
      if (calm && !recent && !this.#writing) void this.#saveIfDue();
      effort = this.#effort();
    }, CHECK_INTERVAL_MS).unref();
    return {
      close: async () => {
        clearInterval(timer);
        await this.#turns.drained();
        await this.#saveIfDue();
        this.#held?.close();
      },
    };
  }

  save(): Promise<void> {
    const writing = new AbortController();
    this.#writing = writing;
    return this.#turns.run(async () => {
      try {
        await this.#write(writing.signal);
      } catch (error) {
        await rm(`${this.#file}.new`, { force: true });
        if (!writing.signal.aborted) throw error;
      } finally {
        if (this.#writing === writing) this.#writing = undefined;
      }
    });
  }

  /** Once this resolves, nothing that had left the vault before the call is in a snapshot that has a name. */
  discard(): Promise<void> {
    this.#writing?.abort();
    return this.#turns.run(() => this.#remove());
  }

  #remove(): void {
    this.#retire();
    this.#removeLeftovers();
    this.#covered -= this.#saves;
    [this.#saves, this.#writtenAt] = [0, undefined];
  }

  /** Frees the name. Windows neither replaces an open file, nor lets the name of a deleted one be used. */
  #retire(): void {
    if (this.exists) renameSync(this.#file, `${this.#file}.${randomName()}`);
  }

  #removeLeftovers(): void {
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : [])
      if (name.startsWith(`${FILE_NAME}.`)) rmSync(join(this.#folder, name), { force: true });
  }

  #hold(): HeldFile {
    const { vault } = this.#index;
    const readAgain = async (): Promise<void> => {
      this.#log.warn('Another program wrote into the index snapshot, so files are read again');
      this.#remove();
      vault.shared.rules = { ...vault.shared.rules };
      await vault.reader.scan();
      await this.#index.rebuild(false);
      this.#held = undefined;
    };
    return new HeldFile(this.#file, () => {
      this.#writing?.abort();
      this.#turns.run(readAgain).catch((error) => this.#log.warn('The files could not be read again', error));
    });
  }

  async #saveIfDue(): Promise<void> {
    const behind = this.#effort() - this.#covered;
    // So that the text of a deleted file does not linger here.
    const aged = behind > 0 && this.#writtenAt !== undefined && Date.now() - this.#writtenAt > DAY_MS;
    if (aged || behind >= Math.max(WORTH_SAVING_EFFORT, WORTH_SAVING_SHARE * this.#saves))
      await this.save().catch((error) => this.#log.warn('The index snapshot could not be saved', error));
  }

  #effort(): number {
    return this.#index.vault.reader.effort + this.#retagging;
  }

  #key(): string {
    const { rules, redaction } = this.#index.vault.shared;
    return JSON.stringify([BUILD, rules.zone, redaction, [...rules.ownNotes]]);
  }

  async #read(): Promise<void> {
    const index = this.#index;
    const [{ reader }, { rules }, key] = [index.vault, index.vault.shared, this.#key()];
    const file = this.#hold();
    this.#held = file;
    const [next, words] = [frameReader(file, key), new SavedWords(file)];
    index.records = await KeywordIndex.load<VaultRecord>(next, file, new SketchColumn());
    index.messages = await KeywordIndex.load<Message>(next, file);
    for (let frame = await next(); frame.byteLength > 0; frame = await next()) {
      for (const [seen, numbering] of decodeFiles(frame, words)) {
        index.loadedNumbers = numbering;
        reader.assume(seen, rules);
        this.#saves += seen.size + FILE_EFFORT;
      }
    }
    this.#writtenAt = file.mtimeMs;
  }

  async #write(signal: AbortSignal): Promise<void> {
    const { vault, records, messages } = this.#index;
    const [files, key] = [vault.reader.files(), this.#key()];
    // Even if it fails, so that a full disk is not tried again and again.
    this.#covered = this.#effort();
    this.#saves = files.reduce((sum, { size }) => sum + size + FILE_EFFORT, 0);
    this.#writtenAt = Date.now();
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const fresh = `${this.#file}.new`;
    const file = await open(fresh, 'w', PRIVATE_MODE);
    const moves: ((held: HeldFile, words: SavedWords) => void)[] = [];
    try {
      const writer = new FrameWriter(file, key, signal);
      const saved = [await records.save(writer), await messages.save(writer)] as const;
      moves.push(saved[0].readFrom, saved[1].readFrom);
      const numbering = { record: saved[0].numberOf, message: saved[1].numberOf };
      for (const frame of inFrames(files)) {
        const move = await writeFiles(frame, (path) => vault.catalog.at(path), numbering, writer);
        moves.push((_held, words) => move(words));
      }
      await writer.frame(new Uint8Array(0));
    } finally {
      await file.close();
    }
    this.#retire();
    await renamePatiently(fresh, this.#file);
    const held = this.#hold();
    this.#held = held;
    const words = new SavedWords(held);
    await forEachPaced(moves, (move) => move(held, words));
    this.#removeLeftovers();
  }
}
