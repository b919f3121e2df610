import type { Clock } from '../base/clock.js';
import type { Catalog } from './catalog.js';
import { dayAt, timeAt } from './dates.js';
import type { Forgotten } from './forgotten.js';
import { SETTINGS_PATH } from './layout.js';
import { OWN_NOTES_PATH, ownNotesList, readOwnNotes } from './own-notes.js';
import { VaultReader } from './reader.js';
import type { Redactor } from './redaction/redactor.js';
import { type Settings, settingsSchema } from './settings/schema.js';
import { changeSetting } from './settings/settings-file.js';
import { SharedSettings } from './settings/shared.js';
import type { Archive } from './transcript/archive.js';
import { absenceOf, VaultWriter } from './writer.js';

export interface VaultOptions {
  /** Absolute, with links resolved. */
  root: string;
  device: string;
  clock: Clock;
  /** This vault's folder in the home. */
  state?: string;
  home?: string;
}

/**
 * An open vault. It is empty until `reader.scan()` has run. Records are written with `write-record.ts`,
 * and messages with `transcript/append.ts`.
 */
export class Vault {
  readonly root: string;
  readonly device: string;
  readonly clock: Clock;
  readonly shared: SharedSettings;
  readonly reader: VaultReader;
  readonly writer: VaultWriter;
  readonly catalog: Catalog;
  readonly archive: Archive;
  readonly forgotten: Forgotten;

  constructor({ root, device, clock, state, home }: VaultOptions) {
    this.root = root;
    this.device = device;
    this.clock = clock;
    this.shared = new SharedSettings(root, state && `${state}/last-good-settings.yaml`, home);
    this.shared.requireKnownFormat();
    this.reader = new VaultReader(root, this.shared);
    this.writer = new VaultWriter(root, this.shared, this.reader);
    this.catalog = this.reader.catalog;
    this.archive = this.reader.archive;
    this.forgotten = this.reader.forgotten;
  }

  get settings(): Settings {
    return this.shared.current;
  }

  /** Why nothing can be read or written, if the folder has been moved, deleted or unplugged. */
  get absence(): string | undefined {
    return absenceOf(this.root);
  }

  get redactor(): Redactor {
    return this.shared.rules.redactor;
  }

  /** The present time in the vault's zone, as it is written into files. */
  now(): string {
    return timeAt(this.clock.now(), this.settings.time_zone);
  }

  today(): string {
    return dayAt(this.clock.now(), this.settings.time_zone);
  }

  /** For a vault from before there were facts. To be called before it is first read. */
  async listOwnNotes(): Promise<void> {
    if (readOwnNotes(this.root)) return;
    const list = ownNotesList(this.root);
    this.shared.rules = { ...this.shared.rules, ownNotes: new Set(list.toString().split('\n')) };
    await this.writer.write(OWN_NOTES_PATH, (current) => current ?? list);
  }

  /** Changes one key of `keepsake.yaml`, and reads the files again if that changes how they read. */
  async setSetting(path: readonly string[], value: unknown): Promise<void> {
    const { rules } = this.shared;
    await this.writer.write(SETTINGS_PATH, (current) => changeSetting(current, settingsSchema, path, value));
    if (this.shared.rules !== rules) await this.reader.scan();
  }
}
