import { z } from 'zod';
import { MINUTE_MS } from '../../base/clock.js';
import { digest } from '../../base/hash.js';
import { MAIN_SPACE } from '../record.js';

export const ROLES = ['user', 'assistant', 'system', 'tool'] as const;
export type Role = (typeof ROLES)[number];

export const attachmentSchema = z.object({
  /** A file under `attachments/`. Absent when only its name is known. */
  path: z.string().optional(),
  name: z.string().optional(),
  type: z.string().optional(),
  /** What a vision model read in an image. */
  transcription: z.string().optional(),
});

export type Attachment = z.output<typeof attachmentSchema>;

/** What identifies a conversation, and what its transcript files say of it. */
export interface ConversationHead {
  /** Its id where it came from. */
  readonly conversation: string;
  /** The app or format that it came from. */
  readonly source: string;
  readonly space: string;
  readonly project?: string | undefined;
  readonly title?: string | undefined;
  /** The messages are history from an import, and become Events only when that is asked for. */
  readonly imported?: boolean | undefined;
}

/** One message, as it is written into a transcript. */
export interface Entry {
  readonly id: string;
  readonly sourceId?: string | undefined;
  readonly role: Role;
  readonly speaker: string;
  /** ISO 8601 with an offset. */
  readonly time: string;
  /** The true time is not known, and `time` is when the message was archived. */
  readonly timeUnknown?: boolean | undefined;
  readonly text: string;
  readonly attachments?: readonly Attachment[] | undefined;
}

/** What a message has in common with others of its file. They share one object. */
export interface Traits extends Pick<Entry, 'role' | 'speaker' | 'timeUnknown' | 'attachments'> {
  readonly head: ConversationHead;
  readonly path: string;
  /** The end of `time`: `Z` or `+08:00`, after a dot if it has milliseconds. For any other form, all of it. */
  readonly clock: string;
}

/** The part of a message that need not be in memory. */
export type Words = Pick<Entry, 'text' | 'sourceId'>;

export interface WordStore {
  readonly isReadable: boolean;
  wordsAt(offset: number): Words;
}

const CLOCK_CHARS = '.+08:00'.length;

function timeFrom(at: number, clock: string): string {
  if (clock.length > CLOCK_CHARS) return clock;
  const offset = clock.startsWith('.') ? clock.slice(1) : clock;
  const minutes = (offset[0] === '-' ? -1 : 1) * (60 * Number(offset.slice(1, 3)) + Number(offset.slice(4)));
  const local = new Date(at + minutes * MINUTE_MS).toJSON() ?? '';
  return local.slice(0, offset === clock ? -5 : -1) + offset;
}

function clockOf(time: string): string {
  const clock = (time.includes('.') ? '.' : '') + (time.endsWith('Z') ? 'Z' : time.slice(-6));
  return timeFrom(Date.parse(time), clock) === time ? clock : time;
}

/** Counted from here, a whole second is a small integer, which takes no room beside its object. */
const EPOCH_MS = Date.UTC(2020, 0);

let serials = 0;

/** An archived message. Its values never change. A vault can hold a million, so it keeps few of them itself. */
export class Message implements Entry {
  readonly id: string;
  /** See `fingerprintOf`. */
  readonly fingerprint: number;
  readonly traits: Traits;
  readonly #seconds: number;
  readonly #serial = serials++;
  #words: Words | WordStore;
  #offset: number;

  constructor(
    id: string,
    at: number,
    fingerprint: number,
    traits: Traits,
    words: Words | WordStore,
    offset = 0,
  ) {
    this.id = id;
    const seconds = (at - EPOCH_MS) / 1000;
    this.#seconds = (seconds | 0) === seconds ? seconds | 0 : seconds;
    this.fingerprint = fingerprint;
    this.traits = traits;
    this.#words = words;
    this.#offset = offset;
  }

