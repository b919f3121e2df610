import { digest } from '../../base/hash.js';
import { forEachPaced } from '../../base/pacing.js';
import { type Files, suffixed } from './conflict-file.js';
import { mergeFile, type Precedence } from './file.js';
import { declaredId } from './identity.js';
import { type Changes, followMoves } from './moves.js';

interface Version {
  path: string;
  bytes: Buffer;
}

/** Moves aside a file that has the name of another file's folder. */
function clearFolders(files: Files): void {
  for (const path of [...files.keys()])
    for (let end = path.indexOf('/'); end !== -1; end = path.indexOf('/', end + 1)) {
      const [folder, bytes] = [path.slice(0, end), files.get(path.slice(0, end))];
      if (bytes && files.delete(folder)) files.set(suffixed(folder, digest(bytes, 6)), bytes);
    }
}

/** The versions that are one record on both sides although the base has none: one id, at whatever paths. */
async function addedOnBoth(ours: Files, theirs: Files): Promise<[Version, Version][]> {
  const pairs: [Version, Version][] = [];
  if (ours.size === 0 || theirs.size === 0) return pairs;
  const byId = async (files: Files, other: Files): Promise<Map<string, Version>> => {
    const found = new Map<string, Version>();
    await forEachPaced(files, ([path, bytes]) => {
      const twin = other.get(path);
      const id = declaredId(path, bytes);
      if (id !== undefined && !found.has(id) && !(twin && declaredId(path, twin) === id))
        found.set(id, { path, bytes });
    });
    return found;
  };
  const [left, right] = [await byId(ours, theirs), await byId(theirs, ours)];
  for (const [id, a] of left) {
    const b = right.get(id);
    if (b && ours.delete(a.path) && theirs.delete(b.path)) pairs.push([a, b]);
  }
  return pairs;
}

/**
 * Merges two sets of changes record by record. `base` holds the old version of every changed path that had
 * one. The result is what all those paths hold afterwards, with any conflict files; a path that it lacks is gone.
 */
export async function mergeChanges(
  base: Files,
  ours: Changes,
  theirs: Changes,
  precedence: Precedence = 'either',
): Promise<Files> {
  const [left, right] = [await followMoves(base, ours), await followMoves(base, theirs)];
  const result: Files = new Map();

  function place(path: string, bytes: Buffer): void {
    const present = result.get(path);
    if (!present || present.equals(bytes)) return void result.set(path, bytes);
    result.delete(path);
    const ids = [declaredId(path, present), declaredId(path, bytes)];
    if (ids[0] === ids[1] || ids.includes(undefined)) return void merge(path, undefined, present, bytes);
    // Two records with one name are no clash: one of them gets a longer name.
    const [stays, moves] = present.compare(bytes) < 0 ? [present, bytes] : [bytes, present];
    result.set(path, stays);
    place(suffixed(path, digest(moves, 6)), moves);
  }

  function merge(path: string, old: Buffer | undefined, a: Buffer, b: Buffer): void {
    const { bytes, conflicts } = mergeFile(path, old, a, b, precedence);
    for (const [other, content] of [[path, bytes] as const, ...conflicts]) place(other, content);
  }

  await forEachPaced([...base.keys()].sort(), (from) => {
    const old = base.get(from);
    const version = ({ moves }: typeof left, changes: Changes): Version | undefined => {
      const path = moves.has(from) ? moves.get(from) : from;
      const bytes = path !== undefined && moves.has(from) ? changes.get(path) : old;
      return path !== undefined && bytes ? { path, bytes } : undefined;
    };
    const [a, b] = [version(left, ours), version(right, theirs)];
    const survivor = a ?? b;
    if (a && b) {
      const [path = from] = [a.path, b.path].filter((candidate) => candidate !== from).sort();
      merge(path, old, a.bytes, b.bytes);
    } else if (survivor && (survivor.path !== from || !old?.equals(survivor.bytes)))
      place(survivor.path, survivor.bytes);
  });
  await forEachPaced(await addedOnBoth(left.added, right.added), ([a, b]) =>
    merge([a.path, b.path].sort()[0] ?? a.path, undefined, a.bytes, b.bytes),
  );
  await forEachPaced([...new Set([...left.added.keys(), ...right.added.keys()])].sort(), (path) => {
    const added = [left.added.get(path), right.added.get(path)].filter((bytes) => bytes !== undefined);
    for (const bytes of precedence === 'ours' ? added : added.sort(Buffer.compare)) place(path, bytes);
  });
  clearFolders(result);
  return result;
}
