import { join } from 'node:path';
import { messageOf } from '../base/errors.js';
import { forEachPaced } from '../base/pacing.js';
import type { Vault } from '../vault/vault.js';
import { commitMessage, type FileChange } from './commit-message.js';
import { advance } from './git/advance.js';
import {
  type Entries,
  type Entry,
  entryFor,
  type NewCommit,
  readBlobs,
  storeBlobs,
  writeCommits,
} from './git/objects.js';
import { Pause } from './git/pause.js';
import type { Repository } from './git/repository.js';
import { readWorkFile, readWorkTree, statOf, type WorkTree } from './git/work-tree.js';
import {
  type HeldBack,
  holdCompanions,
  holdMassDeletion,
  MAX_SYNCED_BYTES,
  reasonToHold,
} from './held-back.js';
import type { KeptVersion, KeptVersions } from './kept-versions.js';
import { hasMarkers } from './merge/markers.js';
import { searchableText } from './secrets.js';
import { changeState, readState } from './state.js';

/** What every step of sync works on. */
export interface Workspace {
  vault: Vault;
  repository: Repository;
  kept: KeptVersions;
}

export interface Committed {
  tree: WorkTree;
  /** How many files the last commit changed. */
  files: number;
  heldBack: HeldBack[];
}

const FILES_A_BATCH = 2000;
const BYTES_IN_MEMORY = 32 << 20;

/** Reads the changed files. What must stay on this machine is left out. */
async function gather(
  { vault, repository }: Workspace,
  tree: WorkTree,
): Promise<{ entries: Entries; heldBack: HeldBack[] }> {
  const [entries, heldBack]: [Entries, HeldBack[]] = [new Map(), []];
  const files = [...tree.unclean];
  let [unstored, size]: [Entry[], number] = [[], 0];
  for (let from = 0; from < files.length; from += FILES_A_BATCH) {
    await forEachPaced(files.slice(from, from + FILES_A_BATCH), ([path, { head, dropped }]) => {
      try {
        const stats = statOf(join(vault.root, path));
        if (stats?.isSymbolicLink()) return;
        if (stats && stats.size > MAX_SYNCED_BYTES)
          return void heldBack.push({
            path,
            code: 'too_large',
            message: `It is over ${MAX_SYNCED_BYTES >> 20} MB.`,
          });
        const bytes = dropped ? undefined : readWorkFile(vault.root, path);
        const entry = bytes ? entryFor(repository, bytes, head?.mode) : null;
        if (entry?.oid === head?.oid) return;
        const reason = bytes && reasonToHold(vault, path, bytes);
        if (reason) return void heldBack.push(reason);
        entries.set(path, entry);
        if (entry) unstored.push(entry);
        size += bytes?.length ?? 0;
      } catch (error) {
        heldBack.push({ path, code: 'unreadable', message: messageOf(error) });
      }
    });
    if (size < BYTES_IN_MEMORY) continue;
    await storeBlobs(repository.git, unstored);
    [unstored, size] = [[], 0];
  }
  return { entries, heldBack };
}

const nulList = (paths: Iterable<string>): string => [...paths].map((path) => `./${path}\0`).join('');

/** Keepsake commits bytes as they are. Where git would encrypt them first, that would publish them. */
async function refuseFilters({ git, config }: Repository, entries: Entries): Promise<void> {
  if (![...config.keys()].some((key) => key.startsWith('filter.'))) return;
  const answers = await git.text(['check-attr', '-z', '--stdin', 'filter'], {
    input: nulList(entries.keys()),
  });
  const [, filter] = /\0filter\0(?!unspecified\0|unset\0)([^\0]+)/.exec(answers) ?? [];
  if (filter)
    throw new Pause(
      `Changed files use the git filter "${filter}", which Keepsake does not run. Commit them with git.`,
    );
}

