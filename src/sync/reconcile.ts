import { type Difference, differences, mergeBase, readBlobs } from './git/objects.js';
import { lastMove } from './git/reflog.js';
import { readWorkFile, type WorkTree } from './git/work-tree.js';
import type { Files } from './merge/conflict-file.js';
import { declaredId } from './merge/identity.js';
import { mergeMarked } from './merge/markers.js';
import { mergeChanges } from './merge/tree.js';
import { type Replacement, replaceFiles, sameBytes } from './replace-files.js';
import { changeState, readState } from './state.js';
import type { Workspace } from './workspace.js';

const MAX_MERGES = 20;

/** Markers that were committed, as on a machine that has only an editor and git. */
function unmarked({ vault }: Workspace, tree: WorkTree): Replacement[] {
  const marked = vault.reader
    .problems()
    .filter(({ code }) => code === 'conflict_markers' || code === 'settings');
  return [...new Set(marked.map(({ path }) => path))].flatMap((path) => {
    const from = tree.unclean.has(path) ? undefined : readWorkFile(vault.root, path);
    const merged = from && mergeMarked(path, from);
    if (!merged) return [];
    return [
      { path, from, to: merged.bytes },
      ...[...merged.conflicts].map(([other, to]) => ({ path: other, from: undefined, to })),
    ];
  });
}

/** Git merges by path, so it can leave one record under two names, each from one side of a merge. */
async function rejoined(space: Workspace, tree: WorkTree, range: string): Promise<Replacement[]> {
  const { vault, repository } = space;
  const { git } = repository;
  const twins = vault.catalog.duplicates().flatMap(({ path }) => {
    const bytes = readWorkFile(vault.root, path);
    const holder = bytes && vault.catalog.get(declaredId(path, bytes) ?? '');
    const other = holder && readWorkFile(vault.root, holder.path);
    const settled = other && !tree.unclean.has(path) && !tree.unclean.has(holder.path);
    return settled
      ? [
          {
            id: holder.id,
            files: new Map([
              [holder.path, other],
              [path, bytes],
            ]),
          },
        ]
      : [];
  });
  if (twins.length === 0) return [];
  const options = [
    '--merges',
    '--parents',
    `--max-count=${MAX_MERGES}`,
    '--invert-grep',
    '--grep=^Keepsake-Device:',
  ];
  const merges = (await git.ask(['rev-list', ...options, range, '--'])) ?? '';
  const replacements: Replacement[] = [];
  for (const [, left = '', right = ''] of merges.matchAll(/^\w+ (\w+) (\w+)$/gm)) {
    const names = twins.flatMap(({ files }) =>
      [...files.keys()].flatMap((path) => [`${left}:${path}`, `${right}:${path}`]),
    );
    const present = await readBlobs(git, names);
    const ancestor = await mergeBase(git, left, right);
    const sides: Difference[][] = ancestor
      ? [await differences(repository, ancestor, left), await differences(repository, ancestor, right)]
      : [];
    const old = sides.flat().flatMap(({ path, before }) => (before ? [{ path, oid: before.oid }] : []));
    const blobs = await readBlobs(
      git,
      old.map(({ oid }) => oid),
    );
    for (const { id, files } of twins) {
      const [a = [], b = []] = [left, right].map((parent) =>
        [...files].filter(([path]) => present.has(`${parent}:${path}`)),
      );
      if (
        a.length !== 1 ||
        b.length !== 1 ||
        a[0]?.[0] === b[0]?.[0] ||
        replacements.some(({ path }) => files.has(path))
      )
        continue;
      const base: Files = new Map(
        old.flatMap(({ path, oid }) => {
          const bytes = blobs.get(oid);
          return bytes && declaredId(path, bytes) === id ? [[path, bytes] as const] : [];
        }),
      );
      const gone = [...base.keys()].map((path) => [path, null] as const);
      const merged = await mergeChanges(base, new Map([...gone, ...a]), new Map([...gone, ...b]));
      for (const path of new Set([...files.keys(), ...merged.keys()]))
        replacements.push({ path, from: files.get(path), to: merged.get(path) });
    }
  }
  return replacements.filter(({ from, to }) => !sameBytes(from, to));
}

/** Finishes what merges by plain git left undone, once they are committed. Returns whether a file changed. */
export async function reconcile(space: Workspace, tree: WorkTree): Promise<boolean> {
  const { vault, repository } = space;
  const { reconciled } = readState(vault.root);
  if (!tree.head || tree.head === reconciled) return false;
  if (lastMove(repository)?.reason !== 'keepsake: pull') await vault.reader.scan();
  const known = reconciled && (await repository.git.ask(['cat-file', '-t', reconciled]));
  const replacements = [
    ...unmarked(space, tree),
    ...(await rejoined(space, tree, known ? `${reconciled}..${tree.head}` : tree.head)),
  ];
  await replaceFiles(space, replacements);
  await changeState(vault.root, { reconciled: tree.head });
  return replacements.length > 0;
}
