import type { Kind } from '../../../vault/kinds.js';
import { RELATION_TYPES } from '../../relations/index.js';
import { sideNamed } from '../chats/content.js';
import type { DatabaseFormat } from '../chats/database-format.js';
import {
  type Found,
  type FoundMessage,
  type FoundRecord,
  guarded,
  leftOut,
  type MessageName,
  type RecordName,
  skipped,
} from '../found.js';
import { array, groupBy, isSet, type Loose, object, string, strings, unpacked } from '../loose.js';
import { nameOf } from '../source/source.js';
import type { Database } from '../source/sqlite.js';
import { datesOf } from '../times.js';
import {
  DELETED,
  diariesIn,
  diaryId,
  memosIn,
  originalKey,
  originalsIn,
  statusOf,
} from './companion-tables.js';
import { moodIn } from './persona.js';
import { remarksOf } from './remarks.js';

// Only the tables named here are read. `background_state`, which holds API keys, is not among them.

const source = 'serein';
export const SEREIN_KINDS: ReadonlyMap<unknown, Kind> = new Map([
  ['scene', 'scene'],
  ['event', 'event'],
  ['narrative', 'arc'],
]);

interface Backup {
  zone: string;
  kinds: Map<unknown, Kind | undefined>;
  /** By the id of a row of `sources`. */
  evidence: Map<unknown, MessageName>;
  diaries: Map<string, string>;
  /** A table's rows that have a value in a column. */
  where(table: string, column: string, value: unknown): Loose[];
}

const named = (kind: Kind, id: unknown): RecordName => ({ kind, source, sourceId: String(id) });

/** Evidence whose original is not in the archive is kept as a message of its own. */
function* evidenceIn(
  database: Database,
  originals: Map<string, MessageName>,
  backup: Backup,
): Generator<Found> {
  const kept = new Map<string, FoundMessage[]>();
  for (const { id, source_key, content, metadata_json } of database.rows('sources', 'ORDER BY rowid')) {
    if (!backup.where('evidence_bindings', 'source_id', id).some(({ active = 1 }) => isSet(active))) continue;
    const key = array(unpacked(source_key));
    const metadata = object(unpacked(metadata_json));
    const conversation = `evidence ${string(key[1]) ?? string(metadata.session_id) ?? ''}`.trim();
    const original = originals.get(originalKey(...key));
    backup.evidence.set(id, original ?? { source, conversation, sourceId: String(id) });
    if (original) continue;
    const time = metadata.created_at ?? metadata.time;
    const message = {
      sourceId: String(id),
      role: sideNamed(metadata.role) ?? 'user',
      time,
      text: string(content) ?? '',
    };
    if (!kept.get(conversation)?.push(message)) kept.set(conversation, [message]);
  }
  for (const [conversation, messages] of kept) yield { type: 'chat', source, conversation, messages };
}

function materialsOf(document: Loose, metadata: Loose, backup: Backup): FoundRecord['links'] {
  const rows = backup
    .where('narrative_materials', 'document_id', document.id)
    .filter(({ revision }) => revision === document.revision);
  const nameOfRow = ({ kind, target_id }: Loose): RecordName => {
    if (kind === 'diary' || kind === 'darkroom') return named('diary', backup.diaries.get(String(target_id)));
    return named(kind === 'upload' ? 'upload' : (backup.kinds.get(target_id) ?? 'scene'), target_id);
  };
  const placed = (...dispositions: string[]): RecordName[] =>
    rows.filter(({ disposition }) => dispositions.includes(String(disposition))).map(nameOfRow);
  const excluded = placed('excluded');
  const filed = backup
    .where('event_arc_links', 'arc_key', metadata.arc_key)
    .map(({ event_id }) => named('event', event_id));
  const wanted = ({ sourceId }: RecordName): boolean => !excluded.some((name) => name.sourceId === sourceId);
  return { materials: [...placed('linked', 'appended'), ...filed.filter(wanted)], excluded };
}

function* documentOf(database: Database, document: Loose, backup: Backup): Generator<Found> {
  const { id, lifecycle, created_at } = document;
  const kind = backup.kinds.get(id);
  if (lifecycle === 'deleted' || backup.where('deletions', 'document_id', id).length > 0)
    return yield leftOut(DELETED);
  if (!kind) throw new RangeError(`Its kind "${document.kind}" is not known.`);
  const revisions = [...database.rows('revisions', 'WHERE document_id = ?', String(id))];
  const revision = revisions.find(({ number }) => number === document.revision);
  if (!revision) throw new RangeError('Its current revision is missing.');
  const own = object(unpacked(revision.metadata_json));
  const metadata = { ...object(own.legacy_registry), ...own };
  const personal = backup
    .where('personal_records', 'document_id', id)
    .filter(({ deleted }) => !isSet(deleted));
  const payloads = (scope: string): Loose[] =>
    personal
      .filter((row) => row.scope === scope)
      .map((row) => ({ created_at: row.created_at, ...object(unpacked(row.payload_json)) }));
  const promotedFrom =
    object(metadata.promoted_from_event).id ??
    object(metadata.promoted_from_event).event_id ??
    string(metadata.promoted_from_event);
  const predecessors = backup.where('event_replacements', 'successor_id', id);
  yield leftOut('earlier revisions', revisions.length - 1);
  yield {
    type: 'record',
    ...named(kind, id),
    title: string(revision.title),
    body: string(revision.body_md) ?? '',
    fields: {
      ...datesOf(backup.zone, string(metadata.date) ?? metadata.local_date, created_at),
      status: statusOf(lifecycle),
      surface:
        kind === 'arc' || !('manual_surface' in document) || isSet(document.manual_surface)
          ? undefined
          : false,
      favorite: payloads('favorite').some(({ favorite = true }) => isSet(favorite)) || undefined,
      domain: string(metadata.canonical_domain),
      cues: strings(metadata.scene_cues ?? metadata.cues),
      entities: array(metadata.tagged_entities).flatMap(
        (entity) => string(object(entity).name ?? entity) ?? [],
      ),
      annotations: remarksOf(payloads('annotation'), backup.zone),
      written:
        kind === 'arc' && revision.body_md
          ? datesOf(backup.zone, undefined, document.updated_at).created
          : undefined,
    },
    evidence: backup
      .where('evidence_bindings', 'document_id', id)
      .filter(({ active = 1 }) => isSet(active))
      .flatMap(({ source_id }) => backup.evidence.get(source_id) ?? []),
    links: {
      promoted_from: promotedFrom ? named('event', promotedFrom) : undefined,
      supersedes: predecessors.map(({ predecessor_id }) => named('event', predecessor_id)),
      ...(kind === 'arc' && materialsOf(document, metadata, backup)),
    },
  };
}

