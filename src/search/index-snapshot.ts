import { rmSync } from 'node:fs';
import { mkdir, open, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY_MS, MINUTE_MS } from '../base/clock.js';
import { isMissing } from '../base/errors.js';
import { PRIVATE_MODE, readIfPresent, renamePatiently } from '../base/files.js';
import type { Logger } from '../base/log.js';
import { SerialQueue } from '../base/pacing.js';
import { PACKAGE_ROOT, VERSION } from '../base/places.js';
import { FILE_EFFORT, type SeenFile } from '../vault/reader.js';
import type { VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import { frameReader, frameWriter } from './frame-file.js';
import { indexedAlike } from './index-texts.js';
import { KeywordIndex } from './keyword-index.js';
import { decodeFiles, encodeFiles } from './saved-files.js';
import type { SearchIndex } from './search-index.js';
import type { SavePart } from './typed-arrays.js';

/** About 2,000 notes or 12,000 messages. Less is read again in a fraction of a second. */
const WORTH_SAVING_EFFORT = 3_000_000;
/** A large snapshot is renewed when this share of it is out of date. */
const WORTH_SAVING_SHARE = 0.02;
const FRAME_EFFORT = 400_000;
const CHECK_INTERVAL_MS = 5000;
const SHORTEST_GAP_MS = 10 * MINUTE_MS;

/** The code and the word lists, which decide what a file reads as and which terms it has. */
const BUILD = [
  VERSION,
  ...['v8', 'unicode', 'tz'].map((part) => process.versions[part]),
  ...['dist/.built-from', 'data/words.yaml'].map((path) => readIfPresent(join(PACKAGE_ROOT, path))),
].join('\n');

/** A record's entities may come from the ledger and quote messages, so those are restored before it. */
function turnOf({ content }: SeenFile): number {
  return content.transcript ? 0 : content.record?.record.kind === 'settlement' ? 1 : 2;
}

function* inFrames(files: readonly SeenFile[]): Generator<SeenFile[]> {
  let [frame, effort]: [SeenFile[], number] = [[], 0];
  for (const file of [0, 1, 2].flatMap((turn) => files.filter((seen) => turnOf(seen) === turn))) {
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
 */
export class IndexSnapshot {
  readonly #index: SearchIndex;
  readonly #folder: string;
  readonly #file: string;
  readonly #log: Logger;
  readonly #turns = new SerialQueue();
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
    this.#file = join(stateFolder, 'index.snapshot');
    this.#log = log;
    index.vault.catalog.changed.on(({ before, after }) => {
      if (after && before?.rev === after.rev && !indexedAlike(before, after)) this.#retagging += FILE_EFFORT;
    });
  }

  /** To be called once, before the vault is first scanned. It never fails. */
  async restore(): Promise<void> {
    const index = this.#index;
    try {
      await this.#read();
    } catch (error) {
      if (isMissing(error)) return;
      this.#log.warn('The index snapshot is outdated or damaged, so files are read again', error);
      await this.discard().catch((cause) => this.#log.warn('The index snapshot could not be removed', cause));
    } finally {
      index.loadedNumbers = undefined;
      for (const keywords of [index.records, index.messages]) keywords.dropOrphans();
    }
  }

  /** Saves whenever enough has changed and the vault has come to rest, and at the close. */
  start(): { close(): Promise<void> } {
    let effort = this.#effort();
    const timer = setInterval(() => {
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

  /** Once this resolves, nothing that had left the vault before the call is in a snapshot. */
  discard(): Promise<void> {
    this.#writing?.abort();
    return this.#turns.run(() => {
      for (const file of [this.#file, `${this.#file}.new`]) rmSync(file, { force: true });
      this.#covered -= this.#saves;
      [this.#saves, this.#writtenAt] = [0, undefined];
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
    const file = await open(this.#file);
    try {
      const next = await frameReader(file, key);
      index.records = await KeywordIndex.load<VaultRecord>(next);
      index.messages = await KeywordIndex.load<Message>(next);
      for (let frame = await next(); frame.byteLength > 0; frame = await next()) {
        for (const [seen, numbering] of decodeFiles(frame)) {
          index.loadedNumbers = numbering;
          reader.assume(seen, rules);
          this.#saves += seen.size + FILE_EFFORT;
        }
      }
      this.#writtenAt = (await stat(this.#file)).mtimeMs;
    } finally {
      await file.close();
    }
  }

  async #write(signal: AbortSignal): Promise<void> {
    const { vault, records, messages } = this.#index;
    const [files, key] = [vault.reader.files(), this.#key()];
    // Even if it fails, so that a full disk is not tried again and again.
    this.#covered = this.#effort();
    this.#saves = files.reduce((sum, { size }) => sum + size + FILE_EFFORT, 0);
    this.#writtenAt = Date.now();
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const file = await open(`${this.#file}.new`, 'w', PRIVATE_MODE);
    try {
      const write = frameWriter(file, key);
      const append: SavePart = (part) => {
        signal.throwIfAborted();
        return write(part);
      };
      const numbering = { record: await records.save(append), message: await messages.save(append) };
      for (const frame of inFrames(files))
        await append(encodeFiles(frame, (path) => vault.catalog.at(path), numbering));
      await append(new Uint8Array(0));
    } finally {
      await file.close();
    }
    await renamePatiently(`${this.#file}.new`, this.#file);
  }
}