  /** `time` in epoch milliseconds. */
  get at(): number {
    return EPOCH_MS + Math.round(1000 * this.#seconds);
  }

  /** No other object of this process has it. */
  get serial(): number {
    return this.#serial;
  }

  get head(): ConversationHead {
    return this.traits.head;
  }

  get path(): string {
    return this.traits.path;
  }

  get role(): Role {
    return this.traits.role;
  }

  get speaker(): string {
    return this.traits.speaker;
  }

  get time(): string {
    return timeFrom(this.at, this.traits.clock);
  }

  get timeUnknown(): boolean | undefined {
    return this.traits.timeUnknown;
  }

  get attachments(): readonly Attachment[] | undefined {
    return this.traits.attachments;
  }

  get words(): Words {
    return 'wordsAt' in this.#words ? this.#words.wordsAt(this.#offset) : this.#words;
  }

  get text(): string {
    return this.words.text;
  }

  get sourceId(): string | undefined {
    return this.words.sourceId;
  }

  /** Whether its words were in a store that has been damaged. */
  get isLost(): boolean {
    return 'wordsAt' in this.#words && !this.#words.isReadable;
  }

  /** Lets go of its words, which the store has too. */
  readFrom(store: WordStore, offset: number): void {
    this.#words = store;
    this.#offset = offset;
  }

  /** A copy with other attachments or another text. */
  with({
    text = this.text,
    attachments = this.attachments,
  }: Partial<Pick<Entry, 'text' | 'attachments'>>): Message {
    const { id, at, role, sourceId, traits } = this;
    return new Message(id, at, fingerprintOf({ role, text }), { ...traits, attachments }, { text, sourceId });
  }

  toJSON(): Entry & Pick<Message, 'head' | 'path' | 'at'> {
    const { id, sourceId, role, speaker, time, timeUnknown, text, attachments, head, path, at } = this;
    return { id, sourceId, role, speaker, time, timeUnknown, text, attachments, head, path, at };
  }
}

export function messagesOf(entries: readonly Entry[], head: ConversationHead, path: string): Message[] {
  const shared = new Map<string, Traits>();
  return entries.map(({ id, sourceId, role, speaker, time, timeUnknown, text, attachments }) => {
    const clock = clockOf(time);
    const key = attachments ? undefined : `${role} ${timeUnknown} ${clock} ${speaker}`;
    const traits = (key && shared.get(key)) || { head, path, role, speaker, timeUnknown, attachments, clock };
    if (key) shared.set(key, traits);
    return new Message(id, Date.parse(time), fingerprintOf({ role, text }), traits, { text, sourceId });
  });
}

export const markSchema = z.object({
  id: z.string(),
  at: z.string(),
  superseded: z.boolean().optional(),
  /** The id of a memory that told of the message and was removed. While it is absent, the message is withheld. */
  told_in: z.string().optional(),
  attachments: z.array(attachmentSchema).optional(),
});

/** A later statement about a message. For each property, the newest mark on any device holds. */
export type Mark = z.output<typeof markSchema>;

/** Equal for all files and devices of one conversation. */
export function conversationKey({ source, conversation, space }: ConversationHead, form = 'NFC'): string {
  const name = conversation.normalize(form);
  return JSON.stringify(space === MAIN_SPACE ? [source, name] : [source, name, space]);
}

/** `identity` is the source's own id, or else role, time, text and occurrence. `NFD` gives the id that a vault of the first release has, if the name came decomposed. */
export function messageId(
  head: ConversationHead,
  identity: readonly (string | number)[],
  form?: 'NFD',
): string {
  return `msg-${digest(conversationKey(head, form) + JSON.stringify(identity))}`;
}

/** A 30-bit FNV-1a hash of a role and a text. It passes over white space, which apps change freely. */
export function fingerprintOf({ role, text }: { role: string; text: string }): number {
  let hash = 0x811c9dc5 ^ role.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 32 && code !== 0xa0 && code !== 0x3000) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}
