// A person's own notes that were in a folder such as Facts or People before Keepsake gave that folder a meaning.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readIfPresent } from '../base/files.js';
import { decodeText } from './encoding.js';
import { KINDS, kindsWith } from './kinds.js';
import { walk } from './walk.js';

export const OWN_NOTES_PATH = 'own-notes.txt';

const HEADING = `# Notes that were here before Keepsake used their folder. They stay ordinary documents.
# Remove a line to have that note read as a fact or a person.
`;

function notesOnDisk(root: string): string[] {
  const kinds = kindsWith('latecomer');
  const written = new RegExp(`^id: (${kinds.join('|')})_`, 'm');
  return readdirSync(root)
    .filter((name) => kinds.some((kind) => KINDS[kind].folder === name.toLowerCase()))
    .flatMap((folder) => [...walk(root, folder)])
    .filter((entry) => typeof entry === 'string')
    .filter((path) => !written.test(readFileSync(join(root, path), 'latin1')))
    .map((path) => path.normalize('NFC'))
    .sort();
}

/** The list as it is first written: of the notes that are there now. */
export const ownNotesList = (root: string): Buffer =>
  Buffer.from(
    HEADING +
      notesOnDisk(root)
        .map((path) => `${path}\n`)
        .join(''),
  );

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
