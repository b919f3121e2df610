import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { oneLine } from '../../base/text.js';
import { givenMoment } from '../../vault/day-range.js';
import { statusesOf } from '../../vault/kinds.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import { updateRecord } from '../../vault/write-record.js';
import { correctedTitle } from './corrected-title.js';
import { domainName, requireText, titleFrom } from './wording.js';

export interface MemoryEdit {
  title?: string | undefined;
  content?: string | undefined;
  cues?: readonly string[] | undefined;
  /** Empty removes it. */
  date?: string | undefined;
  domain?: string | undefined;
  status?: string | undefined;
  surface?: boolean | undefined;
  favorite?: boolean | undefined;
}

function changedFields(view: View, record: VaultRecord, edit: MemoryEdit, body: string | undefined) {
  const fields: Record<string, unknown> = {};
  const moment = edit.date ? givenMoment('date', edit.date, view.settings.time_zone) : undefined;
  // A title that only repeated the old opening words would keep them alive.
  const follows =
    body !== undefined && record.title === titleFrom(record.body) && !record.body.startsWith('#');
  if (edit.title !== undefined) fields.title = oneLine(edit.title) || undefined;
  else if (follows) fields.title = titleFrom(body);
  else if (body !== undefined && isKind(record, 'event') && record.fields.written_by) {
    const title = correctedTitle(record.title, record.body, body);
    if (title !== record.title) fields.title = title;
  }
  if (edit.cues) fields.cues = edit.cues.length > 0 ? edit.cues : undefined;
  if (edit.date !== undefined)
    Object.assign(fields, { date: moment?.time ?? moment?.day, undated: moment ? undefined : true });
  if (edit.domain !== undefined) fields.domain = domainName(edit.domain);
  for (const key of ['status', 'surface', 'favorite'] as const)
    if (edit[key] !== undefined && edit[key] !== record[key]) fields[key] = edit[key];
  return fields;
}

/** Archiving, deleting and restoring are changes of `status`; the file stays. */
export function editMemory(
  view: View,
  record: VaultRecord,
  edit: MemoryEdit,
  rev?: string,
): Promise<VaultRecord> {
  if (Object.values(edit).every((value) => value === undefined))
    throw new KeepsakeError(
      'invalid',
      'Nothing to change. Give title, content, cues, date, domain, status, surface or favorite.',
    );
  const statuses = statusesOf(record.kind);
  if (edit.status !== undefined && !statuses.includes(edit.status))
    throw new KeepsakeError('invalid', `status: A ${record.kind} is one of ${statuses.join(', ')}.`);
  const body =
    edit.content === undefined ? undefined : redactMemory(requireText(edit.content), view.redactor);
  return updateRecord(
    view.vault,
    record,
    (now) => ({ body, fields: changedFields(view, now, edit, body) }),
    rev,
  );
}

export interface NewAnnotation {
  id: string;
  content: string;
  author: string | undefined;
  role: string;
}

/** Adds a remark beside the body, which stays as it is. A repeated id adds nothing. */
export function annotate(
  view: View,
  record: VaultRecord,
  { id, content, author, role }: NewAnnotation,
): Promise<VaultRecord> {
  const annotation = {
    id,
    author,
    role,
    time: view.now(),
    text: redactMemory(requireText(content), view.redactor),
  };
  return updateRecord(view.vault, record, ({ annotations }) =>
    annotations.some((known) => known.id === id)
      ? {}
      : { fields: { annotations: [...annotations, annotation] } },
  );
}
