// A person's own notes that were in a folder such as Daily or People before Keepsake gave that folder a meaning.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readIfPresent } from '../base/files.js';
import { decodeText } from './encoding.js';
import { KIND_NAMES, KINDS, kindsWith } from './kinds.js';
import { type Placement, placementOf } from './layout.js';
import { walk } from './walk.js';

export const OWN_NOTES_PATH = 'own-notes.txt';

const HEADING = `# Notes that were here before Keepsake used their folder. They stay ordinary documents.
# Remove a line to have that note read as a memory of the folder's kind.
`;

/** Every note below the root, with the kind that its place would give it. */
export function notesIn(root: string, folders = ['']): { path: string; kind: Placement['kind'] }[] {
  return folders
    .flatMap((folder) => [...walk(root, folder)])
    .filter((entry) => typeof entry === 'string')
    .map((path) => ({ path, kind: placementOf(path)?.kind ?? 'document' }));
}

/** Whether Keepsake wrote it, as in a vault that has lost its settings. */
const hasOwnId = (root: string, path: string): boolean =>
  /^id: ([a-z]+_)+[0-9a-z]{20}\r?$/m.test(readFileSync(join(root, path), 'latin1'));

/**
 * The list as it is first written: of the notes that are there now. In a folder that is being adopted, that is
 * those of any kind's folder. In an older vault, whatever was a record stays one.
 */
export function ownNotesList(root: string, adopting = false): Buffer {
  const kinds = adopting ? KIND_NAMES : kindsWith('latecomer');
  const folders = readdirSync(root).filter((name) =>
    kinds.some((kind) => KINDS[kind].folder.split('/')[0] === name.toLowerCase()),
  );
  const paths = notesIn(root, folders)
    .filter(({ path, kind }) => (kind !== 'document' || placementOf(path)?.project) && kind !== 'settlement')
    .filter(({ path }) => !hasOwnId(root, path))
    .map(({ path }) => `${path.normalize('NFC')}\n`);
  return Buffer.from(HEADING + paths.sort().join(''));
}

/** The paths on the list, or `undefined` while the vault has none. */
export function readOwnNotes(root: string): string[] | undefined {
  const bytes = readIfPresent(join(root, OWN_NOTES_PATH));
  const lines =
    bytes &&
    decodeText(bytes)
      .text.normalize('NFC')
      .split(/[\r\n]+/);
  return lines?.map((line) => line.trim()).filter((line) => /^[^#]/.test(line));
}
