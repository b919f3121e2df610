import { readFrontMatter } from '../../../vault/front-matter.js';
import { RELATION_TYPES } from '../../relations/index.js';
import { soundItems } from '../chats/chat-format.js';
import {
  type Findings,
  type Found,
  guarded,
  leftOut,
  type Reading,
  type RecordName,
  skipped,
} from '../found.js';
import { isSet, type Loose, objects, string, strings } from '../loose.js';
import { jsonItems } from '../source/json-items.js';
import { bareName, type SourceFile } from '../source/source.js';
import { type Database, openDatabase } from '../source/sqlite.js';
import { textHead, wholeText } from '../source/text.js';
import { datesOf } from '../times.js';
import { DELETED, diariesIn, diaryOf, memosIn, originalsIn } from './companion-tables.js';
import { moodIn } from './persona.js';
import { remarksOf } from './remarks.js';
import { type StoreFormat, within } from './store.js';

const source = 'ombre';
const BUCKET = /^(.*?)(?:buckets\/)?(?<![^/])(dynamic|permanent|archived?|feel|whisper)\/.*\.md$/;
const STATE_FILE =
  /^(.*?)(?<![^/])state\/(darkroom\/entries\.jsonl|memory_edges\.jsonl|diary\.db|dreams\/dream_.*\.md)$/;
const BUCKET_KEY = /^["']?(valence|arousal|activation_count|last_active)["']?:|^id: *["']?[0-9a-f]{12}\b/m;
const KEPT_KEYS = ['importance', 'valence', 'arousal', 'resolved', 'protected'];

const scene = (sourceId: unknown): RecordName => ({ kind: 'scene', source, sourceId: String(sourceId) });

async function* bucketOf(file: SourceFile, folder: string, zone: string): AsyncGenerator<Found> {
  const { values, body } = readFrontMatter(await wholeText(file));
  if (values.deleted_at || isSet(values.deleted)) return yield leftOut(DELETED);
  if (body.trim() === '') return yield skipped('', 'It is empty.');
  const feeling = [folder, values.type].some((type) => type === 'feel' || type === 'whisper');
  const [domains, remarks] = [strings(values.domain), remarksOf(objects(values.comments), zone)];
  yield {
    type: 'record',
    kind: feeling ? 'diary' : 'scene',
    source,
    sourceId: string(values.id) ?? bareName(file.path),
    title: string(values.title) ?? (values.name === values.id ? undefined : string(values.name)),
    body,
    fields: {
      ...datesOf(zone, values.date, values.created ?? values.created_at),
      status: folder.startsWith('archive') || values.type === 'archived' ? 'archived' : undefined,
      favorite: isSet(values.pinned) || undefined,
      tags: [...new Set([...strings(values.tags), ...domains.filter((domain) => domain !== '未分类')])],
      ...(feeling ? { author: 'ai', comments: remarks } : { annotations: remarks }),
      ...Object.fromEntries(KEPT_KEYS.map((key) => [key, values[key]])),
    },
  };
}

async function* dreamOf(
  file: SourceFile,
  deleted: ReadonlySet<unknown>,
  zone: string,
): AsyncGenerator<Found> {
  const { values, body } = readFrontMatter(await wholeText(file));
  const sourceId = string(values.dream_id) ?? bareName(file.path);
  if (deleted.has(sourceId)) return yield leftOut(DELETED);
  const dates = datesOf(zone, undefined, values.generated_at ?? values.created_at ?? values.created);
  const fields = { ...dates, told: isSet(values.surfaced) ? dates.created : undefined };
  const links = { materials: strings(values.source_bucket_ids).map(scene) };
  yield { type: 'record', kind: 'dream', source, sourceId, title: string(values.title), body, fields, links };
}

function edgeOf({ source: from, target, relation_type, directionality, reason }: Loose): Found {
  const reversed = relation_type === 'updates';
  const relation = reversed ? 'continues' : RELATION_TYPES.find((type) => type === relation_type);
  const where = `edge ${from} → ${target}`;
  if (!relation) return skipped(where, `A relation cannot be of the type "${relation_type}".`);
  const symmetric = relation === 'echoes' || relation === 'contrasts_with';
  // Without a clear direction, the person decides.
  const clear = symmetric || !/^(symmetric|undirected|bidirectional|unknown)$/.test(String(directionality));
  const [first, second] = reversed ? [scene(target), scene(from)] : [scene(from), scene(target)];
  return {
    type: 'relation',
    source,
    relation,
    from: first,
    to: second,
    reason: string(reason),
    review: clear ? 'accepted' : 'pending',
  };
}

