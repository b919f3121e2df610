import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { KeepsakeError } from '../../base/errors.js';
import { PRIVATE_MODE, readIfPresent } from '../../base/files.js';
import { Signal } from '../../base/signal.js';
import { fileInside } from '../containment.js';
import { schemasIn } from '../kinds.js';
import { SETTINGS_PATH } from '../layout.js';
import { readOwnNotes } from '../own-notes.js';
import type { FileFault, Problem } from '../problems.js';
import type { ReadingRules } from '../read-record.js';
import { OwnWords } from '../redaction/own-words.js';
import { createRedactor } from '../redaction/redactor.js';
import { isKnownFormat, type RedactionSettings, type Settings, settingsSchema } from './schema.js';
import { readSettings } from './settings-file.js';

/** The settings that hide things. Their defaults hide nothing, so a bad value must not fall back to them. */
const GUARDS = ['domain_policies', 'redaction'] as const;

function rulesFor(
  zone: string,
  redaction: RedactionSettings,
  ownNotes: ReadingRules['ownNotes'],
): ReadingRules {
  return { zone, schemas: schemasIn(zone), redactor: createRedactor(redaction), ownNotes };
}

/** The vault's `keepsake.yaml` as last read. While it is unreadable, the last good settings stay in force. */
export class SharedSettings {
  readonly changed = new Signal();
  current: Settings = settingsSchema.parse({});
  readonly ownWords: OwnWords;
  /** What this machine filters. */
  redaction: RedactionSettings = this.current.redaction;
  /** Replaced only when files would read differently. */
  rules: ReadingRules = rulesFor(this.current.time_zone, this.redaction, new Set());
  problems: Problem[] = [];
  readonly #root: string;
  readonly #lastGoodFile: string | undefined;
  #lastGood: Settings | undefined;
  /** Why it is not known what the settings hide, while it is not. */
  #unknown: FileFault | undefined;
  #bytes: Buffer | undefined;

  /** `lastGoodFile`, in the home, carries the last good settings over a restart. */
  constructor(root: string, lastGoodFile?: string, home?: string) {
    this.#root = root;
    this.ownWords = new OwnWords(home);
    this.#lastGoodFile = lastGoodFile;
    const kept = lastGoodFile && readIfPresent(lastGoodFile);
    if (kept) this.#lastGood = readSettings(kept, settingsSchema).settings;
    this.reload();
  }

  reload(): void {
    const ownNotes = new Set(readOwnNotes(this.#root) ?? this.rules.ownNotes);
    if (!isDeepStrictEqual(ownNotes, this.rules.ownNotes)) this.rules = { ...this.rules, ownNotes };
    const bytes = readIfPresent(fileInside(this.#root, SETTINGS_PATH));
    // An editor may be between removing the file and writing it again.
    if (!bytes || this.#bytes?.equals(bytes)) return;
    this.#bytes = bytes;
    const { settings: read, faults } = readSettings(bytes, settingsSchema);
    this.problems = faults.map((fault) => fault.at(SETTINGS_PATH));
    const faultIn = (key: string): FileFault | undefined =>
      faults.find(({ message }) => message.startsWith(key));
    const [before, good] = [this.current, this.#lastGood];
    const spoilt = GUARDS.filter(faultIn);
    const kept = Object.fromEntries(good ? spoilt.map((key) => [key, good[key]]) : []);
    const settings: Settings = read ? { ...read, ...kept } : (good ?? before);
    this.#unknown = good ? undefined : read ? faultIn('domain_policies') : faults[0];
    if (read && spoilt.length === 0) this.#keep(read, bytes);
    this.current = settings;
    this.renewRules();
    if (!isDeepStrictEqual(before, settings)) this.changed.emit();
  }

  /** Returns whether files now read differently. */
  renewRules(): boolean {
    const { time_zone: zone, redaction: shared } = this.current;
    const { words, ...rest } = shared;
    const literals = [...this.ownWords.behind(words).values()].flatMap((word) => word ?? []);
    const redaction = { ...rest, literals };
    if (zone === this.rules.zone && isDeepStrictEqual(redaction, this.redaction)) return false;
    this.redaction = redaction;
    this.rules = rulesFor(zone, redaction, this.rules.ownNotes);
    return true;
  }

  /** Nothing may be shown or stored while it is not known what must be hidden or filtered. */
  requireRules(): void {
    if (!this.#unknown) return;
    throw new KeepsakeError(
      'unavailable',
      `Mend ${SETTINGS_PATH} first: without it, Keepsake cannot tell what to keep private. ${this.#unknown.message}`,
    );
  }

  requireKnownFormat(): void {
    if (isKnownFormat(this.current)) return;
    throw new KeepsakeError(
      'unavailable',
      `The vault has format ${this.current.format}, which this Keepsake does not know. Upgrade Keepsake. Nothing was changed.`,
    );
  }

  #keep(settings: Settings, bytes: Buffer): void {
    this.#lastGood = settings;
    if (!this.#lastGoodFile || readIfPresent(this.#lastGoodFile)?.equals(bytes)) return;
    try {
      mkdirSync(dirname(this.#lastGoodFile), { recursive: true, mode: 0o700 });
      writeFileSync(this.#lastGoodFile, bytes, { mode: PRIVATE_MODE });
    } catch {
      // Without the copy, a later fault in the file closes the gate, which is safe.
    }
  }
}
