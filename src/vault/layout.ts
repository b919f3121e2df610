import { KIND_NAMES, KINDS, type Kind } from './kinds.js';
import { isRead } from './paths.js';

export const SETTINGS_PATH = 'keepsake.yaml';
export const TRANSCRIPT_FOLDER = 'transcripts';

/** What a file's place in the vault says of it. */
export interface Placement {
  kind: Kind | 'transcript';
  project?: string;
}

/** By its name too, since a person may have had a folder called that. */
const HANDOFF = /^projects\/[^/]+\/handoffs\/[^/]*--\w+\.md$/i;
const SLUG_CHARS = 48;
const KIND_FOLDERS = KIND_NAMES.map((kind) => ({ kind, prefix: `${KINDS[kind].folder}/` })).filter(
  ({ prefix }) => prefix !== 'projects/',
);

/** `undefined` for a file that is not read as a record or transcript. Folder names match in any case. */
export function placementOf(path: string): Placement | undefined {
  if (!isRead(path)) return undefined;
  const lower = path.toLowerCase();
  if (lower.startsWith(`${TRANSCRIPT_FOLDER}/`)) return { kind: 'transcript' };
  const [, folder, inner] = /^projects\/([^/]+)\/(notes\/|key\/|project\.md$)?/i.exec(path) ?? [];
  if (folder !== undefined) {
    const kinds: Record<string, Kind> = {
      'notes/': 'project',
      'key/': 'key',
      'project.md': 'project_profile',
    };
    const other = HANDOFF.test(path) ? 'handoff' : 'document';
    return { kind: kinds[inner?.toLowerCase() ?? ''] ?? other, project: folder.normalize('NFC') };
  }
  return { kind: KIND_FOLDERS.find(({ prefix }) => lower.startsWith(prefix))?.kind ?? 'document' };
}

/** Letters and digits of any script, joined by hyphens: a valid name on every system and in a link. */
export function slug(title: string): string {
  const words =
    title
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
  return [...words.join('-')].slice(0, SLUG_CHARS).join('').replace(/-$/, '');
}

/** The part of an id that its file's name carries. */
export function idSuffix(id: string): string {
  return slug(id).replaceAll('-', '').slice(-6);
}

export function monthFolder(day: string): string {
  return `${day.slice(0, 4)}/${day.slice(5, 7)}`;
}

export interface NewName {
  kind: Kind;
  id: string;
  title: string;
  day: string;
  project?: string | undefined;
}

function folderFor({ kind, day, project }: NewName): string {
  if (project !== undefined && kind === 'project') return `projects/${project}/notes`;
  if (project !== undefined && kind === 'key') return `projects/${project}/key`;
  if (project !== undefined && kind === 'handoff') return `projects/${project}/handoffs`;
  return KINDS[kind].sharded
    ? `${KINDS[kind].folder}/${monthFolder(day)}`
    : KINDS[kind].folder || 'documents';
}

export function newRecordPath(name: NewName): string {
  if (name.kind === 'project_profile') return `projects/${name.project}/project.md`;
  return `${folderFor(name)}/${slug(name.title) || name.kind}--${idSuffix(name.id)}.md`;
}

/** The file's name without folders and extension. */
export function stemOf(path: string): string {
  return path
    .slice(path.lastIndexOf('/') + 1)
    .replace(/\.(md|markdown)$/i, '')
    .normalize('NFC');
}
