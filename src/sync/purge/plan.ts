// What a purge must name, beyond the ids that were forgotten. Only the purging machine works this out.
import { forEachPaced } from '../../base/pacing.js';
import { forgottenName, idInList, isForgottenList } from '../../vault/forgotten.js';
import { placementOf } from '../../vault/layout.js';
import { parseLink } from '../../vault/links.js';
import { readContent } from '../../vault/read-file.js';
import { hasGivenName, listedName, scrubbed } from '../../vault/scrub.js';
import { type Difference, differences, readBlobs } from '../git/objects.js';
import type { Files } from '../merge/conflict-file.js';
import { idOf, matterOf } from '../merge/identity.js';
import { type Changes, followMoves } from '../merge/moves.js';
import type { Workspace } from '../workspace.js';
import { versionName } from './lists.js';
import { type FileVersion, inBatches, versionKey, versionsIn, type Walked, walk } from './walk.js';

/** The keys by which a record says that its words come from another. */
const SOURCE_KEYS = ['evidence', 'learnt_from', 'materials', 'material_hashes', 'conflict_of', 'from', 'to'];
const ATTACHMENT = /attachments\/\w\w\/\w+\.\w+/g;

interface Read extends FileVersion {
  id: string;
  /** It declares no id that would tell it from another file of its name. */
  nameless: boolean;
  blank: boolean;
  isForgotten: boolean;
  /** A transcript with nothing but forgotten messages. */
  emptied: boolean;
  hasForgottenSource: boolean;
  /** Files that go with it, or with its forgotten messages. */
  files: string[];
}

function read({ vault }: Workspace, { path, oid, bytes }: FileVersion & { bytes: Buffer }): Read {
  const { forgotten } = vault;
  const [id, matter] = [idOf(path, bytes), matterOf(path, bytes)];
  const nameless = id.startsWith('path_');
  const isTranscript = placementOf(path)?.kind === 'transcript';
  const record =
    nameless && !isTranscript ? readContent(path, bytes, vault.shared.rules).record?.record : undefined;
  const readings = Array.isArray(matter.readings) ? matter.readings.flatMap((one) => one?.replies ?? []) : [];
  const sources = SOURCE_KEYS.flatMap((key) => matter[key] ?? []).map(
    (link) => parseLink(String(link)).id ?? '',
  );
  // A Track is never listed by its id, and an Event that is made again keeps its id under a new name.
  const isNamedByWords = ['track', 'event'].includes(placementOf(path)?.kind ?? '') && hasGivenName(path);
  const left = isTranscript ? scrubbed(path, bytes, forgotten) : bytes;
  const kept = new Set(left === bytes ? [] : left?.toString().match(ATTACHMENT));
  const lost =
    left === bytes ? [] : (bytes.toString().match(ATTACHMENT) ?? []).filter((file) => !kept.has(file));
  return {
    path,
    oid,
    id,
    nameless,
    blank: bytes.length < 8 && bytes.toString().trim() === '',
    emptied: left === null,
    isForgotten:
      forgotten.has(record ? forgottenName(record) : id) ||
      (isNamedByWords && forgotten.has(listedName(path))),
    hasForgottenSource: [...sources, ...readings].some((source) => forgotten.has(source)),
    files: typeof matter.file === 'string' && path.startsWith('attachments/') ? [matter.file] : lost,
  };
}

/** Where the files that a commit added had been before it. */
async function movesIn(
  { repository }: Workspace,
  changes: Difference[],
): Promise<Map<string | undefined, string>> {
  const ends = changes.filter(({ path, before, after }) => placementOf(path) && !(before && after));
  if (ends.every(({ after }) => after)) return new Map();
  const blobs = await readBlobs(
    repository.git,
    ends.flatMap(({ before, after }) => (before ?? after)?.oid ?? []),
  );
  const [base, changed]: [Files, Changes] = [new Map(), new Map()];
  for (const { path, before, after } of ends) {
    changed.set(path, blobs.get(after?.oid ?? '') ?? null);
    if (before) base.set(path, blobs.get(before.oid) ?? Buffer.alloc(0));
  }
  return new Map([...(await followMoves(base, changed)).moves].map(([from, to]) => [to, from]));
}

/** Adds the earlier versions that had no id, under whatever name. */
async function traceBack(
  space: Workspace,
  commits: Walked[],
  all: Map<string, Read>,
  doomed: Set<Read>,
): Promise<void> {
  const at = (path: string, entry: Difference['after']): Read | undefined =>
    entry ? all.get(versionKey({ path, oid: entry.oid })) : undefined;
  const listed = new Set([...space.vault.forgotten.ids].map(idInList));
  for (const { changes } of commits.toReversed()) {
    const forgets = changes.some(({ path }) => isForgottenList(path));
    let moves: Map<string | undefined, string> | undefined;
    for (const { path, before, after } of changes) {
      const [old, next] = [at(path, before), at(path, after)];
      // Its last text may never have been committed.
      if (forgets && old && !after && listed.has(old.id)) doomed.add(old);
      if (!next || !doomed.has(next) || (next.hasForgottenSource && !next.isForgotten)) continue;
      if (!before) moves ??= await movesIn(space, changes);
      const from = before ? undefined : changes.find((change) => change.path === moves?.get(path));
      const earlier = from ? at(from.path, from.before) : old;
      // Editors give every new note the same name and no text.
      if (earlier?.nameless && !(earlier.blank && from)) doomed.add(earlier);
    }
  }
}

/** All that is forgotten, with the versions and file names that hold it. It names no version that `head` has. */
export async function planPurge(space: Workspace, head: string): Promise<string[]> {
  const { vault, repository } = space;
  const commits = await walk(repository.git, [head], [], true);
  const versions = versionsIn(commits);
  const all = new Map<string, Read>();
  const texts = versions.filter(({ path }) => placementOf(path));
  for await (const batch of inBatches(repository.git, texts))
    await forEachPaced(batch, (version) => void all.set(versionKey(version), read(space, version)));
  const present = new Map(
    (await differences(repository, undefined, head)).map(({ path, after }) => [path, after?.oid]),
  );
  const isPresent = ({ path, oid }: FileVersion): boolean => present.get(path) === oid;
  const records = [...all.values()];
  // A record that still has the forgotten source was left to the person, and keeps its past.
  const left = new Set(records.filter((one) => isPresent(one) && one.hasForgottenSource).map(({ id }) => id));
  const doomed = new Set(
    records.filter(
      (one) => !isPresent(one) && (one.isForgotten || (one.hasForgottenSource && !left.has(one.id))),
    ),
  );
  await traceBack(space, commits, all, doomed);
  const gone = [...doomed].filter((one) => !isPresent(one));
  const isChat = ({ path }: FileVersion): boolean => placementOf(path)?.kind === 'transcript';
  const files = new Set([...gone, ...records.filter(isChat)].flatMap((one) => one.files));
  const attachments = versions.filter(({ path }) => files.has(path) && !present.has(path));
  const paths = new Set(records.filter(isPresent).map(({ path }) => listedName(path)));
  const names = [
    ...vault.forgotten.ids,
    ...[...gone, ...attachments].map(({ path, oid }) => versionName(path, oid)),
    ...[...gone, ...attachments, ...records.filter(({ emptied }) => emptied)]
      .map(({ path }) => listedName(path))
      .filter((name) => !paths.has(name)),
  ];
  return [...new Set(names)];
}
