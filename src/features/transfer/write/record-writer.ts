import { forEachPaced } from '../../../base/pacing.js';
import { oneLine } from '../../../base/text.js';
import { bodyHash } from '../../../vault/ids.js';
import type { Kind } from '../../../vault/kinds.js';
import { stemOf } from '../../../vault/layout.js';
import { messageLink, recordLink } from '../../../vault/links.js';
import type { VaultRecord } from '../../../vault/record.js';
import { cleanBody, type Fields } from '../../../vault/record-text.js';
import { cleanHead } from '../../../vault/transcript/append.js';
import { messageId } from '../../../vault/transcript/message.js';
import { createRecord, updateRecord } from '../../../vault/write-record.js';
import { storeUpload } from '../../arcs/index.js';
import { writeDiary } from '../../diary/index.js';
import { importFact } from '../../facts/index.js';
import { plainText, titleFrom } from '../../records/index.js';
import { leftOut, type RecordName, skipped } from '../found.js';
import { string } from '../loose.js';
import type { PreparedRecord } from '../prepared.js';
import { firstMoment } from '../times.js';
import { type Destination, DIFFERS, FORGOTTEN, type Writing } from './destination.js';
import { idOf, notePath } from './record-names.js';

const likeness = (path: string, body: string): string => bodyHash(`${stemOf(path)}\n${body}`);
const isFilled = (value: unknown): boolean => value !== null && !(Array.isArray(value) && value.length === 0);

/** Writes the records of one import that are new. One that the vault has is never changed. */
export class RecordWriter {
  readonly #to: Destination;
  /** The hash of the body of each record that this import has taken. */
  readonly #taken = new Map<string, string>();
  /** An upload's own id comes from its content. */
  readonly #uploads = new Map<string, VaultRecord>();
  readonly #present = new Map<Kind, Set<string>>();

  constructor(to: Destination) {
    this.#to = to;
  }

  /** Whether the record is in the vault, or would be after this preview. */
  has(name: RecordName): boolean {
    return this.#taken.has(idOf(name, this.#to.space)) || this.record(name) !== undefined;
  }

  record(name: RecordName): VaultRecord | undefined {
    const id = idOf(name, this.#to.space);
    return this.#uploads.get(id) ?? this.#to.view.get(id);
  }

  async take(found: PreparedRecord): Promise<Writing> {
    const { view, space, tally } = this.#to;
    const id = idOf(found, space);
    if (view.vault.forgotten.has(id)) return void tally.remark(leftOut(FORGOTTEN));
    const body = cleanBody(view.redactor.redact(found.body));
    // A darkroom entry's title is as private as its text.
    const where =
      found.path ?? `${found.kind} ${(!found.fields?.unlock_at && found.title) || found.sourceId}`;
    tally.record(found.kind);
    tally.secrets(found.secrets, where);
    tally.day(firstMoment(view.settings.time_zone, found.fields?.date, found.fields?.created)?.day);
    // Asked even for a record that is there, since that is what joins a project which was unknown before.
    const project = await this.#to.projectOf(found);
    const known = view.get(id);
    const earlier = this.#taken.get(id) ?? (known && bodyHash(view.isSealed(known) ? body : known.body));
    if (earlier !== undefined && earlier !== bodyHash(body)) tally.remark(skipped(where, DIFFERS));
    if (earlier !== undefined || (await this.#isCopy(found, body, project))) return undefined;
    this.#taken.set(id, bodyHash(body));
    tally.report.records_added++;
    return () => this.#write({ ...found, body }, id, project);
  }

  /** A folder of notes may come again under another name, and a rule or an entry may be there in its own right. */
  async #isCopy(found: PreparedRecord, body: string, project: string | undefined): Promise<boolean> {
    const { kind, path, content, title } = found;
    if (content) {
      const twin = this.#to.view
        .ofKind('upload')
        .find(
          (upload) =>
            upload.space === this.#to.space &&
            upload.title === title &&
            upload.aliases.includes(found.sourceId),
        );
      if (twin) this.#uploads.set(idOf(found, this.#to.space), twin);
      return twin !== undefined;
    }
    if (path === undefined && !found.unique) return false;
    const saying = (text: string, home: string | undefined): string =>
      bodyHash(`${home}\n${plainText(text)}`);
    let present = this.#present.get(kind);
    if (!present) {
      const marks = new Set<string>();
      await forEachPaced(this.#to.view.ofKind(kind), (other) => {
        if (other.space !== this.#to.space) return;
        marks.add(path === undefined ? saying(other.body, other.project) : likeness(other.path, other.body));
      });
      present = marks;
      this.#present.set(kind, marks);
    }
    return present.has(
      path === undefined ? saying(body, project) : likeness(notePath(kind, path, this.#to), body),
    );
  }

  #links({ links = {}, evidence = [] }: PreparedRecord): Fields {
    const { view, space } = this.#to;
    const messages = evidence.flatMap(
      ({ sourceId, ...chat }) =>
        view.storedMessage(messageId(cleanHead({ ...chat, space }, view.redactor), [sourceId])) ?? [],
    );
    const resolved = Object.entries(links).map(([key, names = []]) => {
      const targets = [...new Set([names].flat().flatMap((name) => this.record(name) ?? []))].map(recordLink);
      return [key, Array.isArray(names) ? targets : targets[0]];
    });
    return { ...Object.fromEntries(resolved), evidence: [...new Set(messages)].map(messageLink) };
  }

  async #write(found: PreparedRecord, id: string, project: string | undefined): Promise<void> {
    const { view, space } = this.#to;
    const { kind, body, source, sourceId, path, content } = found;
    const title = oneLine(found.title ?? '') || (path ? '' : titleFrom(body));
    const all = {
      ...found.fields,
      ...this.#links(found),
      source,
      source_id: view.redactor.redact(sourceId),
    };
    const filled = Object.entries(all).filter(([, value]) => isFilled(value));
    const fields: Fields = { date: undefined, created: undefined, ...Object.fromEntries(filled) };
    if (content) {
      const upload = await storeUpload(view, { space, name: title, bytes: Buffer.from(content) });
      this.#uploads.set(
        id,
        await updateRecord(view.vault, upload, { fields: { aliases: [...upload.aliases, sourceId] } }),
      );
    } else if (kind === 'fact')
      await importFact(view.for('learn').beside({ space, project }), this.#to.knowledge, {
        id,
        text: body,
        source,
        date: string(fields.date),
        about: fields.about ? { name: string(fields.about) } : undefined,
        confidential: fields.in_profile === false,
      });
    else if (typeof fields.unlock_at === 'string')
      await writeDiary(view, { id, space, title, content: body, unlockAt: fields.unlock_at, fields });
    else {
      const place = path === undefined ? {} : { path: notePath(kind, path, this.#to) };
      await createRecord(view.vault, { kind, id, space, title, body, project, fields, ...place });
    }
  }
}
