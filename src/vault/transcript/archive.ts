import { isDeepStrictEqual } from 'node:util';
import { MultiMap } from '../../base/multi-map.js';
import { pacer } from '../../base/pacing.js';
import { Signal } from '../../base/signal.js';
import { compareText } from '../../base/text.js';
import { Conversation } from './conversation.js';
import { type ConversationHead, conversationKey, type Mark, type Message } from './message.js';
import { MessageTable } from './message-table.js';
import type { TranscriptFile } from './read-transcript.js';

export interface MessageChange {
  added: Message[];
  removed: Message[];
}

const LONG_FILES = 10;

function sameMessage(a: Message, b: Message): boolean {
  return (
    !a.isLost &&
    a.text === b.text &&
    a.at === b.at &&
    a.traits.clock === b.traits.clock &&
    a.role === b.role &&
    a.speaker === b.speaker &&
    a.sourceId === b.sourceId &&
    a.timeUnknown === b.timeUnknown &&
    isDeepStrictEqual(a.attachments, b.attachments)
  );
}

/** Every archived message, as the transcript files have them now. */
export class Archive {
  /** Superseding a message removes it; editing one removes it and adds it again. */
  readonly changed = new Signal<MessageChange>();
  readonly #files = new Map<string, TranscriptFile>();
  /** Most ids have one copy, which `#current` holds. This has the copies of the others. */
  readonly #copies = new Map<string, Message[]>();
  readonly #marks = new MultiMap<string, Mark>();
  readonly #current = new MessageTable();
  readonly #conversations = new Map<string, Conversation>();
  readonly #byHead = new WeakMap<ConversationHead, Conversation>();

  get size(): number {
    return this.#current.size;
  }

  /** A message that is not superseded. */
  get(id: string): Message | undefined {
    return this.#current.get(id);
  }

  /** What `get` gives for the id of a message that is in a present file. */
  standingFor(written: Message): Message | undefined {
    return this.#copies.size > 0 && this.#copies.has(written.id) ? this.get(written.id) : written;
  }

  /** A message, superseded or not. */
  stored(id: string): Message | undefined {
    return this.#current.get(id) ?? this.#copies.get(id)?.[0];
  }

  marksOn(id: string): ReadonlySet<Mark> {
    return this.#marks.get(id);
  }

  messages(): Iterable<Message> {
    return this.#current.values();
  }

  conversations(): Iterable<Conversation> {
    return this.#conversations.values();
  }

  conversation(head: ConversationHead): Conversation | undefined {
    const known = this.#byHead.get(head);
    if (known?.files.length) return known;
    const found = this.#conversations.get(conversationKey(head));
    if (found) this.#byHead.set(head, found);
    return found;
  }

  /** The first message of the unbroken stretch of talk to which this one belongs. */
  sittingOf(message: Message): Message {
    return this.conversation(message.head)?.sittingOf(message) ?? message;
  }

  /** Up to `before` and `after` messages on either side, with the message itself, in order. */
  around(message: Message, before: number, after: number): Message[] {
    const conversation = this.conversation(message.head);
    const at = conversation?.positionOf(message) ?? -1;
    return conversation && at !== -1
      ? conversation.messages.slice(Math.max(0, at - before), at + after + 1)
      : [message];
  }

  /** Puts the conversations of years in order bit by bit, so that the first look at one does not do it all at once. */
  async orderLongConversations(): Promise<void> {
    const pace = pacer();
    for (const conversation of this.conversations())
      if (conversation.files.length >= LONG_FILES) while (!conversation.orderSome()) await pace();
  }

