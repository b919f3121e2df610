// Makes a damaged repository whole again from what is left of it, and from the files.

import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { writeAtomically } from '../../base/files.js';
import { filesUnder, looseObjects, looseRefs, REF_TEXT, textAt } from './damage.js';
import type { Git } from './git.js';
import { entryFor, storeBlobs } from './objects.js';
import type { Repository } from './repository.js';
import { readWorkFile, statOf } from './work-tree.js';

function movesOf(folder: string, ref: string): { from: string; to: string }[] {
  const lines = (textAt(folder, `logs/${ref}`) ?? '').matchAll(/^([0-9a-f]{40,}) ([0-9a-f]{40,}) /gm);
  return [...lines].map(([, from = '', to = '']) => ({ from, to }));
}

/** Points `HEAD` at the branch that was last switched to, or else last moved. */
export async function restoreHead(folder: string): Promise<void> {
  const movedMs = (ref: string): number => Number(statOf(join(folder, 'logs', ref))?.mtimeMs ?? 0);
  const logged = filesUnder(join(folder, 'logs'), 'refs/heads');
  const branches = [...logged, ...looseRefs(folder).filter((ref) => ref.startsWith('refs/heads/'))];
  const switches = (textAt(folder, 'logs/HEAD') ?? '').matchAll(/\tcheckout: moving from \S+ to (\S+)/g);
  const last = `refs/heads/${[...switches].at(-1)?.[1]}`;
  const [newest = 'refs/heads/main'] = branches.sort((a, b) => movedMs(b) - movedMs(a));
  await writeAtomically(join(folder, 'HEAD'), `ref: ${branches.includes(last) ? last : newest}\n`);
}

/** Where each ref points. The reflog answers for one whose file is damaged. */
export function readRefs(folder: string, packedLost: boolean): Map<string, string | undefined> {
  const logged = (ref: string): string | undefined => movesOf(folder, ref).at(-1)?.to;
  const refs = new Map<string, string | undefined>();
  for (const [, oid, ref = ''] of (textAt(folder, 'packed-refs') ?? '').matchAll(/^(\w+) (refs\/\S+)$/gm))
    refs.set(ref, oid);
  if (packedLost)
    for (const ref of filesUnder(join(folder, 'logs'), 'refs/heads')) refs.set(ref, logged(ref));
  for (const ref of looseRefs(folder)) {
    const text = textAt(folder, ref) ?? '';
    if (!REF_TEXT.test(text)) refs.set(ref, logged(ref) ?? refs.get(ref));
    else if (!text.startsWith('ref:')) refs.set(ref, text.trim());
  }
  return refs;
}

/** Removes the objects that cannot be read, and git's summaries, which would still count them. */
export async function dropBrokenObjects(git: Git, folder: string): Promise<void> {
  const remove = (path: string): void => rmSync(join(folder, path), { force: true, recursive: true });
  for (const path of ['info/commit-graph', 'info/commit-graphs', 'pack/multi-pack-index'])
    remove(`objects/${path}`);
  for (const path of looseObjects(folder))
    await promisify(inflate)(readFileSync(join(folder, path))).catch(() => remove(path));
  const files = filesUnder(folder, 'objects/pack');
  for (const pack of files.filter((path) => path.endsWith('.pack'))) {
    if ((await git.ask(['verify-pack', join(folder, pack)])) !== undefined) continue;
    const input = readFileSync(join(folder, pack));
    for (const path of files) if (path.startsWith(pack.slice(0, -'pack'.length))) remove(path);
    await git.attempt(['unpack-objects', '-r', '-q'], { input });
  }
}

/** Stores again the blobs that the files still hold, and the trees that the index still describes. */
export async function restoreFromFiles(repository: Repository): Promise<void> {
  const { git } = repository;
  const listed = [...((await git.ask(['ls-files', '-s', '-z'])) ?? '').matchAll(/ (\w+) 0\t([^\0]+)/g)];
  const paths = new Map(listed.map(([, oid = '', path = '']) => [oid, path]));
  if (paths.size === 0) return;
  const answers = await git.text(['cat-file', '--batch-check'], { input: [...paths.keys()].join('\n') });
  for (const [, oid = ''] of answers.matchAll(/^(\w+) missing$/gm)) {
    const bytes = readWorkFile(git.root, paths.get(oid) ?? '');
    const entry = bytes && entryFor(repository, bytes);
    if (entry?.oid === oid) await storeBlobs(git, [entry]);
  }
  await git.attempt(['write-tree', '--missing-ok']);
}

/** Whether every object that the revision needs is there. */
export const isWhole = async (git: Git, revision: string): Promise<boolean> =>
  (await git.ask(['rev-list', '--objects', '--quiet', revision, '--'])) !== undefined;

/**
 * A whole history for a branch: its last whole commit, and on top of that a copy of each later one whose own
 * files survive, unless the remote has it. `lost` are the commits that it no longer has, newest first.
 */
export async function salvageBranch(
  { git, folder }: Repository,
  ref: string,
  tip: string | undefined,
  pushed: ReadonlySet<string | undefined>,
): Promise<{ to: string | undefined; lost: string[] }> {
  const moves = movesOf(folder, ref);
  const [lost, copies]: [string[], Buffer[]] = [[], []];
  let [to, shared] = [tip, false];
  while (to && !(await isWhole(git, to))) {
    const at: string = to;
    const { stdout: commit } = await git.attempt(['cat-file', 'commit', at]);
    const [header = ''] = commit.toString().split('\n\n', 1);
    const [parent, ...merged] = [...header.matchAll(/^parent (\w+)$/gm)].map(([, oid = '']) => oid);
    lost.push(at, ...merged);
    shared ||= pushed.has(at);
    if (!shared && header && (await isWhole(git, `${at}^{tree}`))) copies.unshift(commit);
    const before = header ? parent : moves.find((move) => move.to === at)?.from;
    to = before && !/^0+$/.test(before) && !lost.includes(before) ? before : undefined;
  }
  for (const commit of copies) {
    const text = commit
      .toString('latin1')
      .replace(/(?<=^tree \w+\n)(parent \w+\n)*/, to ? `parent ${to}\n` : '');
    to = await git.text(['hash-object', '-t', 'commit', '-w', '--stdin'], {
      input: Buffer.from(text, 'latin1'),
    });
  }
  return { to, lost };
}

/** Git refuses to move a ref that it cannot read, so its file is written directly. */
export async function setRef(
  { git, folder }: Repository,
  ref: string,
  oid: string | undefined,
): Promise<void> {
  if (oid) return writeAtomically(join(folder, ref), `${oid}\n`);
  rmSync(join(folder, ref), { force: true });
  await git.text(['update-ref', '--no-deref', '-d', ref]);
}
