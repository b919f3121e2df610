import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { forEachPaced } from '../base/pacing.js';
import type { Repository } from './git/repository.js';
import { isSyncable, statOf } from './git/work-tree.js';
import { MAX_SYNCED_BYTES } from './held-back.js';

/** From here on, a push is worth a word beforehand. */
const LARGE_BYTES = 50_000_000;

function* filesIn(folder: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (!isSyncable(entry.name)) continue;
    if (entry.isDirectory()) yield* filesIn(join(folder, entry.name));
    else if (entry.isFile()) yield join(folder, entry.name);
  }
}

const ifLarge = (bytes: number): string | undefined =>
  bytes >= LARGE_BYTES ? `${Math.round(bytes / 1e6)} MB` : undefined;

/** What to tell the person of a large vault before its first push. Empty for any other. */
export async function sizeNotice(root: string): Promise<string> {
  let bytes = 0;
  // A folder that cannot be read cannot be pushed either.
  await forEachPaced(filesIn(root), (file) => {
    const size = Number(statOf(file)?.size ?? 0);
    if (size <= MAX_SYNCED_BYTES) bytes += size;
  }).catch(() => undefined);
  const size = ifLarge(bytes);
  return size
    ? `The vault holds ${size}. A first push to a remote uploads all of it, but for what .gitignore lists before the first commit.`
    : '';
}

/** About how much a push of `head` would upload, if that is much. Git tells from version 2.31 on. */
export async function largePush(
  { git }: Repository,
  head: string,
  tip: string | undefined,
): Promise<string | undefined> {
  return ifLarge(
    Number(await git.ask(['rev-list', '--objects', '--disk-usage', head, ...(tip ? [`^${tip}`] : []), '--'])),
  );
}
