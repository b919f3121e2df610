import { deserialize, serialize } from 'node:v8';
import type { SeenFile } from '../vault/reader.js';
import type { VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import type { TranscriptFile } from '../vault/transcript/read-transcript.js';
import { addedEntities } from './index-texts.js';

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

interface SavedFile extends SeenFile {
  /** The record's number, and the entities that it was indexed with, which its file need not hold. */
  number: number;
  entities: string;
  messages: SavedMessage[] | undefined;
}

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
  const files = seen.map(({ path, stamp, rev, size, content }): SavedFile => {
    const [record, { transcript }] = [listed(path), content];
    const indexed = record?.path === path && record.rev === rev ? record : undefined;
    return {
      path,
      stamp,
      rev,
      size,
      content: transcript ? { ...content, transcript: { ...transcript, messages: [] } } : content,
      number: indexed ? numbering.record(indexed) : 0,
      entities: indexed ? addedEntities(indexed) : '',
      messages: transcript?.messages.map(pack),
    };
  });
  return serialize({ files, speakers: [...speakers.keys()] } satisfies Frame);
}

/** The bytes are trusted: this very build wrote them, as their checksum has shown. */
export function* decodeFiles(bytes: ArrayBuffer): Generator<[SeenFile, Numbering]> {
  const { files, speakers }: Frame = deserialize(Buffer.from(bytes));
  for (const file of files) {
    const numbers = file.content.transcript && unpack(file.content.transcript, file.messages ?? [], speakers);
    yield [
      file,
      {
        record: (record) =>
          record.path === file.path && addedEntities(record) === file.entities ? file.number : 0,
        message: (message) => numbers?.get(message) ?? 0,
      },
    ];
  }
}

function unpack(transcript: TranscriptFile, saved: SavedMessage[], speakers: string[]): Map<Message, number> {
  const [{ head, path }, numbers] = [transcript, new Map<Message, number>()];
  transcript.messages = saved.map(
    ([number, id, sourceId, role, who, time, timeUnknown, text, attachments, at]) => {
      const message = {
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
      numbers.set(message, number);
      return message;
    },
  );
  return numbers;
}
