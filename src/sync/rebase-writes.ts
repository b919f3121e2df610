import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { PRIVATE_MODE, readIfPresent, writeAtomically } from '../base/files.js';
import { digest } from '../base/hash.js';
import { tryParseJson } from '../base/json.js';
import type { Vault } from '../vault/vault.js';
import { lastMove } from './git/reflog.js';
import { gitFolderOf } from './git/repository.js';
import { readWorkFile } from './git/work-tree.js';
import { mergeFile } from './merge/file.js';
import { replaceFiles } from './replace-files.js';
import { redactedFile } from './secrets.js';
import type { Workspace } from './workspace.js';

// `git rebase --abort` discards every change made since the rebase began, and so would undo Keepsake's writes.

const noted = z.object({ path: z.string(), before: z.base64(), after: z.base64() });

const folderOf = (root: string): string => join(gitFolderOf(root), 'keepsake', 'rebase');

const readNoted = (file: string): z.output<typeof noted> | undefined =>
  noted.safeParse(tryParseJson(String(readIfPresent(file)))).data;

/** Notes a write if the person is in the middle of a rebase. */
export async function noteRebaseWrite(
  vault: Vault,
  path: string,
  before: Buffer,
  after: Buffer | null,
): Promise<void> {
  const file = join(folderOf(vault.root), digest(path));
  if (!['rebase-merge', 'rebase-apply'].some((name) => existsSync(join(gitFolderOf(vault.root), name))))
    return;
  if (!after) return rmSync(file, { force: true });
  const [old, next] = [before, after].map((bytes) => redactedFile(vault, path, bytes).toString('base64'));
  await writeAtomically(file, JSON.stringify({ path, before: readNoted(file)?.before ?? old, after: next }), {
    mode: PRIVATE_MODE,
  });
}

/** Once the rebase is over, makes the noted writes again if it was aborted. */
export async function redoRebaseWrites(space: Workspace): Promise<void> {
  const { root } = space.vault;
  const folder = folderOf(root);
  if (!existsSync(folder)) return;
  const finished = lastMove(space.repository, /^[^:]*\((abort|finish)\):/)?.reason.includes('(finish)');
  for (const name of finished ? [] : readdirSync(folder)) {
    const write = readNoted(join(folder, name));
    if (!write) continue;
    const [now, after] = [readWorkFile(root, write.path), Buffer.from(write.after, 'base64')];
    const { bytes, conflicts } = mergeFile(
      write.path,
      Buffer.from(write.before, 'base64'),
      now ?? after,
      after,
      'ours',
    );
    await replaceFiles(space, [
      { path: write.path, from: now, to: bytes },
      ...[...conflicts].map(([path, to]) => ({ path, from: undefined, to })),
    ]);
  }
  rmSync(folder, { recursive: true });
}
