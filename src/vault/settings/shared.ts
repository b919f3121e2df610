import { isDeepStrictEqual } from 'node:util';
import { KeepsakeError } from '../../base/errors.js';
import { readIfPresent } from '../../base/files.js';
import { Signal } from '../../base/signal.js';
import { fileInside } from '../containment.js';
import { SETTINGS_PATH } from '../layout.js';
import type { Problem } from '../problems.js';
import type { ReadingRules } from '../read-record.js';
import { createRedactor } from '../redaction/redactor.js';
import { schemasIn } from '../schemas/index.js';
import { FORMAT, type Settings, settingsSchema } from './schema.js';
import { readSettings } from './settings-file.js';

function rulesFor({ time_zone: zone, redaction }: Settings): ReadingRules {
  return { zone, schemas: schemasIn(zone), redactor: createRedactor(redaction) };
}

/** The vault's `keepsake.yaml` as last read. While it is unreadable, the last good settings stay in force. */
export class SharedSettings {
  readonly changed = new Signal();
  current: Settings = settingsSchema.parse({});
  /** Replaced only when files would read differently. */
  rules: ReadingRules = rulesFor(this.current);
  problems: Problem[] = [];
  readonly #root: string;
  #bytes: Buffer | undefined;

  constructor(root: string) {
    this.#root = root;
    this.reload();
  }

  reload(): void {
    const bytes = readIfPresent(fileInside(this.#root, SETTINGS_PATH));
    // An editor may be between removing the file and writing it again.
    if (!bytes || this.#bytes?.equals(bytes)) return;
    this.#bytes = bytes;
    const { settings = this.current, faults } = readSettings(bytes, settingsSchema);
    this.problems = faults.map((fault) => fault.at(SETTINGS_PATH));
    const before = this.current;
    this.current = settings;
    if (before.time_zone !== settings.time_zone || !isDeepStrictEqual(before.redaction, settings.redaction))
      this.rules = rulesFor(settings);
    if (!isDeepStrictEqual(before, settings)) this.changed.emit();
  }

  requireKnownFormat(): void {
    if (this.current.format <= FORMAT) return;
    throw new KeepsakeError(
      'unavailable',
      `The vault has format ${this.current.format}, and this Keepsake knows formats up to ${FORMAT}. Upgrade Keepsake. Nothing was changed.`,
    );
  }
}
