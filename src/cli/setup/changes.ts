import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { structuredPatch } from 'diff';
import { z } from 'zod';
import { KeepsakeError, messageOf } from '../../base/errors.js';
import { PRIVATE_MODE, readIfPresent, writeAtomically } from '../../base/files.js';
import { digest } from '../../base/hash.js';
import { tryParseJson } from '../../base/json.js';
import { canonicalPath } from '../../base/places.js';
import type { HostFile, Launch } from './launch.js';

/** The last setup of one host: its choices, and for each file its earlier text and the hash of what was written. */
const manifestSchema = z.object({
  space: z.string(),
  archive: z.boolean(),
  files: z.record(z.string(), z.object({ original: z.string().nullable(), written: z.string() })),
});

export type Manifest = z.output<typeof manifestSchema>;

export interface Change {
  path: string;
  /** `null` when there is no such file. */
  before: string | null;
  after: string | null;
  /** What an undo would restore. */
  original: string | null;
}

export const manifestFile = (home: string, files: readonly HostFile[]): string =>
  join(home, 'setup', `${digest(files[0]?.path ?? '', 12)}.json`);

export const readManifest = (file: string): Manifest | undefined =>
  manifestSchema.safeParse(tryParseJson(readIfPresent(file)?.toString() ?? '')).data;

function textOf(path: string): string | null {
  const bytes = readIfPresent(path);
  return bytes ? new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes) : null;
}

function changeOf(file: HostFile, launch: Launch | undefined, manifest: Manifest | undefined): Change {
  const before = textOf(file.path);
  const [, mark = '', text = ''] = /^(\ufeff?)(.*)$/s.exec(before ?? '') ?? [];
  const edited = (next: string): string | null => (next === text ? before : next === '' ? null : mark + next);
  const known = manifest?.files[file.path];
  // A file that nobody has touched since goes back byte for byte; any other only loses Keepsake's part.
  const untouched = known?.written === digest(before ?? '');
  const original = untouched ? known.original : known || !launch ? edited(file.remove(text)) : before;
  if (!launch) return { path: file.path, before, after: original, original };
  const after = edited(file.add(text, launch));
  return {
    path: file.path,
    before,
    after,
    original: after === before && !known ? edited(file.remove(text)) : original,
  };
}

/** What setting up, or with no `launch` undoing, would do. One unreadable file stops it all. */
export function planChanges(
  files: readonly HostFile[],
  launch: Launch | undefined,
  manifest?: Manifest,
): Change[] {
  return files.map((file) => {
    try {
      return changeOf(file, launch, manifest);
    } catch (error) {
      throw new KeepsakeError(
        'invalid',
        `${file.path} cannot be edited, so nothing was changed. ${messageOf(error)}`,
      );
    }
  });
}

/** Only the changed lines: those around them may hold other programs' keys. */
export function describeChange({ path, before, after }: Change): string {
  const { hunks } = structuredPatch(path, path, before ?? '', after ?? '', '', '', { context: 0 });
  const lines = hunks.flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith('\\'));
  const state = before === null ? ' (new)' : after === null ? ' (removed)' : '';
  return [`${path}${state}`, ...lines.map((line) => `  ${line.trimEnd()}`), ''].join('\n');
}

export async function applyChanges(
  changes: readonly Change[],
  file: string,
  launch: Launch | undefined,
): Promise<void> {
  const moved = changes.find(({ path, before }) => textOf(path) !== before);
  if (moved) throw new KeepsakeError('conflict', `${moved.path} was changed just now. Run setup again.`);
  if (launch) {
    const files = changes.map(({ path, original, after }) => [
      path,
      { original, written: digest(after ?? '') },
    ]);
    const manifest: Manifest = {
      space: launch.space,
      archive: launch.archive,
      files: Object.fromEntries(files),
    };
    await writeAtomically(file, JSON.stringify(manifest), { mode: PRIVATE_MODE });
  }
  for (const { path, before, after } of changes) {
    if (after === null) rmSync(path, { force: true });
    // Through any link, as into a folder of dotfiles.
    else if (after !== before) await writeAtomically(canonicalPath(path), after);
  }
  if (!launch) rmSync(file, { force: true });
}
