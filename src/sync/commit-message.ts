import { posix } from 'node:path';
import { MultiMap } from '../base/multi-map.js';
import { forEachPaced } from '../base/pacing.js';
import { clip, oneLine } from '../base/text.js';
import { placementOf, SETTINGS_PATH, stemOf } from '../vault/layout.js';
import { listedName } from '../vault/scrub.js';
import type { Vault } from '../vault/vault.js';
import type { Entries, NewCommit } from './git/objects.js';
import type { WorkTree } from './git/work-tree.js';

interface FileChange {
  verb: 'add' | 'edit' | 'move' | 'remove';
  path: string;
}

const SUBJECT_CHARS = 72;
const LISTED_FILES = 50;
const COMPARED_FILES = 2000;
const NOUNS: Record<string, string> = {
  memory: 'note',
  user: 'user note',
  key: 'key note',
  project: 'project note',
  daily: 'daily note',
  diary: 'diary entry',
  project_profile: 'project',
};

function nounOf(path: string): string {
  const kind = placementOf(path)?.kind ?? 'file';
  return NOUNS[kind] ?? kind;
}

function named(vault: Vault, path: string): string {
  if (path === SETTINGS_PATH) return 'the settings';
  if (!placementOf(path)) return posix.basename(path);
  const record = vault.catalog.at(path);
  const title =
    record && !record.unlockAt ? record.title : stemOf(path).replace(/--.*/, '').replaceAll('-', ' ');
  return `${nounOf(path)} "${clip(title, 48)}"`;
}

function counted(paths: readonly string[]): string {
  const first = nounOf(paths[0] ?? '');
  const noun =
    paths.length <= COMPARED_FILES && paths.every((path) => nounOf(path) === first) ? first : 'file';
  return paths.length === 1 ? `1 ${noun}` : `${paths.length} ${noun.replace(/y$/, 'ie')}s`;
}

/** Such as `Add scene "The ticket"` or `Add 3 scenes, edit 1 todo`, with the files listed below. What is forgotten goes unnamed. */
function commitMessage(vault: Vault, changes: readonly FileChange[]): string {
  const byVerb = new MultiMap<string, string>();
  for (const { verb, path } of changes) byVerb.add(verb, path);
  const verbs = [...new Set(changes.map(({ verb }) => verb))].sort();
  const nameable = changes.filter(
    ({ verb, path }) => verb !== 'remove' || !vault.forgotten.has(listedName(path)),
  );
  const detailed =
    changes.length <= 2 &&
    nameable.length === changes.length &&
    changes.map(({ verb, path }) => `${verb} ${named(vault, path)}`).join(', ');
  const subject =
    detailed && (changes.length === 1 || detailed.length <= SUBJECT_CHARS)
      ? detailed
      : verbs.map((verb) => `${verb} ${counted([...byVerb.get(verb)])}`).join(', ');
  const lines = nameable.slice(0, LISTED_FILES).map(({ verb, path }) => `${verb} ${oneLine(path)}`);
  if (changes.length > lines.length) lines.push(`and ${changes.length - lines.length} more`);
  return vault.redactor.redact(
    `${oneLine(subject).replace(/^./, (first) => first.toUpperCase())}\n\n${lines.join('\n')}`,
  );
}

/** Names each round by what it changes, and drops those that change nothing. */
export async function describeRounds(vault: Vault, tree: WorkTree, rounds: Entries[]): Promise<NewCommit[]> {
  const written = new Map<string, string | undefined>();
  const oidAt = (path: string): string | undefined =>
    written.has(path) ? written.get(path) : tree.unclean.get(path)?.head?.oid;
  const commits: NewCommit[] = [];
  for (const entries of rounds) {
    const [gone, come] = [new Set<string | undefined>(), new Set<string | undefined>()];
    await forEachPaced(entries, ([path, entry]) => {
      if (!entry) gone.add(oidAt(path));
      else if (!oidAt(path)) come.add(entry.oid);
    });
    const changes: FileChange[] = [];
    await forEachPaced(entries, ([path, entry]) => {
      const old = oidAt(path);
      written.set(path, entry?.oid);
      if (old === entry?.oid || (!entry && come.has(old))) return;
      changes.push({ path, verb: !entry ? 'remove' : old ? 'edit' : gone.has(entry.oid) ? 'move' : 'add' });
    });
    if (changes.length > 0) commits.push({ message: commitMessage(vault, changes), entries });
  }
  return commits;
}
