import { deserialize, serialize } from 'node:v8';
import type { Problem } from '../vault/problems.js';
import type { FileContent } from '../vault/read-file.js';
import type { SeenFile } from '../vault/reader.js';
import type { VaultRecord } from '../vault/record.js';
import { Message, type Traits, type WordStore } from '../vault/transcript/message.js';
import type { TranscriptFile } from '../vault/transcript/read-transcript.js';
import type { FrameWriter } from './frame-file.js';
import { addedEntities } from './index-texts.js';
import { storeWords } from './saved-words.js';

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

const known = new Map<string, string>();

/** One copy of a word that many records have, such as a kind or a day, within one frame. */
function single<T extends string | undefined>(word: T): T {
  if (word === undefined) return word;
  if (!known.has(word)) known.set(word, word);
  return known.get(word) as T;
}

export function unpackRecord([first, second]: SavedRecord, path: string, rev: string): VaultRecord {
  const [id, kind, title, body, date, time, space, project, branches, status, surface, favorite] = first;
  const [domain, cues, tags, aliases, entities, evidence, annotations, unlockAt, conflictOf, fields] = second;
  for (const link of evidence) if (link.path) link.path = single(link.path);
  return {
    id,
    kind: single(kind),
    path,
    rev,
    title,
    body,
    date: single(date),
    time,
    space: single(space),
    project: single(project),
    branches,
    status: single(status),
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

/** For each message, `numbers` has its time, fingerprint, traits, the offset of its words, and its keyword number. */
type SavedMessages = [ids: string[], traits: Traits[], numbers: Float64Array];
const NUMBERS_A_MESSAGE = 5;

type SavedFile = [
  path: string,
  stamp: string,
  rev: string,
  size: number,
  problems: Problem[],
  /** With its number, and the entities that it was indexed with, which its file need not hold. */
  record: [values: SavedRecord, declaresId: boolean, number: number, entities: string] | undefined,
  transcript: [file: TranscriptFile, ...SavedMessages] | undefined,
];

function pack(messages: readonly Message[], numbering: Numbering, writer: FrameWriter): SavedMessages {
  const [traits, numbers] = [
    new Map<Traits, number>(),
    new Float64Array(NUMBERS_A_MESSAGE * messages.length),
  ];
  for (const [at, message] of messages.entries()) {
    const own = traits.get(message.traits) ?? traits.size;
    traits.set(message.traits, own);
    const offset = storeWords(writer, message.words);
    numbers.set(
      [message.at, message.fingerprint, own, offset, numbering.message(message)],
      NUMBERS_A_MESSAGE * at,
    );
  }
  return [messages.map(({ id }) => id), [...traits.keys()], numbers];
}

/**
 * Writes one frame. `listed` gives the record that the catalog has at a path. Returns what makes the messages read
 * their words from the finished file.
 */
export async function writeFiles(
  seen: readonly SeenFile[],
  listed: (path: string) => VaultRecord | undefined,
  numbering: Numbering,
  writer: FrameWriter,
): Promise<(store: WordStore) => void> {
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
        transcript && [{ ...transcript, messages: [] }, ...pack(transcript.messages, numbering, writer)],
      ];
    },
  );
  await writer.frame(serialize(files));
  return mover(seen.map(({ content }, at) => [content.transcript?.messages, files[at]?.[6]?.[3]]));
}

const mover =
  (transcripts: [Message[] | undefined, Float64Array | undefined][]) =>
  (store: WordStore): void => {
    for (const [messages = [], numbers] of transcripts)
      for (const [at, message] of messages.entries())
        message.readFrom(store, numbers?.[NUMBERS_A_MESSAGE * at + 3] ?? 0);
  };

const NO_PROBLEMS: Problem[] = [];

/** The bytes are trusted: this very build wrote them, as their checksum has shown. */
export function* decodeFiles(bytes: Uint8Array, store: WordStore): Generator<[SeenFile, Numbering]> {
  const files: SavedFile[] = deserialize(bytes);
  for (const [path, stamp, rev, size, problems, saved, transcript] of files) {
    const content: FileContent = { problems: problems.length > 0 ? problems : NO_PROBLEMS };
    if (saved) {
      const record = unpackRecord(saved[0], path, rev);
      content.record = { record, declaredId: saved[1] ? record.id : undefined };
    }
    if (transcript) content.transcript = transcript[0];
    const numberOf = transcript && unpack(transcript, store);
    yield [
      { path, stamp, rev, size, content },
      {
        record: (record) => (record.path === path && addedEntities(record) === saved?.[3] ? saved[2] : 0),
        message: (message) => numberOf?.(message) ?? 0,
      },
    ];
  }
  known.clear();
}

/** Gives the transcript its messages. Returns what tells their numbers. */
function unpack(
  [transcript, ids, traits, numbers]: [TranscriptFile, ...SavedMessages],
  store: WordStore,
): Numbering['message'] {
  const messages: Message[] = [];
  for (let at = 0; at < numbers.length; at += NUMBERS_A_MESSAGE) {
    const [id, own] = [ids[messages.length], traits[numbers[at + 2] ?? 0]];
    // Small integers are kept inside an object, and floats beside it.
    const [fingerprint, offset] = [(numbers[at + 1] ?? 0) | 0, Math.floor(numbers[at + 3] ?? 0)];
    if (id !== undefined && own)
      messages.push(new Message(id, numbers[at] ?? 0, fingerprint, own, store, offset));
  }
  transcript.messages = messages.slice();
  const first = messages[0]?.serial ?? 0;
  return ({ serial }) => numbers[NUMBERS_A_MESSAGE * (serial - first) + 4] ?? 0;
}
