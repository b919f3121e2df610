import { KeepsakeError } from '../base/errors.js';
import { dayAt } from './dates.js';
import { decodeText, encodeText } from './encoding.js';
import { readFrontMatter } from './front-matter.js';
import { newId } from './ids.js';
import type { Kind } from './kinds.js';
import { newRecordPath, placementOf } from './layout.js';
import { FileFault } from './problems.js';
import { readContent } from './read-file.js';
import { isKind, MAIN_SPACE, type RecordOf, type VaultRecord } from './record.js';
import { type Fields, patchRecord, renderRecord } from './record-text.js';
import { redactFields } from './redaction/fields.js';
import { fieldsWithSecretsKept, withSecretsKept } from './redaction/restore.js';
import type { Vault } from './vault.js';

export interface NewRecord<K extends Kind> {
  kind: K;
  title: string;
  body: string;
  space: string;
  /** If a record has this id already, that record is returned and nothing is written. A forgotten id is refused. */
  id?: string | undefined;
  project?: string | undefined;
  /** Further front matter. `date` is today unless given; give `undefined` for none. */
  fields?: Fields;
  /** Default: a readable name in the kind's folder. */
  path?: string;
}

export interface Edit {
  /** `undefined` removes a key. */
  fields?: Fields;
  body?: string | undefined;
}

/** Refuses bytes that would not read back, or that would bring a problem that the file does not have yet. */
function validate(vault: Vault, path: string, bytes: Buffer): Buffer {
  const { record, problems } = readContent(path, bytes, vault.shared.rules);
  const cause = (message: string): string => message.replace(/^Line \d+: /, '');
  const known = vault.reader.problemsAt(path).map(({ message }) => cause(message));
  const fresh = problems.find(({ code, message }) => code !== 'secret' && !known.includes(cause(message)));
  if (record && !fresh) return bytes;
  const code = fresh?.code === 'too_large' ? 'too_large' : 'invalid';
  throw new KeepsakeError(code, cause(fresh?.message ?? `${path} would not be read as a record.`));
}

function written<K extends Kind>(record: VaultRecord | undefined, kind: K): RecordOf<K> {
  if (record && isKind(record, kind)) return record;
  throw new KeepsakeError('conflict', `The id or path is taken by something that is not a ${kind}.`);
}

/** Redacts, validates and writes a new record. */
export function createRecord<K extends Kind>(vault: Vault, draft: NewRecord<K>): Promise<RecordOf<K>> {
  const { kind, project, id = newId(kind) } = draft;
  return vault.writer.inTurn(`id ${id}`, async () => {
    if (vault.catalog.get(id)) return written(vault.catalog.get(id), kind);
    vault.forgotten.refuse(id);
    const today = dayAt(vault.clock.now(), vault.settings.time_zone);
    const fields = redactFields(
      { title: draft.title || undefined, date: today, ...draft.fields },
      vault.redactor,
    );
    const day = /^\d{4}-\d\d/.test(String(fields.date)) ? String(fields.date) : today;
    const title = String(fields.title ?? '');
    const short = draft.path ?? newRecordPath({ kind, id, title, day, project });
    const path =
      vault.reader.knows(short) && !draft.path ? short.replace(/--\w*\.md$/, `--${newId(kind)}.md`) : short;
    const space = draft.space === MAIN_SPACE ? undefined : draft.space;
    const front = {
      id,
      ...fields,
      space,
      project: placementOf(path)?.project === project ? undefined : project,
    };
    const bytes = Buffer.from(renderRecord(front, vault.redactor.redact(draft.body)));
    const stored = await vault.writer.write(path, (current) => {
      if (current) throw new KeepsakeError('conflict', `${path} exists already.`);
      return validate(vault, path, bytes);
    });
    return written(vault.catalog.at(stored), kind);
  });
}

/** The record as the disk has it at this moment, which the watcher may not have seen yet. */
function latest<K extends Kind>(vault: Vault, { id, kind, path }: RecordOf<K>, rev?: string): RecordOf<K> {
  const record = vault.catalog.at(vault.reader.refresh(path));
  if (!record) {
    const [problem] = vault.reader.problemsAt(path);
    if (problem)
      throw new KeepsakeError('conflict', `${path} cannot be edited until it is mended. ${problem.message}`);
    throw new KeepsakeError('not_found', `${path} was moved or removed just now.`);
  }
  if (record.id !== id || (rev !== undefined && rev !== record.rev))
    throw new KeepsakeError(
      'conflict',
      `${path} has changed since it was read. Read it again, then repeat the edit.`,
    );
  return written(record, kind);
}

/**
 * Changes the given keys and body in place, and no other byte. With `rev`, only if the file still has that
 * revision. An edit given as a function sees the record as it is at the moment of writing.
 */
export async function updateRecord<K extends Kind>(
  vault: Vault,
  record: RecordOf<K>,
  edit: Edit | ((latest: RecordOf<K>) => Edit),
  rev?: string,
): Promise<RecordOf<K>> {
  const path = await vault.writer.write(record.path, (current) => {
    const now = latest(vault, record, rev);
    const { fields = {}, body } = typeof edit === 'function' ? edit(now) : edit;
    const decoded = decodeText(current ?? Buffer.alloc(0));
    const matter = readFrontMatter(decoded.text);
    const clean = fieldsWithSecretsKept(matter.values, fields, vault.redactor);
    const cleanBody =
      body === undefined || body === now.body
        ? undefined
        : withSecretsKept(matter.body, body, vault.redactor);
    const id = vault.catalog.declaresId(now) ? {} : { id: now.id };
    try {
      if (patchRecord(decoded.text, clean, cleanBody) === patchRecord(decoded.text, {})) return undefined;
      const text = patchRecord(decoded.text, { ...id, ...clean }, cleanBody);
      return validate(vault, now.path, encodeText({ ...decoded, text }));
    } catch (error) {
      if (!(error instanceof FileFault)) throw error;
      throw new KeepsakeError(
        'invalid',
        `This edit would break the front matter of ${now.path}. ${error.message}`,
      );
    }
  });
  return written(vault.catalog.at(path), record.kind);
}

/** Removes the file. For a delete that can be undone without history, set `status: deleted` instead. */
export async function removeRecord(vault: Vault, record: VaultRecord, rev?: string): Promise<void> {
  await vault.writer.write(record.path, () => {
    latest(vault, record, rev);
    return null;
  });
}
