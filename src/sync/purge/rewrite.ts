// Takes what is purged out of a history. The result follows from the commits and the lists alone, so every machine
// gets the same commits, and can check another's purge by doing it again. A clean commit keeps its id.
import { MultiMap } from '../../base/multi-map.js';
import { forEachPaced } from '../../base/pacing.js';
import { placementOf } from '../../vault/layout.js';
import { scrubbed, scrubbedPath, withoutNames } from '../../vault/scrub.js';
import {
  changeLines,
  data,
  type Entries,
  type Entry,
  entryFor,
  fastImport,
  type Part,
  readBlobs,
  readObjects,
  storeBlobs,
} from '../git/objects.js';
import type { Repository } from '../git/repository.js';
import { mergeFile } from '../merge/file.js';
import { declaredId } from '../merge/identity.js';
import { type PurgeList, versionName } from './lists.js';
import { type FileVersion, inBatches, versionKey, versionsIn, type Walked, walk } from './walk.js';

/** What each affected version becomes: another blob, or nothing. */
type Outcomes = Map<string, string | null>;

const NEUTRAL_SUBJECT = 'Change something that was later forgotten';

const cleanPath = (path: string, lists: readonly PurgeList[]): string => lists.reduce(scrubbedPath, path);

/** Each list names versions as the purges before it left them. */
function cleanVersion(
  repository: Repository,
  version: FileVersion,
  read: Buffer,
  lists: readonly PurgeList[],
): Entry | null {
  let [{ path, oid }, bytes] = [version, read];
  const id = declaredId(path, bytes);
  for (const names of lists) {
    const isListed = names.has(versionName(path, oid)) || (id !== undefined && names.has(id));
    const next = isListed ? null : scrubbed(path, bytes, names);
    if (!next) return null;
    if (next !== bytes) oid = entryFor(repository, next).oid;
    [path, bytes] = [scrubbedPath(path, names), next];
  }
  return { mode: '', oid, bytes };
}

async function outcomesOf(
  repository: Repository,
  commits: Walked[],
  lists: readonly PurgeList[],
): Promise<Outcomes> {
  const outcomes: Outcomes = new Map();
  const versions = versionsIn(commits);
  for (const version of versions)
    if (lists.some((names) => names.has(versionName(version.path, version.oid))))
      outcomes.set(versionKey(version), null);
  const texts = versions.filter(({ path }) => placementOf(path));
  for await (const batch of inBatches(repository.git, texts)) {
    const made: Entry[] = [];
    await forEachPaced(batch, (version) => {
      const entry = cleanVersion(repository, version, version.bytes, lists);
      if (entry?.oid === version.oid) return;
      outcomes.set(versionKey(version), entry?.oid ?? null);
      if (entry) made.push(entry);
    });
    if (made.length > 0) await storeBlobs(repository.git, made);
  }
  return outcomes;
}

/** A transcript can be there under its old name and its new one at once. They become one file, with the messages of both. */
async function joined(
  repository: Repository,
  commit: string,
  target: string,
  sources: string[],
  lists: readonly PurgeList[],
): Promise<Entry | null> {
  const present = await readBlobs(
    repository.git,
    sources.sort().map((path) => `${commit}:${path}`),
  );
  const [first, ...others] = [...present].flatMap(([name, bytes]) => {
    const version = { path: name.slice(commit.length + 1), oid: entryFor(repository, bytes).oid };
    return cleanVersion(repository, version, bytes, lists)?.bytes ?? [];
  });
  if (!first) return null;
  return entryFor(
    repository,
    others.reduce((all, bytes) => mergeFile(target, undefined, all, bytes).bytes, first),
  );
}