/** The overwritten versions that history lacks, as rounds: each file's first, then each file's second. */
async function earlierRounds(
  { repository, vault }: Workspace,
  tree: WorkTree,
  versions: KeptVersion[],
  final: Entries,
) {
  const rounds: Entries[] = [];
  /** What each of those files must be once the rounds are over. */
  const ends: Entries = new Map();
  const paths = new Set(versions.map(({ path }) => path));
  if (paths.size === 0) return { rounds, ends };
  const { git } = repository;
  const answer = await git.attempt(['check-ignore', '-z', '--stdin'], { input: nulList(paths) });
  const ignored = new Set(answer.stdout.toString().split('\0'));
  const commits = [tree.head, readState(vault.root).before];
  const blobs = await readBlobs(
    git,
    commits.flatMap((commit) => (commit ? [...paths].map((path) => `${commit}:${path}`) : [])),
  );
  const latest = new Map<string, { bytes: Buffer; round: number }>();
  for (const { path, bytes } of versions) {
    const [inHead, beforePull] = commits.map((commit) => blobs.get(`${commit}:${path}`));
    const previous = latest.get(path);
    const known = previous ? [previous.bytes] : [inHead, beforePull];
    if (
      ignored.has(`./${path}`) ||
      known.some((other) => other?.equals(bytes)) ||
      hasMarkers(searchableText(bytes))
    )
      continue;
    const round = (previous?.round ?? -1) + 1;
    latest.set(path, { bytes, round });
    rounds[round] = (rounds[round] ?? new Map()).set(path, entryFor(repository, bytes));
    ends.set(
      path,
      final.has(path) ? (final.get(path) ?? null) : inHead ? entryFor(repository, inHead) : null,
    );
  }
  return { rounds, ends };
}

/** Names each round by what it changes, and drops those that change nothing. */
function describe(vault: Vault, tree: WorkTree, rounds: Entries[]): NewCommit[] {
  const oids = new Map([...tree.unclean].map(([path, { head }]) => [path, head?.oid]));
  return rounds.flatMap((entries) => {
    const moved = new Set<string | undefined>();
    const gone = new Set([...entries].map(([path, entry]) => (entry ? undefined : oids.get(path))));
    for (const [path, entry] of entries)
      if (entry && !oids.get(path) && gone.has(entry.oid)) moved.add(entry.oid);
    const changes = [...entries].flatMap(([path, entry]): FileChange[] => {
      const old = oids.get(path);
      oids.set(path, entry?.oid);
      if (old === entry?.oid || (!entry && moved.has(old))) return [];
      return [{ path, verb: !entry ? 'remove' : old ? 'edit' : moved.has(entry.oid) ? 'move' : 'add' }];
    });
    return changes.length > 0 ? [{ message: commitMessage(vault, changes), entries }] : [];
  });
}

/** Commits the versions that were overwritten since the last commit, in order, and then the files as they are. */
export async function commitChanges(
  space: Workspace,
  looked: WorkTree,
  allowDeletions: boolean,
): Promise<Committed> {
  const { vault, repository, kept } = space;
  const waiting = kept.list();
  // A look from before one of those writes would not have its file.
  const tree = waiting.every(({ path }) => looked.unclean.has(path))
    ? looked
    : await readWorkTree(repository);
  const { entries, heldBack } = await gather(space, tree);
  await holdCompanions(repository, tree, entries, heldBack);
  if (!allowDeletions) heldBack.push(...(await holdMassDeletion(repository, tree, entries)));
  const held = new Set(heldBack.map(({ path }) => path));
  const versions = waiting.filter(({ path }) => !held.has(path));
  const { rounds, ends } = await earlierRounds(space, tree, versions, entries);
  const last = new Map([...entries, ...ends]);
  const commits = describe(vault, tree, [...rounds, last]);
  if (commits.length > 0) {
    await refuseFilters(repository, last);
    const to = await writeCommits(repository, tree.head, commits);
    await advance(repository, tree, { to, entries: last, reason: 'commit' });
    const reconciled = readState(vault.root).reconciled === tree.head ? { reconciled: to } : {};
    await changeState(vault.root, { seen: to, ...reconciled });
    tree.head = to;
    for (const path of last.keys()) tree.unclean.delete(path);
  }
  kept.discard(versions);
  return { tree, files: entries.size, heldBack };
}
