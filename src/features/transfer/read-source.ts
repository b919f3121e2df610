import { KeepsakeError, messageOf } from '../../base/errors.js';
import { cherryStudio } from './chats/cherry-studio.js';
import { detect, EMPTY_LIST, type Known, type Unknown } from './detect.js';
import { FORMAT_NAMES, NOTES, STORE_FORMATS } from './formats.js';
import { APP_FILES, type Found, guarded, leftOut, type Reading, type Remark, skipped } from './found.js';
import { holdsChats, lostChats, refuseCherryBackup } from './main-content.js';
import { nameOf, type SourceFile } from './source/source.js';
import { isNoteAsset, noteAsset } from './stores/markdown-notes.js';

/** One file or store to read. */
export interface Part extends Known {
  /** Empty for a store, whose reader names the files. */
  path: string;
  files: SourceFile[];
}

export interface Plan {
  parts: Part[];
  remarks: Remark[];
}

const MEDIA = /\.(png|jpe?g|gif|webp|avif|heic|svg|pdf|wav|mp[34]|m4a|ogg|webm|mov|ttf|otf|woff2?)$/i;
/** What lies beside the chats in an app's own folder, or in its export once that is unpacked. */
const APP_FILE =
  /^(chat\.html|users?\.json|settings\.json|data\.json|metadata\.json|history\.jsonl|config\.toml)$/;
const LISTED_NAMES = 6;

function unknownSource(
  { source }: Reading,
  unknown: Map<SourceFile, Unknown>,
  faults: Remark[],
): KeepsakeError {
  const listed = [...unknown].slice(0, LISTED_NAMES).map(([{ path }, what]) => `${path} (${what})`);
  const causes = faults.flatMap((fault) =>
    fault.type === 'skipped' ? `${fault.where}: ${fault.reason}` : [],
  );
  const more = unknown.size > LISTED_NAMES ? `, and ${unknown.size - LISTED_NAMES} more` : '';
  const whole = source.kind === 'folder' ? 'a folder' : 'an archive';
  const found =
    source.kind === 'file'
      ? ([...unknown.values()][0] ?? 'a file that cannot be read')
      : `${whole} with ${listed.join(', ') || 'no file that can be read'}${more}`;
  const sentences = [`Nothing here can be imported. Found ${found}.`, ...causes.slice(0, LISTED_NAMES)];
  return new KeepsakeError('invalid', `${sentences.join(' ')}\nSupported: ${FORMAT_NAMES.join(', ')}.`);
}

/** Decides what each file of the source is. Throws when none can be imported. */
export async function planReading(reading: Reading): Promise<Plan> {
  const { source } = reading;
  const remarks = source.refused.map(({ where, reason }) => skipped(where, reason));
  const unknown = new Map<SourceFile, Unknown>();
  let [parts, rest]: [Part[], SourceFile[]] = [[], source.files];
  for (const store of STORE_FORMATS) {
    const root = await store.find({ ...source, files: rest });
    if (root === undefined) continue;
    const files = rest.filter(({ path }) => path.startsWith(root));
    parts.push({ format: store.name, path: '', files, read: () => store.read(root, reading) });
    rest = rest.filter(({ path }) => !path.startsWith(root));
  }
  for (const file of rest) {
    try {
      const what = source.kind !== 'file' && MEDIA.test(file.path) ? 'media' : await detect(file, reading);
      if (typeof what === 'string') unknown.set(file, what);
      else parts.push({ ...what, path: file.path, files: [file] });
    } catch (error) {
      remarks.push(skipped(file.path, messageOf(error), holdsChats(file, source)));
    }
  }
  if (!parts.some(({ format }) => format === cherryStudio.name)) await refuseCherryBackup(source);
  if (parts.length === 0) throw unknownSource(reading, unknown, remarks);
  for (const [file, what] of unknown)
    if (what !== EMPTY_LIST && holdsChats(file, source) && unknown.delete(file))
      remarks.push(skipped(file.path, `No known format: ${what}.`, true));
  const lost = remarks.filter((remark) => remark.type === 'skipped').find(({ ofChats }) => ofChats);
  const fromApp = parts.some(({ plain, fromNotes }) => !plain && !fromNotes);
  if (lost && !fromApp) throw lostChats(lost.where, lost.reason);

  if (fromApp && (source.kind === 'archive' || rest.some(({ path }) => APP_FILE.test(nameOf(path))))) {
    const others =
      [...unknown.values()].filter((what) => what !== 'media').length +
      parts.filter(({ plain }) => plain).length;
    remarks.push(leftOut(APP_FILES, others));
    parts = parts.filter(({ plain }) => !plain);
  } else {
    const withNotes = parts.some(({ format }) => format === NOTES);
    for (const [file, what] of unknown) {
      const read = (): Found[] => [noteAsset(file, reading)];
      if (withNotes && isNoteAsset(file.path))
        parts.push({ format: NOTES, path: file.path, files: [file], read });
      // Claude Code keeps a .meta.json beside each subagent's log.
      else if (/(?<!\.meta)\.jsonl?$/i.test(file.path))
        remarks.push(skipped(file.path, `No known format: ${what}.`));
      else remarks.push(leftOut('files of no known format'));
    }
  }
  return { parts: parts.sort((a, b) => Number(a.comesLast ?? 0) - Number(b.comesLast ?? 0)), remarks };
}

/** What the part holds. Where a source has several files, a report of something skipped names its file. */
export async function* readPart(
  { path, files: [file], read }: Part,
  { source }: Reading,
): AsyncGenerator<Found> {
  for await (const found of guarded('', read)) {
    if (found.type !== 'skipped') yield found;
    else {
      const places = [source.kind === 'file' && found.where ? '' : path, found.where];
      const ofChats = path !== '' && file !== undefined && holdsChats(file, source);
      yield { ...found, where: places.filter(Boolean).join(', ') || source.name, ofChats };
    }
  }
}
