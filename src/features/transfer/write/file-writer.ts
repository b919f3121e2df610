import { readIfPresent } from '../../../base/files.js';
import { redactedFile, secretsIn } from '../../../sync/secrets.js';
import { fileInside } from '../../../vault/containment.js';
import { dayOf } from '../../../vault/dates.js';
import { forgottenName, isForgottenList } from '../../../vault/forgotten.js';
import type { Kind } from '../../../vault/kinds.js';
import { schemasIn } from '../../../vault/kinds.js';
import { SETTINGS_PATH } from '../../../vault/layout.js';
import { readContent } from '../../../vault/read-file.js';
import type { ReadingRules } from '../../../vault/read-record.js';
import { isKind, type VaultRecord } from '../../../vault/record.js';
import { createRedactor } from '../../../vault/redaction/redactor.js';
import { settingsSchema } from '../../../vault/settings/schema.js';
import { changeSetting, readSettings } from '../../../vault/settings/settings-file.js';
import { appendMessages, markMessages } from '../../../vault/transcript/append.js';
import { type ConversationHead, conversationKey } from '../../../vault/transcript/message.js';
import type { TranscriptFile } from '../../../vault/transcript/read-transcript.js';
import { leftOut, skipped } from '../found.js';
import type { PreparedFile } from '../prepared.js';
import { type Destination, DIFFERS, FORGOTTEN, type Writing } from './destination.js';
import { notePath } from './record-names.js';

/** Puts whole files into the vault: those of another vault at their own paths, and the images among notes. */
export class FileWriter {
  readonly conversations = new Map<string, ConversationHead>();
  readonly #to: Destination;
  readonly #notesAs: Kind;
  /** An empty vault takes over the settings, guides and templates too. */
  readonly #wasEmpty: boolean;
  readonly #restoredIds = new Set<string>();
  /** For each attachment, whether anything that is not forgotten has it. */
  readonly #wanted = new Map<string | undefined, boolean>();
  #rules: ReadingRules;

  constructor(to: Destination, notesAs: Kind) {
    this.#to = to;
    this.#notesAs = notesAs;
    this.#wasEmpty = to.view.totals.records + to.view.totals.messages === 0;
    this.#rules = to.view.vault.shared.rules;
  }

  /** Counts the file. The function that it may return writes it. */
  async take(file: PreparedFile): Promise<Writing> {
    const { view, tally } = this.#to;
    const path = file.restored ? file.path : notePath(this.#notesAs, file.path, this.#to);
    const given = Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length);
    const secrets = secretsIn(view.vault, path, given).map(({ label }) => label);
    const bytes = secrets.length > 0 ? redactedFile(view.vault, path, given) : given;
    tally.secrets(secrets, path);
    const current = readIfPresent(fileInside(view.vault.root, path));
    if (path === SETTINGS_PATH) return void (await this.#takeSettings(bytes, current));
    const put = (): Promise<string> =>
      view.vault.writer.write(path, (now) => (now && !current ? undefined : bytes), file.restored);
    const { record, transcript } = readContent(path, bytes, this.#rules);
    if (transcript) return this.#takeTranscript(transcript, bytes, current, put);
    if (record) return this.#isNew(record.record, bytes, current) ? put : undefined;
    if (current?.equals(bytes) || this.#wanted.get(path) === false) return undefined;
    // The list would erase from this vault whatever the other one has forgotten.
    if (isForgottenList(path) && !this.#wasEmpty)
      return void tally.remark(leftOut('lists of what the other vault has forgotten'));
    if (current && !this.#wasEmpty) return void tally.remark(skipped(path, DIFFERS));
    tally.file(bytes.length);
    return put;
  }

  async #takeSettings(bytes: Buffer, current: Buffer | undefined): Promise<void> {
    const { view, tally, write } = this.#to;
    const { settings } = readSettings(bytes, settingsSchema);
    if (current?.equals(bytes)) return;
    if (!this.#wasEmpty || !settings)
      return tally.remark({ type: 'note', text: `This vault keeps its own ${SETTINGS_PATH}.` });
    tally.remark({
      type: 'note',
      text: `This vault is empty, so it takes over ${SETTINGS_PATH}: names, time zone and switches.`,
    });
    const zone = settings.time_zone;
    const redactor = createRedactor({ ...view.vault.shared.redaction, ...settings.redaction });
    this.#rules = { ...this.#rules, zone, schemas: schemasIn(zone), redactor };
    // The machine that ran the other vault's jobs does not know this one.
    const own = settings.worker ? changeSetting(bytes, settingsSchema, ['worker'], undefined) : bytes;
    if (write) await view.vault.writer.write(SETTINGS_PATH, () => own);
  }

  #isNew(record: VaultRecord, bytes: Buffer, current: Buffer | undefined): boolean {
    const { view, tally } = this.#to;
    if (isKind(record, 'upload')) this.#wanted.set(record.fields.file, !view.vault.forgotten.has(record.id));
    if (view.vault.forgotten.has(forgottenName(record))) {
      tally.remark(leftOut(FORGOTTEN));
      return false;
    }
    tally.record(record.kind);
    tally.day(record.date);
    // Two files of the export may claim one id, as they did in their own vault.
    const moved = this.#restoredIds.has(record.id) ? undefined : view.get(record.id);
    if (!moved || moved.path === record.path) this.#restoredIds.add(record.id);
    if (current ? !current.equals(bytes) : moved && moved.rev !== record.rev)
      tally.remark(skipped(record.path, DIFFERS));
    if (current || moved) return false;
    tally.report.records_added++;
    return true;
  }

  #takeTranscript(file: TranscriptFile, bytes: Buffer, current: Buffer | undefined, put: Writing): Writing {
    const { view, tally } = this.#to;
    const { head, marks } = file;
    const kept = file.messages.filter(({ id }) => !view.vault.forgotten.has(id));
    for (const { id, attachments = [] } of file.messages)
      for (const { path } of attachments)
        this.#wanted.set(path, this.#wanted.get(path) || !view.vault.forgotten.has(id));
    const fresh = kept.filter(({ id }) => !view.storedMessage(id)).map((message) => message.toJSON());
    this.conversations.set(conversationKey(head), head);
    tally.report.conversations = this.conversations.size;
    tally.report.messages += kept.length;
    tally.report.added += fresh.length;
    tally.remark(leftOut(FORGOTTEN, file.messages.length - kept.length));
    for (const { time, timeUnknown } of kept) if (!timeUnknown) tally.day(dayOf(time, this.#rules.zone));
    if (current?.equals(bytes)) return undefined;
    const grown = !current || current.equals(bytes.subarray(0, current.length));
    if (grown && kept.length === file.messages.length) return put;
    const newer = marks.filter(({ id, at }) =>
      [...view.marksOn(id)].every((own) => Date.parse(own.at) < Date.parse(at)),
    );
    return async () => {
      await appendMessages(view.vault, { ...head, imported: true }, fresh);
      await markMessages(
        view.vault,
        { ...head, imported: true },
        newer.filter(({ id }) => !view.vault.forgotten.has(id)),
      );
    };
  }
}
