import type { Kind } from '../../vault/kinds.js';
import type { Names, RedactionSettings } from '../../vault/settings/schema.js';
import type { Attachment, ConversationHead, Entry } from '../../vault/transcript/message.js';
import type { FoundRecord, FoundRelation, Remark } from './found.js';

// What passes between the thread that reads and the daemon, which writes: plain data, in small pieces.

export interface ReadingOrder {
  path: string;
  scratch: string;
  space: string;
  zone: string;
  names: Names;
  redaction: RedactionSettings;
  /** The time of messages that have none. */
  now: string;
  directories: readonly string[];
  knownDirectories: readonly string[];
  notesAs: Kind;
  attachments: boolean;
  /** A preview reads no attachment. */
  write: boolean;
}

export interface PreparedAttachment extends Attachment {
  /** Absent when only its name is kept. */
  size?: number;
  bytes?: Uint8Array;
}

/** Redacted, and with its id. */
export interface PreparedMessage extends Entry {
  attachments?: PreparedAttachment[] | undefined;
  /** The labels of the secrets that were filtered from it. */
  secrets: string[];
  /** Its id in the conversation that this one branches from. */
  idInTrunk?: string | undefined;
  /** The id that it has if it was imported while a decomposed name made another conversation. */
  formerId?: string | undefined;
}

export interface Branching {
  current: string[];
  abandoned: string[];
  /** The time of the newest message on any branch, in epoch milliseconds. */
  newestMs: number;
}

/** A stretch of one conversation. */
export interface PreparedChat {
  type: 'chat';
  head: ConversationHead;
  directory: string | undefined;
  messages: PreparedMessage[];
  /** With the first stretch, in a format that has branches. */
  branching?: Branching | undefined;
}

export interface PreparedRecord extends FoundRecord {
  secrets: string[];
}

export interface PreparedFile {
  type: 'file';
  path: string;
  bytes: Uint8Array;
  restored: boolean;
}

export type Prepared =
  | PreparedChat
  | PreparedRecord
  | FoundRelation
  | PreparedFile
  | Remark
  | { type: 'formats'; names: string[] };

export interface Batch {
  items: Prepared[];
  doneBytes: number;
  totalBytes: number;
}