/** A subject may say what a file holds, and a person's own message may say anything. */
function cleanMessage(
  message: string,
  hidden: string[],
  retold: boolean,
  lists: readonly PurgeList[],
): string {
  if (!retold && hidden.length === 0) return lists.reduce(withoutNames, message);
  const lines = /^Keepsake-Device: /m.test(message) ? message.split('\n').slice(1) : [''];
  const rest = lines.filter((line) => !hidden.some((path) => line.endsWith(` ${path}`)));
  return lists.reduce(withoutNames, [NEUTRAL_SUBJECT, ...rest].join('\n').replace(/\n{3,}/, '\n\n'));
}

/** The commits that change, each with what it becomes. The history of the `clean` ones is not looked at. */
export async function rewrite(
  repository: Repository,
  heads: string[],
  clean: string[],
  lists: readonly PurgeList[],
): Promise<Map<string, string>> {
  const { git } = repository;
  const commits = await walk(git, heads, clean);
  const outcomes = await outcomesOf(repository, commits, lists);
  const renamed = new MultiMap<string, string>();
  const targets = new Map<string, string>();
  for (const { path } of versionsIn(commits)) targets.set(path, targets.get(path) ?? cleanPath(path, lists));
  for (const [path, target] of targets) if (target !== path) renamed.add(target, path);
  if (outcomes.size === 0 && [...targets].every(([path, target]) => path === target)) return new Map();

  const outcomeOf = (path: string, entry: Entry | null): string | null | undefined =>
    entry ? outcomes.get(versionKey({ path, oid: entry.oid })) : undefined;
  const objects = await readObjects(
    git,
    commits.map(({ oid }) => oid),
    'commit',
  );
  const marks = new Map<string, string>();
  const parts: Part[] = [];
  for (const { oid, parents, changes } of commits) {
    const [entries, hidden]: [Entries, string[]] = [new Map(), []];
    let [affected, retold] = [false, false];
    for (const { path, before, after } of changes) {
      const target = targets.get(path) ?? path;
      const [was, is] = [outcomeOf(path, before), outcomeOf(path, after)];
      const sources = [...renamed.get(target)];
      affected ||= was !== undefined || is !== undefined || target !== path;
      if (was === null || is === null || target !== path) hidden.push(path);
      // Whoever commits a chat by hand may well say what it was about.
      retold ||= placementOf(path)?.kind === 'transcript' && is !== undefined;
      if (sources.length > 0)
        entries.set(target, await joined(repository, oid, target, [target, ...sources], lists));
      else entries.set(path, after && is !== null ? { mode: after.mode, oid: is ?? after.oid } : null);
    }
    if (!affected && !parents.some((parent) => marks.has(parent))) continue;
    const raw = objects.get(oid) ?? Buffer.alloc(0);
    const end = raw.indexOf('\n\n');
    const [header, body] = [raw.toString('latin1', 0, end), raw.subarray(end + 2)];
    const written = body.toString();
    const byHand = !/^Keepsake-Device: /m.test(written);
    const message =
      parents.length > 1 && !byHand ? written : cleanMessage(written, hidden, retold && byHand, lists);
    marks.set(oid, `:${marks.size + 1}`);
    parts.push(
      `reset refs/keepsake/next\ncommit refs/keepsake/next\nmark ${marks.get(oid)}\n`,
      // A signature cannot outlast the rewriting.
      Buffer.from(
        (header.match(/^(author|committer|encoding) [^\n]*/gm) ?? []).map((line) => `${line}\n`).join(''),
        'latin1',
      ),
      ...data(message === written ? body : Buffer.from(message)),
      parents.map((parent, at) => `${at === 0 ? 'from' : 'merge'} ${marks.get(parent) ?? parent}\n`).join(''),
    );
    for (const part of changeLines(entries)) parts.push(part);
  }
  for (const mark of marks.values()) parts.push(`get-mark ${mark}\n`);
  const made = (await fastImport(git, [...parts, 'reset refs/keepsake/next\n\n'])).split('\n');
  return new Map(
    [...marks.keys()].map((oid, at) => [oid, made[at] ?? oid] as const).filter(([oid, to]) => oid !== to),
  );
}
