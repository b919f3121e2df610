import { inProject, type Scope } from '../../access/scope.js';
import { recordTest } from '../../access/search-records.js';
import { KeepsakeError } from '../../base/errors.js';
import { clip, oneLine } from '../../base/text.js';
import { queryTerms } from '../../search/query-terms.js';
import { rankRecords } from '../../search/rank-records.js';
import type { SearchIndex } from '../../search/search-index.js';
import { givenMoment } from '../../vault/day-range.js';
import type { VaultRecord } from '../../vault/record.js';
import { cleanBody } from '../../vault/record-text.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import type { Vault } from '../../vault/vault.js';
import { createRecord } from '../../vault/write-record.js';
import { requireText, titleFrom } from '../scenes/index.js';
import { type Note, plainText, plainTextOf, sameBranches, type Track, termsOf } from './tracks.js';

export interface NewNote {
  id?: string | undefined;
  target: Track;
  content: string;
  summary?: string | undefined;
  branches?: readonly string[] | undefined;
  date?: string | undefined;
  pinned?: boolean | undefined;
}

const SUMMARY_CHARS = 120;
const NEAR_SHOWN = 3;
const NEAR_OVERLAP = 0.45;
const NEAR_MEANING = 0.78;
const NEAR_DEADLINE_MS = 500;

export function summaryOf(vault: Vault, written = ''): string | undefined {
  return clip(oneLine(vault.redactor.redact(written)), SUMMARY_CHARS) || undefined;
}

/** The scope narrowed to where an entry of the track lives: `project` in one, `key` in one or none, the rest in none. */
export function homeOf(scope: Scope, target: Track): Scope {
  if (target === 'project' && scope.project === undefined)
    throw new KeepsakeError('invalid', "cwd: Give the project's directory. The home folder is no project.");
  const own = { ...scope, everySpace: false, everyProject: false };
  return target === 'project' || target === 'key' ? own : { ...own, project: undefined, joined: undefined };
}

/** The checked and redacted parts of a note. It throws for a note that could not be stored. */
export function draftNote(vault: Vault, scope: Scope, note: NewNote) {
  const home = homeOf(scope, note.target);
  const body = cleanBody(redactMemory(requireText(note.content), vault.redactor));
  const moment = note.date ? givenMoment('date', note.date, vault.settings.time_zone) : undefined;
  return { home, body, day: moment?.day ?? vault.today(), time: moment?.time, branches: note.branches ?? [] };
}

/** The active entry that says the same in the same place. For `daily`, that includes the day. */
export function twinOf(vault: Vault, scope: Scope, note: NewNote): Note | undefined {
  const { home, body, day, branches } = draftNote(vault, scope, note);
  const [text, accept] = [plainText(body), recordTest(vault, home, {})];
  const entries: Note[] = vault.catalog.ofKind(note.target);
  return entries.find(
    (other) =>
      accept(other) &&
      inProject(home, other) &&
      (note.target !== 'daily' || other.date === day) &&
      sameBranches(other.branches, branches) &&
      plainTextOf(other) === text,
  );
}

/** Adds an entry, unless its twin is there. The caller decides who may write to `key`. */
export function addNote(
  vault: Vault,
  scope: Scope,
  note: NewNote,
): Promise<{ note: Note; duplicate: boolean }> {
  const { home, body, day, time, branches } = draftNote(vault, scope, note);
  return vault.writer.inTurn(`note ${plainText(body)}`, async () => {
    const twin = twinOf(vault, scope, note);
    if (twin) return { note: twin, duplicate: true };
    const added = await createRecord(vault, {
      kind: note.target,
      id: note.id,
      title: titleFrom(body),
      body,
      space: home.space,
      project: home.project,
      fields: {
        date: time ?? day,
        created: vault.now(),
        summary: summaryOf(vault, note.summary),
        branches: branches.length > 0 ? branches : undefined,
        pinned: note.pinned || undefined,
        status: 'active',
      },
    });
    return { note: added, duplicate: false };
  });
}

function overlap(a: VaultRecord, b: VaultRecord): number {
  const [own, other] = [termsOf(a), termsOf(b)];
  return (2 * [...own].filter((term) => other.has(term)).length) / (own.size + other.size || 1);
}

/** Entries of the same track that share most of their words or their meaning, nearest first. */
export async function nearNotes(index: SearchIndex, scope: Scope, note: Note): Promise<VaultRecord[]> {
  const filter = { kinds: [note.kind], excludeIds: [note.id] };
  const accept = recordTest(index.vault, homeOf(scope, note.kind), filter);
  const text = note.body.slice(0, 1000);
  const meaning = await index.meaningOf(text, NEAR_DEADLINE_MS);
  return rankRecords(index, queryTerms(text), meaning, { limit: 20, accept })
    .filter(({ item, body = 0 }) => overlap(note, item) >= NEAR_OVERLAP || body >= NEAR_MEANING)
    .slice(0, NEAR_SHOWN)
    .map(({ item }) => item);
}