function edgeOf(edge: Loose): Found {
  const [from, to] = [named('scene', edge.source_scene_id), named('scene', edge.target_scene_id)];
  const relation = RELATION_TYPES.find((type) => type === edge.relation_type);
  const state = String(edge.lifecycle_status ?? edge.lifecycle ?? 'active');
  const waiting = state === 'needs_review' || state === 'pending';
  if (!waiting && (!isSet(edge.active ?? 1) || !/^(active|accepted)$/.test(state)))
    return leftOut('relations that were withdrawn');
  if (!relation)
    return skipped(
      `relation ${from.sourceId} → ${to.sourceId}`,
      `A relation cannot be of the type "${edge.relation_type}".`,
    );
  const quotes = { fromQuote: string(edge.source_evidence), toQuote: string(edge.target_evidence) };
  return {
    type: 'relation',
    source,
    relation,
    from,
    to,
    ...quotes,
    reason: string(edge.reason),
    review: waiting ? 'pending' : 'accepted',
  };
}

function* uploadsIn(database: Database): Generator<Found> {
  for (const { id, origin, path } of database.rows('narrative_uploads')) {
    const [{ content } = {}] = [
      ...database.rows('import_records', 'WHERE origin = ? AND path = ?', String(origin), String(path)),
    ];
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    if (bytes instanceof Uint8Array)
      yield { type: 'record', ...named('upload', id), title: nameOf(String(path)), body: '', content: bytes };
    else yield skipped(`upload ${path}`, 'The backup does not hold its content.');
  }
}

function* worksIn(database: Database, zone: string): Generator<Found> {
  for (const work of database.rows('historical_works')) {
    const metadata = object(unpacked(work.metadata_json));
    const dates = datesOf(
      zone,
      metadata.date,
      work.created_at ?? metadata.created_at ?? metadata.generated_at,
    );
    const fields = { ...dates, window: string(metadata.window_id) };
    if (work.kind !== 'shadow' && work.kind !== 'dream')
      yield skipped(`work ${work.id}`, `Its kind "${work.kind}" is not known.`);
    else
      yield {
        type: 'record',
        ...named(work.kind, work.id),
        title: string(work.title),
        body: string(work.body_md) ?? '',
        fields,
      };
  }
}

/** Whatever is linked to comes first: Events from the oldest, then Scenes, then Arcs. */
function inLinkOrder(documents: Loose[]): Loose[] {
  const rank = ({ kind, lifecycle }: Loose): number =>
    2 * ['event', 'scene', 'narrative'].indexOf(String(kind)) + Number(lifecycle !== 'superseded');
  return documents.sort((a, b) => rank(a) - rank(b));
}

export const sereinBackup: DatabaseFormat = {
  name: 'Serein',
  matches: (database) => database.has('documents') && database.has('revisions'),
  async *read(database, _file, { zone }) {
    const documents = inLinkOrder([...database.rows('documents')]);
    const indexes = new Map<string, Map<string, Loose[]>>();
    const backup: Backup = {
      zone,
      kinds: new Map(documents.map(({ id, kind }) => [id, SEREIN_KINDS.get(kind)])),
      evidence: new Map(),
      diaries: new Map(
        [...database.rows('diary_entries')].map((entry) => [String(entry.id), diaryId(entry)]),
      ),
      where(table, column, value) {
        const index =
          indexes.get(`${table}.${column}`) ?? groupBy(database.rows(table), (row) => row[column]);
        indexes.set(`${table}.${column}`, index);
        return index.get(String(value)) ?? [];
      },
    };
    const originals = new Map<string, MessageName>();
    yield* guarded('originals', () => originalsIn(database, source, originals));
    yield* guarded('evidence', () => evidenceIn(database, originals, backup));
    yield* guarded('diary', () => diariesIn(database, source, ['diary_entries', 'diary_comments'], zone));
    yield* guarded('uploads', () => uploadsIn(database));
    for (const document of documents)
      yield* guarded(`${document.kind} ${document.id}`, () => documentOf(database, document, backup));
    yield* guarded('relations', () =>
      [...database.rows('scene_edges'), ...database.rows('scene_relations')]
        .filter((edge) => 'relation_type' in edge)
        .map(edgeOf),
    );
    yield* guarded('shadows and dreams', () => worksIn(database, zone));
    yield* guarded('memos', () => memosIn(database, source, zone));
    yield* guarded('mood', () => moodIn(database, source, zone));
    yield { type: 'note', text: "Serein's settings and API keys are not imported." };
  },
};
