import { z } from 'zod';
import { placementOf, stemOf } from '../vault/layout.js';
import type { Vault } from '../vault/vault.js';
import { type Entries, readBlobs } from './git/objects.js';
import type { Repository } from './git/repository.js';
import { readWorkFile, type WorkTree } from './git/work-tree.js';
import { conflictTarget, idOf } from './merge/identity.js';
import { hasMarkers } from './merge/markers.js';
import { followMoves } from './merge/moves.js';
import { searchableText, secretsIn } from './secrets.js';

export const heldBackView = z.object({
  path: z.string(),
  code: z.enum(['secret', 'conflict_markers', 'too_large', 'unreadable', 'mass_deletion']),
  message: z.string(),
});

/** A change that stays on this machine, and why. */
export type HeldBack = z.output<typeof heldBackView>;

/** Hosts refuse larger files, and one such commit would stop every later push. */
export const MAX_SYNCED_BYTES = 50 << 20;
const MASS_DELETION_FILES = 20;
const MASS_DELETION_SHARE = 0.8;

export function reasonToHold(vault: Vault, path: string, bytes: Buffer): HeldBack | undefined {
  const text = searchableText(bytes);
  const labels = [...new Set(secretsIn(vault, path, bytes, text).map(({ label }) => label))].join(', ');
  if (labels) {
    const message = `It holds a secret (${labels}). Run "keepsake sync --redact PATH", or "--allow PATH" if it is none.`;
    return { path, code: 'secret', message };
  }
  // Editors name a note after its first line. Keepsake's own names, which end in an id, are filtered already.
  const name = placementOf(path) && !/--[\w-]+$/.test(stemOf(path)) ? stemOf(path) : '';
  if (vault.redactor.find(name).length > 0)
    return { path, code: 'secret', message: 'Its name holds a secret. Rename it.' };
  if (hasMarkers(text))
    return { path, code: 'conflict_markers', message: 'It holds git conflict markers. Remove them.' };
  return undefined;
}

/** Takes out what belongs with a held file: the removal of its old name, and its conflict files. */
export async function holdCompanions(
  { git }: Repository,
  tree: WorkTree,
  entries: Entries,
  held: HeldBack[],
): Promise<void> {
  if (held.length === 0) return;
  const files = new Map(
    held.flatMap(({ path, code }) => {
      const bytes =
        code === 'secret' || code === 'conflict_markers' ? readWorkFile(git.root, path) : undefined;
      return bytes ? [[path, bytes] as const] : [];
    }),
  );
  const ids = new Set([...files].map(([path, bytes]) => idOf(path, bytes)));
  for (const [path, entry] of entries) {
    const bytes = entry && path.includes('--conflict-') && readWorkFile(git.root, path);
    if (bytes && !tree.unclean.get(path)?.head && ids.has(conflictTarget(path, bytes)?.id ?? ''))
      entries.delete(path);
  }
  const removed = [...entries].flatMap(([path, entry]) => (entry ? [] : [path]));
  const oidOf = (path: string): string => tree.unclean.get(path)?.head?.oid ?? '';
  const blobs = await readBlobs(git, removed.map(oidOf));
  const base = new Map(removed.map((path) => [path, blobs.get(oidOf(path)) ?? Buffer.alloc(0)]));
  const { moves } = await followMoves(
    base,
    new Map([...removed.map((path) => [path, null] as const), ...files]),
  );
  for (const [from, to] of moves) if (to !== undefined) entries.delete(from);
}

/** When nearly everything is gone at once, a disk or a cloud folder is likelier to blame than the person. */
export async function holdMassDeletion(
  { git }: Repository,
  tree: WorkTree,
  entries: Entries,
): Promise<HeldBack[]> {
  const isContent = (path: string): boolean => /^(?!templates\/|\.)[^/]+\//.test(path);
  const paths = [...entries.keys()].filter(isContent);
  const removed = paths.filter((path) => !entries.get(path));
  const lost = removed.length - paths.filter((path) => !tree.unclean.get(path)?.head).length;
  if (lost < MASS_DELETION_FILES) return [];
  const tracked = (await git.text(['ls-tree', '-r', '-z', '--name-only', 'HEAD']))
    .split('\0')
    .filter(isContent);
  if (lost < MASS_DELETION_SHARE * tracked.length) return [];
  for (const [path, entry] of entries) if (!entry) entries.delete(path);
  const message = `${removed.length} of ${tracked.length} files are gone. Bring them back with "git restore .", or confirm with "keepsake sync --allow-deletions".`;
  return [{ path: '.', code: 'mass_deletion', message }];
}
