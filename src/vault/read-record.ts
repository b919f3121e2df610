import type { z } from 'zod';
import { isObject } from '../base/json.js';
import { clip, lineAt, oneLine } from '../base/text.js';
import { hasLapsed } from './automatic-title.js';
import { openLetter } from './envelope.js';
import { type FrontMatter, readFrontMatter } from './front-matter.js';
import { bodyHash, pathId } from './ids.js';
import type { Schemas } from './kinds.js';
import { KINDS, type Kind, statusesOf } from './kinds.js';
import { stemOf } from './layout.js';
import type { Link } from './links.js';
import { visibleText } from './markdown.js';
import { FileFault, type Problem } from './problems.js';
import { envelopeOf, MAIN_SPACE, type VaultRecord } from './record.js';
import { cleanBody } from './record-text.js';
import { redactFields } from './redaction/fields.js';
import type { Redactor } from './redaction/redactor.js';
import { GUARD_KEYS } from './schemas/common.js';

/** What reading a file depends on besides its bytes. It follows the vault's settings. */
export interface ReadingRules {
  zone: string;
  schemas: Schemas;
  redactor: Redactor;
  /** The paths of notes that are documents, whatever folder they are in. */
  ownNotes: ReadonlySet<string>;
}

export interface RecordFile {
  path: string;
  rev: string;
  kind: Kind;
  project?: string | undefined;
  /** With `\n` line ends. */
  text: string;
  /** Whether the text holds a secret, so that what is taken from it must be filtered. */
  filter: boolean;
}

export interface ReadRecord {
  /** Its `id` is provisional: the catalog settles duplicates. */
  record: VaultRecord;
  declaredId: string | undefined;
  problems: Problem[];
}

const NONE: readonly never[] = Object.freeze([]);
const shared = <T>(values: readonly T[]): readonly T[] => (values.length === 0 ? NONE : values);

/** What `entities_from` must hold for a record's entities to count. */
export function entitySource(body: string, evidence: readonly Link[]): string {
  return bodyHash([body, ...evidence.map((link) => link.id).sort()].join('\n'));
}

function firstHeading(body: string): string | undefined {
  const prose = body.includes('```') ? body.replace(/^```[\s\S]*?(^```|$(?![\s\S]))/gm, '') : body;
  const match = /^ {0,3}#{1,6}[ \t]+(\S.*)$|^(\S.*)\n={3,}[ \t]*$/m.exec(prose);
  return match ? clip(oneLine(match[1] ?? match[2] ?? '').replace(/ #+$/, ''), 200) : undefined;
}

/** Its first heading or, if that may serve, its first words. A comment is part of neither. */
function titleIn(body: string, byFirstWords: boolean): string | undefined {
  const shown = visibleText(body);
  return firstHeading(shown) || (byFirstWords ? clip(oneLine(shown.slice(0, 400)), 80) : undefined);
}

function dayInName(stem: string): string | undefined {
  const day = /^\d{4}-\d\d-\d\d(?!\d)/.exec(stem)?.[0];
  return day && new Date(day).toJSON()?.startsWith(day) ? day : undefined;
}

/** Reads the keys that are sound, and reports each of the others. */
function readKeys<T>(
  schema: z.ZodType<T>,
  values: Record<string, unknown>,
  report: (key: string, cause: string) => void,
): T {
  const result = schema.safeParse(values);
  if (result.success) return result.data;
  const faults = new Map(result.error.issues.map((issue) => [String(issue.path[0]), issue.message]));
  for (const [key, cause] of faults) report(key, cause);
  return schema.parse(Object.fromEntries(Object.entries(values).filter(([key]) => !faults.has(key))));
}

function refuseConflictMarkers(text: string): void {
  const at = text.includes('<<<<<<<') ? text.search(/^<{7} .*\n/m) : -1;
  if (at === -1 || !/^={7}$/m.test(text.slice(at)) || !/^>{7} /m.test(text.slice(at))) return;
  const fenced = (text.slice(0, at).match(/^(```|~~~)/gm)?.length ?? 0) % 2 === 1;
  if (!fenced)
    throw new FileFault(
      'conflict_markers',
      'The text holds git conflict markers. Finish the merge, or put them in a code fence.',
      lineAt(text, at),
    );
}

function filledValues(matter: FrontMatter): Record<string, unknown> {
  const empty = (value: unknown): boolean =>
    value === null || value === '' || (isObject(value) && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(matter.values).filter(([, value]) => !empty(value)));
}

/** Throws a `FileFault` when the file cannot be read at all. */
export function readRecord(file: RecordFile, { schemas, redactor }: ReadingRules): ReadRecord {
  const { path, kind } = file;
  refuseConflictMarkers(file.text);
  const matter = readFrontMatter(file.text);
  const problems: Problem[] = [];
  const report = (key: string, cause: string): void => {
    const fault = new FileFault('invalid_value', `${key}: ${cause}`, matter.lineOf(key));
    if (GUARD_KEYS.has(key)) throw fault;
    // A document's keys belong to whatever tool wrote it.
    if (kind !== 'document') problems.push(fault.at(path));
  };
  const values = file.filter ? redactFields(filledValues(matter), redactor) : filledValues(matter);
  const keys = readKeys(schemas.common, values, report);
  const statuses = statusesOf(kind);
  if (keys.status !== undefined && !statuses.includes(keys.status))
    report('status', `"${keys.status}" is none of ${statuses.join(', ')}.`);
  const body = cleanBody(file.filter ? redactor.redact(matter.body) : matter.body);
  const stem = stemOf(path);
  const lapsed = keys.entities_from !== undefined && keys.entities_from !== entitySource(body, keys.evidence);
  const outdated =
    keys.title && keys.title_hash && hasLapsed(keys.title, body, keys.title_hash) && keys.title;
  const record: VaultRecord = {
    id: keys.id || pathId(path),
    kind,
    path,
    rev: file.rev,
    title:
      (!outdated && keys.title) ||
      titleIn(body, Boolean(outdated || KINDS[kind].sentence)) ||
      redactor.redact(stem),
    body,
    date: keys.date?.day ?? (keys.undated ? undefined : (keys.created?.day ?? dayInName(stem))),
    time: keys.date?.time ?? (keys.undated ? undefined : keys.created?.time),
    space: keys.space || MAIN_SPACE,
    project: file.project ?? keys.project,
    branches: shared(keys.branches),
    status: keys.status ?? statuses[0],
    surface: keys.surface,
    favorite: keys.favorite,
    domain: keys.domain,
    cues: shared(keys.cues),
    tags: shared(keys.tags),
    // It is still in the file, so links and forgetting must find it.
    aliases: shared(outdated ? [...keys.aliases, outdated] : keys.aliases),
    entities: lapsed ? NONE : shared(keys.entities),
    evidence: shared(keys.evidence),
    annotations: shared(keys.annotations),
    unlockAt: keys.unlock_at,
    conflictOf: keys.conflict_of,
    fields: readKeys<VaultRecord['fields']>(schemas.own(kind), values, report),
  };
  // Only the date inside an envelope counts, so editing the one outside opens nothing.
  const envelope = envelopeOf(record);
  const dated = envelope ? { ...record, unlockAt: openLetter(envelope).unlock_at } : record;
  return { record: dated, declaredId: keys.id || undefined, problems };
}
