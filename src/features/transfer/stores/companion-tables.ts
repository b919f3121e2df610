import { REPEAT_RULES } from '../../memos/index.js';
import { MACHINERY } from '../chats/chat-format.js';
import { sideNamed } from '../chats/content.js';
import {
  type Found,
  type FoundMessage,
  type FoundRecord,
  leftOut,
  type MessageName,
  skipped,
} from '../found.js';
import { groupBy, type Loose, object, string, strings, unpacked } from '../loose.js';
import type { Database } from '../source/sqlite.js';
import { datesOf, firstTime } from '../times.js';
import { remarksOf } from './remarks.js';

// The tables that Ombre and Serein, which grew from it, have in common.

/** Both read a lock that has no offset in China's time. */
const LOCK_ZONE = 'UTC+8';

export const DELETED = 'entries that were deleted or retracted';

export const statusOf = (state: unknown): string | undefined =>
  state === 'archived' || state === 'superseded' ? state : undefined;

/** A diary or darkroom entry. With a lock that cannot be read it stays out, since it would arrive open. */
export function diaryOf(
  source: string,
  sourceId: string,
  entry: Loose,
  comments: readonly Loose[],
  zone: string,
): Found {
  const body = string(entry.body_md ?? entry.content ?? entry.note);
  if (entry.deleted_at || /^(deleted|retracted)$/.test(String(entry.visibility))) return leftOut(DELETED);
  if (!body?.trim()) return skipped(`diary ${sourceId}`, 'It is empty.');
  const written = string(entry.unlock_at ?? entry.locked_until);
  const unlock_at = firstTime(LOCK_ZONE, written);
  if (written?.trim() && !unlock_at)
    return skipped(`diary ${sourceId}`, `Its lock "${written}" is not a time.`);
  const fields = {
    ...datesOf(zone, entry.day ?? entry.date, entry.created_at),
    author: string(entry.author),
    status: statusOf(entry.visibility),
    unlock_at,
    tags: strings(unpacked(entry.emotion_tags) ?? entry.tags),
    comments: remarksOf(comments, zone),
  };
  return { type: 'record', kind: 'diary', source, sourceId, title: string(entry.title), body, fields };
}

/** Row numbers start at 1 in every store, so the time of writing is part of an entry's name. */
export const diaryId = ({ id, created_at, day, date }: Loose): string => `${id} ${created_at ?? day ?? date}`;

export function* diariesIn(
  database: Database,
  source: string,
  [entries, comments]: [string, string],
  zone: string,
): Generator<Found> {
  const byEntry = groupBy(database.rows(comments), (comment) => comment.entry_id ?? comment.diary_id);
  for (const entry of database.rows(entries))
    yield diaryOf(source, diaryId(entry), entry, byEntry.get(String(entry.id)) ?? [], zone);
}

export function* memosIn(database: Database, source: string, zone: string): Generator<FoundRecord> {
  for (const row of database.rows('reminders')) {
    const count = (key: string): [string, number | undefined] => [
      key,
      Number(row[key]) > 0 ? Number(row[key]) : undefined,
    ];
    yield {
      type: 'record',
      kind: 'memo',
      source,
      sourceId: String(row.id),
      title: string(row.title),
      body: string(row.content) ?? string(row.title) ?? '',
      fields: {
        ...datesOf(zone, undefined, row.created_at),
        status:
          row.status === 'active' || row.status === 'done' || !row.status ? string(row.status) : 'archived',
        repeat_rule: REPEAT_RULES.find((rule) => rule === row.repeat_rule),
        start_at: firstTime(LOCK_ZONE, row.start_at, row.next_due_at),
        end_at: firstTime(LOCK_ZONE, row.end_at),
        ...Object.fromEntries(
          ['interval_rounds', 'daily_limit', 'max_injections', 'cooldown_minutes'].map(count),
        ),
      },
    };
  }
}

export const originalKey = (...parts: unknown[]): string =>
  JSON.stringify(parts.map((part) => string(part) ?? ''));

/** The archived originals, by conversation. Each is entered in `names` under the keys by which evidence cites it. */
export function* originalsIn(
  database: Database,
  source: string,
  names = new Map<string, MessageName>(),
): Generator<Found> {
  const sessions = new Map<string, FoundMessage[]>();
  for (const row of database.rows('raw_events', 'ORDER BY rowid')) {
    const role = sideNamed(row.role);
    if (!role) {
      yield leftOut(MACHINERY);
      continue;
    }
    const conversation = string(row.conversation_id) ?? string(row.session_id) ?? 'main';
    const sourceId = string(row.source_event_id) ?? String(row.id);
    const speaker = string(object(unpacked(row.metadata_json)).speaker);
    const message = { sourceId, role, speaker, time: row.created_at, text: string(row.text) ?? '' };
    if (!sessions.get(conversation)?.push(message)) sessions.set(conversation, [message]);
    for (const session of [row.session_id, row.conversation_id])
      for (const id of [row.id, row.source_event_id])
        names.set(originalKey(row.source, session, id), { source, conversation, sourceId });
  }
  for (const [conversation, messages] of sessions) yield { type: 'chat', source, conversation, messages };
}
