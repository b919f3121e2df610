import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { oneLine } from '../../base/text.js';
import { startOf } from '../../vault/dates.js';
import { givenMoment } from '../../vault/day-range.js';
import { sealLetter } from '../../vault/envelope.js';
import type { RecordOf } from '../../vault/record.js';
import { cleanBody, type Fields } from '../../vault/record-text.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';
import { editMemory, type MemoryEdit, type NewAnnotation, requireText, titleFrom } from '../records/index.js';

export type DiaryEntry = RecordOf<'diary'>;

export interface NewEntry {
  id?: string | undefined;
  space: string;
  content: string;
  title?: string | undefined;
  date?: string | undefined;
  author?: string | undefined;
  unlockAt?: string | undefined;
  /** Further front matter, for importers. It is not sealed. */
  fields?: Fields;
}

/** With a future `unlockAt`, title and body are sealed before anything is written, the file's name included. */
export function writeDiary(view: View, entry: NewEntry): Promise<DiaryEntry> {
  const { id, space, author } = entry;
  const zone = view.settings.time_zone;
  const body = cleanBody(redactMemory(requireText(entry.content), view.redactor));
  const title = view.redactor.redact(oneLine(entry.title ?? '')) || titleFrom(body);
  const given = entry.date ? givenMoment('date', entry.date, zone) : undefined;
  const unlock_at = entry.unlockAt
    ? startOf(givenMoment('unlock_at', entry.unlockAt, zone), zone)
    : undefined;
  const date = given?.time ?? given?.day ?? view.today();
  const fields = { date, created: view.now(), author, unlock_at, ...entry.fields };
  if (unlock_at === undefined || Date.parse(unlock_at) <= view.clock.now())
    return createRecord(view.vault, { kind: 'diary', id, space, title, body, fields });
  const sealed = sealLetter({ unlock_at, title, body });
  return createRecord(view.vault, {
    kind: 'diary',
    id,
    space,
    title: '',
    body: '',
    fields: { ...fields, sealed },
  });
}

export function requireUndeleted(entry: DiaryEntry): DiaryEntry {
  if (entry.status !== 'deleted') return entry;
  throw new KeepsakeError('not_found', 'This diary entry was deleted. restore_diary brings it back.');
}

/** The earlier text stays in the vault's history. */
export function reviseDiary(
  view: View,
  entry: DiaryEntry,
  change: Pick<MemoryEdit, 'content' | 'title' | 'date'>,
  rev?: string,
): ReturnType<typeof editMemory> {
  if (Object.values(change).every((value) => value === undefined))
    throw new KeepsakeError('invalid', 'Nothing to change. Give content, title or date.');
  return editMemory(view, requireUndeleted(entry), change, rev);
}

/** A repeated id adds nothing. */
export function commentOnDiary(
  view: View,
  entry: DiaryEntry,
  { id, content, author, role }: NewAnnotation,
): Promise<DiaryEntry> {
  const text = redactMemory(requireText(content), view.redactor);
  const comment = { id, author, role, time: view.now(), text };
  return updateRecord(view.vault, requireUndeleted(entry), ({ fields: { comments } }) =>
    comments.some((known) => known.id === id) ? {} : { fields: { comments: [...comments, comment] } },
  );
}
