import { readFileSync, writeFileSync } from 'node:fs';
import { writeAtomically } from '../../base/files.js';
import { fileInside } from '../../vault/containment.js';
import { mergeFile } from './file.js';

/**
 * Git's merge driver, run in the vault's root with three temporary files and the real path. It never leaves
 * markers. A conflict file is written beside the record, untracked, for the next commit to take.
 */
export async function runMergeDriver(
  base: string,
  ours: string,
  theirs: string,
  path: string,
): Promise<void> {
  const old = readFileSync(base);
  const { bytes, conflicts } = mergeFile(
    path,
    old.length > 0 ? old : undefined,
    readFileSync(ours),
    readFileSync(theirs),
  );
  for (const [other, content] of conflicts) await writeAtomically(fileInside(process.cwd(), other), content);
  writeFileSync(ours, bytes);
}
