import { deserialize, serialize } from 'node:v8';
import type { Problem } from '../vault/problems.js';
import type { FileContent } from '../vault/read-file.js';
import type { SeenFile } from '../vault/reader.js';
import type { VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import type { TranscriptFile } from '../vault/transcript/read-transcript.js';
import { addedEntities } from './index-texts.js';

/** A record's values without their keys, and without what its file says. Keys take longer to load than values. */
export type SavedRecord = ReturnType<typeof packRecord>;

export function packRecord(record: VaultRecord) {
  const { id, kind, title, body, date, time, space, project, branches, status, surface, favorite } = record;
  const { domain, cues, tags, aliases, entities, evidence, annotations, unlockAt, conflictOf, fields } =
    record;
  return [
    [id, kind, title, body, date, time, space, project, branches, status, surface, favorite],
    [domain, cues, tags, aliases, entities, evidence, annotations, unlockAt, conflictOf, fields],
  ] as const;
}

export function unpackRecord([first, second]: SavedRecord, path: string, rev: string): VaultRecord {
  const [id, kind, title, body, date, time, space, project, branches, status, surface, favorite] = first;
  const [domain, cues, tags, aliases, entities, evidence, annotations, unlockAt, conflictOf, fields] = second;
  return {
    id,
    kind,
    path,
    rev,
    title,
    body,
    date,
    time,
    space,
    project,
    branches,
    status,
    surface,
    favorite,
    domain,
    cues,
    tags,
    aliases,
    entities,
    evidence,
    annotations,
    unlockAt,
    conflictOf,
    fields,
  };
}

/** The number that an item has in saved keywords, or 0. */
export interface Numbering {
  record(record: VaultRecord): number;
  message(message: Message): number;
}

/** A million messages load several times faster without their keys, and without what their file says. */
type SavedMessage = [
  number: number,
  id: string,
  sourceId: Message['sourceId'],
  role: Message['role'],
  speaker: number,
  time: string,
  timeUnknown: Message['timeUnknown'],
  text: string,
  attachments: Message['attachments'],
  at: number,
];

type SavedFile = [
  path: string,
  stamp: string,
  rev: string,
  size: number,
  problems: Problem[],
  /** With its number, and the entities that it was indexed with, which its file need not hold. */
  record: [values: SavedRecord, declaresId: boolean, number: number, entities: string] | undefined,
  transcript: [file: TranscriptFile, messages: SavedMessage[]] | undefined,
];

type Frame = { files: SavedFile[]; speakers: string[] };

/** `listed` gives the record that the catalog has at a path. */
export function encodeFiles(
  seen: readonly SeenFile[],
  listed: (path: string) => VaultRecord | undefined,
  numbering: Numbering,
): Buffer {
  const speakers = new Map<string, number>();
  const pack = (message: Message): SavedMessage => {
    const { id, sourceId, role, speaker, time, timeUnknown, text, attachments, at } = message;
    const who = speakers.get(speaker) ?? speakers.size;
    speakers.set(speaker, who);
    return [numbering.message(message), id, sourceId, role, who, time, timeUnknown, text, attachments, at];
  };
  const files = seen.map(
    ({ path, stamp, rev, size, content: { problems, record, transcript } }): SavedFile => {
      const now = listed(path);
      const indexed = now?.path === path && now.rev === rev ? now : undefined;
      const [number, entities] = indexed ? [numbering.record(indexed), addedEntities(indexed)] : [0, ''];
      return [
        path,
        stamp,
        rev,
        size,
        problems,
        record && [packRecord(record.record), record.declaredId !== undefined, number, entities],
        transcript && [{ ...transcript, messages: [] }, transcript.messages.map(pack)],
      ];
    },
  );
  return serialize({ files, speakers: [...speakers.keys()] } satisfies Frame);
}

/** The bytes are trusted: this very build wrote them, as their checksum has shown. */
export function* decodeFiles(bytes: ArrayBuffer): Generator<[SeenFile, Numbering]> {
  const { files, speakers }: Frame = deserialize(Buffer.from(bytes));
  for (const [path, stamp, rev, size, problems, saved, transcript] of files) {
    const content: FileContent = { problems };
    if (saved) {
      const record = unpackRecord(saved[0], path, rev);
      content.record = { record, declaredId: saved[1] ? record.id : undefined };
    }
    if (transcript) content.transcript = transcript[0];
    const numberOf = transcript && unpack(transcript[0], transcript[1], speakers);
    yield [
      { path, stamp, rev, size, content },
      {
        record: (record) => (record.path === path && addedEntities(record) === saved?.[3] ? saved[2] : 0),
        message: (message) => numberOf?.(message) ?? 0,
      },
    ];
  }
}

/** Gives the transcript its messages. Returns what tells their numbers, fastest when it is asked in their order. */
function unpack(transcript: TranscriptFile, saved: SavedMessage[], speakers: string[]): Numbering['message'] {
  const { head, path } = transcript;
  const messages: Message[] = saved.map(
    ([, id, sourceId, role, who, time, timeUnknown, text, attachments, at]) => {
      return {
        id,
        sourceId,
        role,
        speaker: speakers[who] ?? '',
        time,
        timeUnknown,
        text,
        attachments,
        head,
        path,
        at,
      };
    },
  );
  transcript.messages = messages;
  let at = -1;
  return (message) => {
    at = messages[at + 1] === message ? at + 1 : messages.indexOf(message);
    return saved[at]?.[0] ?? 0;
  };
}
