import { messageOf } from '../../../base/errors.js';
import { MAX_ATTACHMENT_BYTES } from '../../../vault/attachments.js';
import { readFrontMatter, splitSections } from '../../../vault/front-matter.js';
import { type Found, type Reading, skipped } from '../found.js';
import { type Loose, string, strings } from '../loose.js';
import { bareName, type SourceFile } from '../source/source.js';
import { wholeText } from '../source/text.js';
import { firstMoment } from '../times.js';

export const isMarkdown = (path: string): boolean => /\.(md|markdown)$/i.test(path);
export const isNoteAsset = (path: string): boolean => /\.(png|jpe?g|gif|webp|avif|heic|pdf)$/i.test(path);

/** Keys that mean something else in a vault, where they would hide or misfile the note. */
const RESERVED_KEY =
  /^(id|space|project|branches|status|surface|evidence|annotations|unlock_at|conflict_of|entities(_from)?|source|source_id|sealed)$/;
/** Keys that a vault reads. With a value that it cannot read, they are set aside too. */
const READABLE: Readonly<Record<string, (value: unknown, zone: string) => boolean>> = {
  title: (value) => string(value) !== undefined,
  date: (value, zone) => firstMoment(zone, String(value).replace(/^\[\[|\]\]$/g, '')) !== undefined,
  created: (value, zone) => firstMoment(zone, String(value).replace(/^\[\[|\]\]$/g, '')) !== undefined,
  tags: (value) => strings(value).length === [value].flat().length,
  aliases: (value) => strings(value).length === [value].flat().length,
};

/** The path with what some systems forbid in a name, or what would hide it from the vault, replaced. */
export function portablePath(path: string): string {
  const portable = (name: string): string =>
    name
      .replace(/[<>:"\\|?*\p{Cc}]|^[.~]|[. ]$/gu, '_')
      .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_');
  return path.split('/').map(portable).join('/');
}

/** A note's place among the imported ones. The folders stay, so that links between the notes do. */
const placeOf = ({ path }: SourceFile, { source }: Reading): string =>
  portablePath(source.kind === 'file' ? path : `${source.name}/${path}`);

function keysOf(values: Loose, zone: string): Loose {
  const filled = Object.entries(values).filter(([, value]) => value !== null && value !== '');
  const setAside = (key: string, value: unknown): boolean =>
    RESERVED_KEY.test(key) || (Object.hasOwn(READABLE, key) && !READABLE[key]?.(value, zone));
  return Object.fromEntries(
    filled.map(([key, value]) => [setAside(key, value) ? `original_${key}` : key, value]),
  );
}

export async function* readNote(file: SourceFile, reading: Reading): AsyncGenerator<Found> {
  const text = await wholeText(file);
  if (text.trim() === '') return yield skipped('', 'It is empty.');
  let [values, body]: [Loose, string] = [{}, text];
  try {
    // YAML would read a template's `{{date}}` as a mapping, and change it.
    if (!/(^|[:-] +)\{\{/m.test(splitSections(text).yaml)) ({ values, body } = readFrontMatter(text));
  } catch (error) {
    yield { type: 'note', text: `${file.path}: its front matter is kept as text. ${messageOf(error)}` };
  }
  const path = placeOf(file, reading).replace(/(\.md|\.markdown)?$/i, '.md');
  const fields = keysOf(values, reading.zone);
  const titled = fields.title !== undefined || /^\s*# \S/.test(body);
  yield {
    type: 'record',
    kind: reading.notesAs,
    source: 'markdown',
    sourceId: path,
    path,
    title: titled ? string(fields.title) : bareName(file.path),
    body,
    fields,
  };
}

/** An image or PDF among notes, which they may embed by name. */
export function noteAsset(file: SourceFile, reading: Reading): Found {
  if (file.size > MAX_ATTACHMENT_BYTES) return skipped('', `It is over ${MAX_ATTACHMENT_BYTES >> 20} MB.`);
  return { type: 'file', path: placeOf(file, reading), content: file, restored: false };
}
