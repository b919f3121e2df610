import { messageOf } from '../../base/errors.js';
import type { Kind } from '../../vault/kinds.js';
import type { Fields } from '../../vault/record-text.js';
import type { Names } from '../../vault/settings/schema.js';
import type { Role } from '../../vault/transcript/message.js';
import type { RelationType } from '../relations/index.js';
import type { Source, SourceFile } from './source/source.js';

// What the readers yield. They know nothing of the vault, and write nothing.

export interface FoundAttachment {
  name?: string | undefined;
  type?: string | undefined;
  /** Absent when the export has only its name. */
  content?: SourceFile | Buffer | undefined;
}

export interface FoundMessage {
  sourceId?: string | undefined;
  role: Role;
  speaker?: string | undefined;
  /** As the source spells it. */
  time?: unknown;
  text: string;
  attachments?: FoundAttachment[] | undefined;
}

export interface FoundChat {
  type: 'chat';
  source: string;
  conversation: string;
  title?: string | undefined;
  /** The time of the messages that have none. */
  started?: unknown;
  /** The directory in which a coding agent worked. */
  directory?: string | undefined;
  messages: FoundMessage[];
  /** Messages on branches that were not kept. Only a format that has branches gives the list. */
  abandoned?: FoundMessage[] | undefined;
  /** The conversation whose first messages this one repeats. */
  branchOf?: string | undefined;
}

/** A record, by what its source calls it. */
export interface RecordName {
  kind: Kind;
  source: string;
  sourceId: string;
}

export interface MessageName {
  source: string;
  conversation: string;
  sourceId: string;
}

export interface InProject {
  directory?: string | undefined;
  /** The project's name for as long as its directory is not known. */
  standIn?: string | undefined;
  /** Only a repository or a known project counts. A chat filed under a folder that is gone could never be recalled. */
  ifPresent?: boolean;
}

export interface FoundRecord extends RecordName, InProject {
  type: 'record';
  title?: string | undefined;
  body: string;
  fields?: Fields;
  /** Keys that link to records which were yielded before this one. */
  links?: Readonly<Record<string, RecordName | RecordName[] | undefined>>;
  evidence?: MessageName[];
  /** It is not added when its project has a record of its kind with the same words. */
  unique?: boolean;
  /** Its place below the kind's folder, where names matter to links between notes. */
  path?: string;
  /** The file that an upload describes. */
  content?: Uint8Array | undefined;
}

export interface FoundRelation {
  type: 'relation';
  source: string;
  relation: RelationType;
  from: RecordName;
  to: RecordName;
  fromQuote?: string | undefined;
  toQuote?: string | undefined;
  reason?: string | undefined;
  review: 'pending' | 'accepted';
}

/** A file that goes into the vault at this path. */
export interface FoundFile {
  type: 'file';
  path: string;
  content: SourceFile;
  /** It comes from another vault, and may be a record, a transcript or the settings. */
  restored: boolean;
}

export type Remark =
  /** Something that should have been imported, and could not be. `ofChats`: it is in the file of an app's chats. */
  | { type: 'skipped'; where: string; reason: string; ofChats?: boolean }
  /** Something that is left out on purpose. */
  | { type: 'left_out'; what: string; count: number }
  | { type: 'note'; text: string };

export type Found = FoundChat | FoundRecord | FoundRelation | FoundFile | Remark;
export type Findings = AsyncIterable<Found> | Iterable<Found>;

export interface Reading {
  source: Source;
  /** For times that carry no offset. */
  zone: string;
  names: Names;
  /** The project directories that the person named. */
  directories: readonly string[];
  /** Those that the vault knows on this machine. */
  knownDirectories: readonly string[];
  /** The kind that plain Markdown notes become. */
  notesAs: Kind;
  scratch: string;
}

export const APP_FILES = 'other files of the app, such as its settings and keys';

export const skipped = (where: string, reason: string, ofChats = false): Remark => ({
  type: 'skipped',
  where,
  reason,
  ofChats,
});
export const leftOut = (what: string, count = 1): Remark => ({ type: 'left_out', what, count });

/** Reads one conversation, note or table. If that fails it is reported, and the others still arrive. */
export async function* guarded(where: string, read: () => Findings): AsyncGenerator<Found> {
  try {
    for await (const found of read())
      yield found.type === 'skipped' && found.where === '' ? { ...found, where } : found;
  } catch (error) {
    yield skipped(where, messageOf(error));
  }
}
