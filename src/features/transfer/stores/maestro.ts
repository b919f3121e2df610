import { hash } from 'node:crypto';
import { digest } from '../../../base/hash.js';
import { canonicalPath } from '../../../base/places.js';
import { statusesOf } from '../../../vault/kinds.js';
import type { NoteKind } from '../../notes/index.js';
import { plainText } from '../../records/index.js';
import { SUGGESTION_TARGETS } from '../../suggestions/index.js';
import { type Found, guarded, type InProject, leftOut, type Reading, skipped } from '../found.js';
import { type Loose, object, string, strings } from '../loose.js';
import { faultOf, type JsonItem, jsonItems } from '../source/json-items.js';
import { folderOf, nameOf, type SourceFile } from '../source/source.js';
import { textHead, wholeText } from '../source/text.js';
import { datesOf, firstMoment, firstTime } from '../times.js';
import { noteEntries, todoEntries } from './maestro-entries.js';
import { type StoreFormat, within } from './store.js';

const source = 'maestro';
const OWN_FILE =
  /^(.*?)(?<![^/])(SUGGESTIONS\.jsonl|TODOS-(life|work)\.md|projects\/[0-9a-f]{12}\/(MEMORY|KEY|TODOS|REFERENCE)\.md|daily\/[\d-]{10}\.todo\.md)$/;
const STORE_FILE =
  /^(?:projects\/(?<project>[^/]+)\/|daily\/)?(?<name>MEMORY|USER|KEY|REFERENCE|TODOS?(?:-life|-work)?|(?<day>\d{4}-\d\d-\d\d)(?:\.todo)?)(?<archived>-archive)?\.md$/;
/** What maestro-memory and its hook write by themselves. */
const NOISE = /^(Session ID:\s*\S+|(\[[^\]]*\]\s*)?(claude[ -]code )?session (\S+ )?ended\b.{0,120})$/i;

interface Place extends InProject {
  day: string | undefined;
  archived: boolean;
  zone: string;
}

const folderHash = (directory: string): string => hash('sha1', directory).slice(0, 12);

/** Older versions hashed a directory as it was typed, and newer ones with its links resolved. */
function byHash(directories: readonly string[]): Map<string, string> {
  const spellings = (directory: string): string[] => [directory, `${directory}/`, canonicalPath(directory)];
  return new Map(
    directories.flatMap((directory) =>
      spellings(directory).map((path) => [folderHash(path), directory] as const),
    ),
  );
}

/** An entry without an id is named by its place and words, which moving it to the archive does not change. */
const nameFor = (...parts: unknown[]): string => `#${digest(JSON.stringify(parts), 12)}`;

function* notesIn(
  text: string,
  kind: NoteKind,
  { day, archived, zone, ...project }: Place,
): Generator<Found> {
  const { entries, repeats } = noteEntries(text, kind === 'daily');
  yield leftOut('repeated entries', repeats);
  for (const { id, stamp = '', branches, git, summary, text: body } of entries) {
    if (body === '' || NOISE.test(body)) {
      yield leftOut('entries that maestro-memory wrote by itself, such as session ids');
      continue;
    }
    const when = /^\d{4}-/.test(stamp) ? stamp : `${day ?? ''} ${stamp}`;
    const sourceId = id ?? nameFor(project.standIn, plainText(body), branches, day && when);
    const fields = {
      ...datesOf(zone, day, when),
      summary,
      branches,
      git,
      status: archived ? 'archived' : 'active',
    };
    yield {
      type: 'record',
      kind,
      source,
      sourceId,
      body,
      fields,
      ...project,
      unique: kind !== 'daily' && !branches.length,
    };
  }
}

function* todosIn(
  text: string,
  target: string | undefined,
  { day, archived, zone, ...project }: Place,
): Generator<Found> {
  for (const { stamp, tags, text: body } of todoEntries(text)) {
    const status =
      statusesOf('todo').find((known) => known === tags.get('status')?.toLowerCase()) ?? 'pending';
    const fields = {
      ...datesOf(zone, day, stamp),
      target,
      status: archived && status !== 'done' && status !== 'cancelled' ? 'archived' : status,
      quadrant: tags.get('quadrant'),
      due: firstMoment(zone, tags.get('due'))?.day,
      category: tags.get('cat'),
      done_at: firstTime(zone, tags.get('done')),
    };
    const sourceId = tags.get('id') ?? nameFor(project.standIn, stamp, plainText(body));
    yield body
      ? { type: 'record', kind: 'todo', source, sourceId, body, fields, ...project }
      : skipped(`todo ${sourceId}`, 'It has no text.');
  }
}

