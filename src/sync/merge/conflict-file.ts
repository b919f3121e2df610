import { posix } from 'node:path';
import { z } from 'zod';
import { digest } from '../../base/hash.js';
import { dataFile } from '../../vault/data-file.js';
import { decodeText, encodeText } from '../../vault/encoding.js';
import { derivedId, revisionOf } from '../../vault/ids.js';
import { idSuffix, placementOf } from '../../vault/layout.js';
import { recordLink } from '../../vault/links.js';
import { patchRecord, renderRecord } from '../../vault/record-text.js';
import { idOf } from './identity.js';

/** Whole files by their paths. */
export type Files = Map<string, Buffer>;

/** Leaves room for a suffix within the 255 bytes that a name can have. */
const STEM_CHARS = 56;

const wording = dataFile('sync.yaml', z.object({ conflict_note: z.string() }));

/** The path with something added to its name, before the extension. */
export function suffixed(path: string, suffix: string): string {
  const { dir, name, ext } = posix.parse(path);
  const stem = Buffer.byteLength(name) > 200 ? [...name].slice(0, STEM_CHARS).join('') : name;
  return posix.join(dir, `${stem}--${suffix}${ext}`);
}

/** The other side of a record as a record of its own. Its id and path follow from the texts alone. */
export function conflictRecord(path: string, kept: Buffer, other: Buffer): Files {
  const original = { id: idOf(path, kept), path };
  const kind = placementOf(path)?.kind;
  const id = derivedId(kind && kind !== 'transcript' ? kind : 'document', original.id, revisionOf(other));
  const decoded = decodeText(other);
  const text = patchRecord(decoded.text, { id, conflict_of: recordLink(original) });
  return new Map([[suffixed(path, `conflict-${idSuffix(id)}`), encodeText({ ...decoded, text })]]);
}

/** The other side of any other file: a plain copy, and a note named after the copy that stands for it. */
export function conflictCopy(path: string, other: Buffer): Files {
  // A copy that ended in `.md` would be read as a record with the original's id.
  const copy = suffixed(path, `conflict-${digest(other, 6)}`).replace(/\.(md|markdown)$/i, '$&.txt');
  const files: Files = new Map([[copy, other]]);
  const fields = {
    id: derivedId('document', path, revisionOf(other)),
    title: path,
    conflict_of: recordLink({ id: path, path }),
  };
  const body = wording().conflict_note.replaceAll('{copy}', () => posix.basename(copy));
  return placementOf(`${copy}.md`) ? files.set(`${copy}.md`, Buffer.from(renderRecord(fields, body))) : files;
}

/** The copy that a conflict note stands for, or `undefined` if the conflict file is itself the other side. */
export function copyBehind(notePath: string): string | undefined {
  return /--conflict-\w{6}\.[^/]+\.md$/.test(notePath) ? notePath.slice(0, -'.md'.length) : undefined;
}