  /** Takes a file's new content, or its removal. Messages that it leaves as they were keep their identity. */
  apply(path: string, file: TranscriptFile | undefined): void {
    const old = this.#files.get(path);
    if (!old && !file) return;
    const departed = new Set(old?.messages);
    /** With the copies that each has now. */
    const touched = new Map<string, Message[]>();
    /** Nearly all that arrive: the only copy of their id, with no mark on it. */
    const plain: Message[] = [];
    if (file) {
      const sameHead = old && isDeepStrictEqual(old.head, file.head);
      file.messages = file.messages.map((message) => {
        const { id } = message;
        const isUnmarked = file.marks.length === 0 && !(this.#marks.size > 0 && this.#marks.has(id));
        const isContested =
          (touched.size > 0 && touched.has(id)) || (this.#copies.size > 0 && this.#copies.has(id));
        if (isUnmarked && !isContested && this.#current.addIfNew(message)) {
          plain.push(message);
          return message;
        }
        const copies = touched.get(id) ?? this.#copiesOf(id);
        const kept =
          sameHead &&
          copies.find((copy) => departed.has(copy) && (copy === message || sameMessage(copy, message)));
        if (kept && departed.delete(kept)) return kept;
        touched.set(message.id, copies.length === 0 ? [message] : [...copies, message]);
        return message;
      });
    }
    for (const message of departed) {
      const copies = touched.get(message.id) ?? this.#copiesOf(message.id);
      touched.set(
        message.id,
        copies.filter((copy) => copy !== message),
      );
    }
    for (const mark of old?.marks ?? []) this.#marks.delete(mark.id, mark);
    for (const mark of file?.marks ?? []) this.#marks.add(mark.id, mark);
    for (const { id } of [...(old?.marks ?? []), ...(file?.marks ?? [])])
      if (!touched.has(id)) touched.set(id, this.#copiesOf(id));
    this.#refile(path, old, file);
    this.#settle(touched, plain);
  }

  #copiesOf(id: string): Message[] {
    const only = this.#current.get(id);
    return this.#copies.get(id) ?? (only ? [only] : []);
  }

  #refile(path: string, old: TranscriptFile | undefined, file: TranscriptFile | undefined): void {
    if (file) this.#files.set(path, file);
    else this.#files.delete(path);
    const left = old && this.conversation(old.head);
    const key = file && conversationKey(file.head);
    const stays = left !== undefined && left.key === key;
    left?.replaceFile(old, stays ? file : undefined);
    if (left?.files.length === 0) this.#conversations.delete(left.key);
    if (stays || !file || !key) return;
    const joined = this.#conversations.get(key) ?? new Conversation(key, file.head, this);
    joined.replaceFile(undefined, file);
    this.#conversations.set(key, joined);
  }

  #resolve(id: string, copies: Message[]): Message | undefined {
    if (copies.length > 1) copies.sort((a, b) => compareText(a.path, b.path) || compareText(a.text, b.text));
    const [message] = copies;
    if (!message || !this.#marks.has(id)) return message;
    const marks = [...this.#marks.get(id)].sort(
      (a, b) => Date.parse(b.at) - Date.parse(a.at) || compareText(JSON.stringify(a), JSON.stringify(b)),
    );
    if (marks.find((mark) => mark.superseded !== undefined)?.superseded) return undefined;
    const attachments = marks.find((mark) => mark.attachments)?.attachments;
    if (!attachments) return message;
    const [amended, known] = [message.with({ attachments }), this.#current.get(id)];
    return known && isDeepStrictEqual(known.traits, amended.traits) && sameMessage(known, amended)
      ? known
      : amended;
  }

  #settle(touched: Map<string, Message[]>, plain: Message[]): void {
    const added = touched.size === 0 ? plain : plain.filter(({ id }) => !touched.has(id));
    // A second copy followed in the same file, so the first has not really arrived yet.
    if (added.length < plain.length)
      for (const { id } of plain) if (touched.has(id)) this.#current.delete(id);
    const change: MessageChange = { added, removed: [] };
    for (const [id, copies] of touched) {
      const before = this.#current.get(id);
      const after = this.#resolve(id, copies);
      if (copies.length > 1 || copies[0] !== after) this.#copies.set(id, copies);
      else if (this.#copies.size > 0) this.#copies.delete(id);
      if (before === after) continue;
      if (before) change.removed.push(before);
      if (after) change.added.push(after);
      if (after) this.#current.set(after);
      else this.#current.delete(id);
      for (const copy of copies) this.conversation(copy.head)?.revise(id, before);
    }
    if (change.added.length + change.removed.length > 0) this.changed.emit(change);
  }
}