function* shadowsIn(database: Database, zone: string): Generator<Found> {
  const rows = [...database.rows('window_shadows')].sort(
    (a, b) => Number(a.revision_number) - Number(b.revision_number),
  );
  for (const row of new Map(rows.map((each) => [each.window_id, each])).values()) {
    const [window, body] = [String(row.window_id), string(row.content)];
    const fields = { ...datesOf(zone, undefined, row.created_at), window };
    if (body) yield { type: 'record', kind: 'shadow', source, sourceId: `window ${window}`, body, fields };
  }
}

async function* readOmbre(root: string, reading: Reading): AsyncGenerator<Found> {
  const { zone } = reading;
  const store = within(root, reading.source);
  const faults: Found[] = [];
  const lines = async (path: string): Promise<Loose[]> => {
    const [found, own]: [Loose[], Found[]] = [[], []];
    for (const file of store.take(path))
      for await (const line of soundItems(jsonItems(file, 'lines'), own)) found.push(line);
    faults.push(
      ...own.map((fault) =>
        fault.type === 'skipped' ? { ...fault, where: `${path}, ${fault.where}` } : fault,
      ),
    );
    return found;
  };
  async function* tables(path: string, read: (database: Database) => Findings): AsyncGenerator<Found> {
    for (const file of store.take(path))
      yield* guarded(path, async function* () {
        const database = await openDatabase(file, reading);
        try {
          yield* read(database);
        } finally {
          database.close();
        }
      });
  }

  yield* tables('state/raw_events.sqlite', (database) => originalsIn(database, source));
  for (const file of store.take(/^(buckets\/)?(dynamic|permanent|archived?|feel|whisper)\/.*\.md$/))
    yield* guarded(file.path, () =>
      bucketOf(file, BUCKET.exec(file.path.slice(root.length))?.[2] ?? '', zone),
    );
  // Ombre copies its darkroom into the diary once it has one.
  const moved = new Set<unknown>();
  yield* tables('state/diary.db', function* (database) {
    for (const { content } of database.rows('diaries')) moved.add(content);
    yield* diariesIn(database, source, ['diaries', 'comments'], zone);
  });
  const rooms = new Map(
    (await lines('state/darkroom/entries.jsonl')).map((entry) => [entry.room_id ?? entry.id, entry]),
  );
  for (const [room, entry] of rooms)
    if (!moved.has(entry.note)) yield diaryOf(source, String(room), { author: 'ai', ...entry }, [], zone);
  const log = await lines('state/dreams/logs/events.jsonl');
  const deleted = new Set(log.filter((line) => line.event === 'deleted').map(({ dream_id }) => dream_id));
  for (const file of store.take(/^state\/dreams\/dream_[^/]*\.md$/))
    yield* guarded(file.path, () => dreamOf(file, deleted, zone));
  yield* (await lines('state/memory_edges.jsonl')).map(edgeOf);
  yield* tables('state/window_shadows.sqlite', (database) => shadowsIn(database, zone));
  yield* tables('state/reminders.sqlite', (database) => memosIn(database, source, zone));
  yield* tables('state/persona_state.db', (database) => moodIn(database, source, zone));
  yield* [...faults, store.rest()];
}

export const ombre: StoreFormat = {
  name: 'Ombre',
  async find({ files }) {
    // Any folder of notes may have an `archive/`, so a bucket's keys must be there too.
    for (const file of files.filter(({ path }) => BUCKET.test(path)).slice(0, 20))
      if (BUCKET_KEY.test(await textHead(file, 4096).catch(() => ''))) return BUCKET.exec(file.path)?.[1];
    return files.map(({ path }) => STATE_FILE.exec(path)?.[1]).find((root) => root !== undefined);
  },
  read: readOmbre,
};