async function* fileOf(file: SourceFile, name: string, place: Place): AsyncGenerator<Found> {
  const text = await wholeText(file);
  const { directory, standIn, day } = place;
  if (/todo/i.test(name))
    yield* todosIn(text, standIn ? 'project' : day ? 'daily' : name.split('-')[1], place);
  else if (name !== 'REFERENCE') {
    const noteKind = name === 'USER' ? 'user' : name === 'KEY' ? 'key' : standIn ? 'project' : 'memory';
    yield* notesIn(text, day ? 'daily' : noteKind, place);
  } else if (text.trim()) {
    const sourceId = nameFor(standIn, name);
    yield {
      type: 'record',
      kind: 'project',
      source,
      sourceId,
      title: 'Reference',
      body: text,
      directory,
      standIn,
      fields: { pinned: true },
    };
  }
}

function suggestionOf(item: JsonItem, zone: string): Found {
  const line: Loose = object(item.value);
  const [body, target] = [
    string(line.content)?.trim(),
    SUGGESTION_TARGETS.find((known) => known === line.target),
  ];
  const where = `SUGGESTIONS.jsonl, ${item.where}`;
  if (!body || !target)
    return skipped(where, item.value ? 'It lacks a content or a known target.' : faultOf(item));
  const directory = target === 'key' || target.endsWith('project') ? string(line.cwd) : undefined;
  const dates = datesOf(zone, undefined, line.firstSeen ?? line.time);
  const fields = {
    ...dates,
    status: 'pending',
    target,
    reason: string(line.reason),
    branches: strings(line.branches),
    hits: line.hits,
  };
  return {
    type: 'record',
    kind: 'suggestion',
    source,
    sourceId: nameFor(target, directory, plainText(body)),
    body,
    fields,
    directory,
  };
}

async function* readMaestro(root: string, reading: Reading): AsyncGenerator<Found> {
  const { zone } = reading;
  const store = within(root, reading.source);
  const queue: JsonItem[] = [];
  for (const file of store.take('SUGGESTIONS.jsonl'))
    yield* guarded(file.path, async function* () {
      for await (const item of jsonItems(file, 'lines')) {
        queue.push(item);
        yield suggestionOf(item, zone);
      }
    });
  const mentioned = queue.flatMap(({ value }) => string(object(value).cwd) ?? []);
  const directories = byHash([...mentioned, ...reading.knownDirectories, ...reading.directories]);
  // An archive's name sorts first, and an entry that is in both files is active.
  const files = store
    .take(STORE_FILE)
    .sort((a, b) => Number(/-archive\./.test(a.path)) - Number(/-archive\./.test(b.path)));
  const projects = new Set<string>();
  for (const file of files) {
    const { project, name = '', day, archived } = STORE_FILE.exec(file.path.slice(root.length))?.groups ?? {};
    if (project) projects.add(project);
    const home = project ? { directory: directories.get(project), standIn: `maestro-${project}` } : {};
    yield* guarded(file.path, () =>
      fileOf(file, name, { ...home, day, archived: archived !== undefined, zone }),
    );
  }
  for (const project of [...projects].filter((folder) => !directories.has(folder)))
    yield {
      type: 'note',
      text: `projects/${project} matches no directory, so it arrives as the project "maestro-${project}". To match it, now or later, import with --project DIR.`,
    };
  for (const directory of reading.directories.filter(
    (named) => ![...byHash([named]).keys()].some((folder) => projects.has(folder)),
  ))
    yield { type: 'note', text: `The store has no project for ${directory}.` };
  yield store.rest();
}

export const maestro: StoreFormat = {
  name: 'maestro-memory',
  async find({ files }) {
    const root = files.map(({ path }) => OWN_FILE.exec(path)?.[1]).find((found) => found !== undefined);
    if (root !== undefined) return root;
    for (const file of files.filter(({ path }) => /^(MEMORY|USER)\.md$/.test(nameOf(path))))
      if (/^§\s*$|^\[(id:|\d{4}-\d\d-\d\d[\] ])/m.test(await textHead(file, 1 << 16).catch(() => '')))
        return folderOf(file.path);
    return undefined;
  },
  read: readMaestro,
};
