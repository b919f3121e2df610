import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { clip } from '../../base/text.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import { updateRecord } from '../../vault/write-record.js';
import { plainText, plainTextOf, requireText, titleFrom } from '../records/index.js';
import { summaryOf } from './add.js';
import type { Note } from './notes.js';

export interface NoteChange {
  content?: string | undefined;
  summary?: string | undefined;
  branches?: readonly string[] | undefined;
  pinned?: boolean | undefined;
}

/** The one entry that holds the phrase. One that says exactly that wins over longer ones. */
export function matchNote(notes: readonly Note[], match: string): Note {
  const phrase = plainText(match);
  const holders = phrase === '' ? [] : notes.filter((note) => plainTextOf(note).includes(phrase));
  const whole = holders.filter((note) => plainTextOf(note) === phrase);
  const found = whole.length > 0 ? whole : holders;
  const [first, second] = found;
  if (!first) throw new KeepsakeError('not_found', `match: No entry contains "${clip(match, 80)}".`);
  if (!second) return first;
  const ids = found.slice(0, 5).map(({ id }) => id);
  throw new KeepsakeError(
    'invalid',
    `match: ${found.length} entries contain "${clip(match, 80)}". Quote more, or give an id: ${ids.join(', ')}.`,
  );
}

/** New content also drops the old summary, which would go on saying the old thing. */
export function replaceNote(view: View, note: Note, change: NoteChange): Promise<Note> {
  const { content, summary, branches, pinned } = change;
  if ([content, summary, branches, pinned].every((value) => value === undefined))
    throw new KeepsakeError('invalid', 'Nothing to change. Give content, summary, branches or pinned.');
  const body = content === undefined ? undefined : redactMemory(requireText(content), view.redactor);
  return updateRecord(view.vault, note, (now) => ({
    body,
    fields: {
      ...(body !== undefined && now.title === titleFrom(now.body) && { title: titleFrom(body) }),
      ...((summary !== undefined || (body ?? now.body) !== now.body) && {
        summary: summaryOf(view, summary),
      }),
      ...(branches && { branches: branches.length > 0 ? branches : undefined }),
      ...(pinned !== undefined && { pinned: pinned || undefined }),
    },
  }));
}
