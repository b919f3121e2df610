import { forEachPaced } from '../../base/pacing.js';
import { oneLine } from '../../base/text.js';
import { titleFrom } from '../../memory/scenes.js';
import { bodyHash, derivedId } from '../../vault/ids.js';
import { KINDS, type Kind } from '../../vault/kinds.js';
import { stemOf } from '../../vault/layout.js';
import { messageLink, recordLink } from '../../vault/links.js';
import { MAIN_SPACE, type VaultRecord } from '../../vault/record.js';
import { cleanBody, type Fields } from '../../vault/record-text.js';
import { cleanHead } from '../../vault/transcript/append.js';
import { messageId } from '../../vault/transcript/message.js';
import { leftOut, type RecordName, skipped } from '../found.js';
import type { PreparedRecord } from '../prepared.js';
import { firstMoment } from '../times.js';
import { type Destination, FORGOTTEN } from './destination.js';
import { writeOfKind } from './kinds.js';

/** Long and plain enough to be no other record's id by chance. */
const DISTINCT_ID = /^(?=.*\d)[\w-]{8,100}$/;

export const notesFolder = (kind: Kind): string => KINDS[kind].folder || 'documents';

/** The source's own id where that is safe, so that prompts and links which hold it keep working. */
function idOf({ kind, source, sourceId }: RecordName, space: string): string {
  return space === MAIN_SPACE && DISTINCT_ID.test(sourceId) ? sourceId : derivedId(kind, source, space, sourceId);
}

const likeness = (path: string, body: string): string => bodyHash(`${stemOf(path)}\n${body}`);

/** Writes the records of one import that are new. One that the vault has is never changed. */
export class RecordWriter {
  readonly #to: Destination;
  /** The hash of the body of each record that this import has taken. */
  readonly #taken = new Map<string, string>();
  #notes: Set<string> | undefined;

  constructor(to: Destination) {
    this.#to = to;
  }

  /** Counts the record. The function that it may return writes it. */
  async take(found: PreparedRecord): Promise<(() => Promise<void>) | undefined> {
    const { vault, space, tally, write } = this.#to;
    const id = idOf(found, space);
    if (this.#to.isForgotten(id)) return void tally.remark(leftOut(FORGOTTEN));
    const body = cleanBody(vault.redactor.redact(found.body));
    // A darkroom entry's title is as private as its text.
    const where = found.path ?? `${found.kind} ${(!found.fields?.unlock_at && found.title) || found.sourceId}`;
    tally.record(found.kind);
    tally.secrets(found.secrets, where);
    tally.day(firstMoment(vault.settings.time_zone, found.fields?.date, found.fields?.created)?.day);
    const known = vault.catalog.get(id);
    const earlier = this.#taken.get(id) ?? (known && (known.body === '' ? bodyHash(body) : bodyHash(known.body)));
    if (earlier !== undefined && earlier !== bodyHash(body) && found.kind !== 'upload')
      tally.remark(skipped(where, 'The vault has another version of it, which is kept.'));
    if (earlier !== undefined || (await this.#isCopy(found, body))) return undefined;
    this.#taken.set(id, bodyHash(body));
    tally.report.records_added++;
    return write ? () => this.#write({ ...found, body }, id) : undefined;
  }

  /** A folder of notes may come again under another name. */
  async #isCopy({ kind, path }: PreparedRecord, body: string): Promise<boolean> {
    if (path === undefined) return false;
    const { vault, space } = this.#to;
    if (!this.#notes) {
      const notes = new Set<string>();
      await forEachPaced(vault.catalog.ofKind(kind), (note) => {
        if (note.space === space) notes.add(likeness(note.path, note.body));
      });
      this.#notes = notes;
    }
    return this.#notes.has(likeness(path, body));
  }

  #linked = (name: RecordName | undefined): VaultRecord | undefined =>
    name && this.#to.vault.catalog.get(idOf(name, this.#to.space));

  #links({ links = {}, evidence = [] }: PreparedRecord): Fields {
    const { vault, space } = this.#to;
    const messages = evidence.flatMap(
      ({ sourceId, ...chat }) =>
        vault.archive.stored(messageId(cleanHead({ ...chat, space }, vault.redactor), [sourceId])) ?? [],
    );
    const resolved = Object.entries(links).map(([key, names]) => {
      const targets = [...new Set([names].flat().flatMap((name) => this.#linked(name) ?? []))].map(recordLink);
      return [key, Array.isArray(names) ? targets : targets[0]];
    });
    return { ...Object.fromEntries(resolved), evidence: [...new Set(messages)].map(messageLink) };
  }

  async #write(found: PreparedRecord, id: string): Promise<void> {
    const { vault, space } = this.#to;
    const { kind, body, source, sourceId, directory } = found;
    const all = { ...found.fields, ...this.#links(found), source, source_id: vault.redactor.redact(sourceId) };
    const filled = Object.entries(all).filter(([, value]) => value !== null && !(Array.isArray(value) && !value.length));
    const folder = space === MAIN_SPACE ? notesFolder(kind) : `${notesFolder(kind)}/${space}`;
    const [from, to] = [found.links?.from, found.links?.to].flat().map(this.#linked);
    await writeOfKind(
      vault,
      {
        kind,
        id,
        space,
        title: oneLine(found.title ?? (found.path ? '' : titleFrom(body))),
        body,
        project: directory === undefined ? undefined : await this.#to.projectAt(directory),
        fields: { date: undefined, ...Object.fromEntries(filled) },
        ...(found.path && { path: `${folder}/${safeName(found.path, this.#to)}` }),
      },
      { content: found.content, from, to },
    );
  }
}

/** A note's name comes from its title, and may hold whatever that does. */
export function safeName(path: string, { vault }: Destination): string {
  const [, stem = path, ending = ''] = /^(.*)(\.\w+)$/s.exec(path) ?? [];
  return stem.split('/').map((name) => vault.redactor.redact(name).replace(/\[Filtered:[^\]]*\]/g, 'filtered')).join('/') + ending;
}
