import { HOUR_MS } from '../../base/clock.js';
import { compareText } from '../../base/text.js';
import type { ConversationHead, Message } from './message.js';
import { MessageNumbers } from './message-numbers.js';
import type { TranscriptFile } from './read-transcript.js';

/** After a longer silence, a conversation goes on in a new sitting. */
const SITTING_GAP_MS = 3 * HOUR_MS;

/** A change further back than this costs a new ordering of the whole conversation. */
const REVISABLE_MESSAGES = 1000;
const MESSAGES_A_STEP = 10_000;
/** Most conversations have fewer, and are searched from end to end, which saves a map for each. */
const MAPPED_FROM_MESSAGES = 200;

interface Order {
  messages: Message[];
  positions: MessageNumbers | undefined;
  /** For each message, the first message of its sitting. */
  sittings: Message[];
  /** How many messages each has. */
  speakers: Map<string, number>;
  /** Ids that have a place in the files, but no current message. */
  superseded: Set<string>;
  /** The latest time in any file. */
  latest: number;
}

const positionIn = ({ positions, messages }: Order, message: Message | undefined): number =>
  message ? (positions ? (positions.get(message) ?? -1) : messages.indexOf(message)) : -1;

/** What a conversation asks of the archive. */
export interface CurrentMessages {
  get(id: string): Message | undefined;
  /** The same for a message of a present file, and quicker. */
  standingFor(written: Message): Message | undefined;
}

/** Parts are numbered with leading zeros, so a device's files sort in order by name. */
function compareFiles({ path: a }: TranscriptFile, { path: b }: TranscriptFile): number {
  const name = (path: string): string => path.slice(path.lastIndexOf('--'), -3);
  return compareText(name(a), name(b)) || compareText(a, b);
}

const writerOf = ({ device, path }: TranscriptFile): string => device ?? path;

/** Each file keeps its own order, whatever its times say. Between files, the earlier message goes first. */
function interleave(a: Message[], b: Message[]): Message[] {
  const merged: Message[] = [];
  for (let [i, j] = [0, 0]; ; ) {
    const [left, right] = [a[i], b[j]];
    if (!left || !right) return merged.concat(a.slice(i), b.slice(j));
    merged.push(right.at < left.at ? right : left);
    if (right.at < left.at) j++;
    else i++;
  }
}

/**
 * One conversation across all its files and devices. It may go on for years, so a change at its end is worked
 * into the order that is known.
 */
export class Conversation {
  readonly key: string;
  head: ConversationHead;
  /** In the order in which they were written. */
  files: readonly TranscriptFile[] = [];
  readonly #current: CurrentMessages;
  #order: Order | undefined;
  /** What `#order` still lacks: the messages to add at its end, and the position from which some have changed. */
  #appended: Message[] = [];
  #staleFrom = Number.POSITIVE_INFINITY;

  constructor(key: string, head: ConversationHead, current: CurrentMessages) {
    this.key = key;
    this.head = head;
    this.#current = current;
  }

  /** In order, each once, without the superseded. */
  get messages(): readonly Message[] {
    return this.#ordered().messages;
  }

  get speakers(): ReadonlyMap<string, number> {
    return this.#ordered().speakers;
  }

  /** The message's index in `messages`, or -1. */
  positionOf(message: Message): number {
    const order = this.#ordered();
    const at = positionIn(order, message);
    return at === -1 ? positionIn(order, this.#current.get(message.id)) : at;
  }

  /** The first message of the unbroken stretch of talk to which this one belongs. */
  sittingOf(message: Message): Message {
    return this.sittingAt(this.positionOf(message)) ?? message;
  }

  sittingAt(position: number): Message | undefined {
    return this.#ordered().sittings[position];
  }

  /** Does a part of the work of ordering the messages. Returns whether none is left. */
  orderSome(): boolean {
    this.#ordered(MESSAGES_A_STEP);
    return this.#appended.length === 0;
  }

  /** Takes a file's new content. A new file has no `old`, and a removed one no `file`. */
  replaceFile(old: TranscriptFile | undefined, file: TranscriptFile | undefined): void {
    const files = old ? this.files.filter((other) => other !== old) : [...this.files];
    if (file) {
      let low = 0;
      for (let high = files.length; low < high; ) {
        const middle = (low + high) >> 1;
        if (compareFiles(files[middle] ?? file, file) < 0) low = middle + 1;
        else high = middle;
      }
      files.splice(low, 0, file);
    }
    this.files = files;
    this.head = files[0]?.head ?? this.head;
    if (this.#order && !(file && this.#extend(this.#order, old, file))) this.#order = undefined;
  }

  /** To be called when the current message with this id has come, gone or changed. */
  revise(id: string, before: Message | undefined): void {
    if (!this.#order) return;
    const at = positionIn(this.#order, before);
    if (at !== -1 && at >= this.#order.messages.length - REVISABLE_MESSAGES)
      this.#staleFrom = Math.min(this.#staleFrom, at);
    else if (at !== -1 || this.#order.superseded.has(id)) this.#order = undefined;
  }

  /** Notes the messages that the file has gained, if nothing else has changed and they come after all others. */
  #extend(order: Order, old: TranscriptFile | undefined, file: TranscriptFile): boolean {
    const [before, writer] = [old?.messages ?? [], writerOf(file)];
    if ((old && writerOf(old) !== writer) || before.some((message, i) => message !== file.messages[i]))
      return false;
    const added = file.messages.slice(before.length);
    if (added.length === 0) return true;
    const alone = this.files.every((other) => writerOf(other) === writer);
    if (
      this.files.findLast((other) => writerOf(other) === writer) !== file ||
      this.#appended.length + added.length > REVISABLE_MESSAGES ||
      added.some(({ at }) => !alone && at <= order.latest)
    )
      return false;
    for (const message of added) {
      this.#appended.push(message);
      order.latest = Math.max(order.latest, message.at);
    }
    return true;
  }

  #ordered(most = Number.POSITIVE_INFINITY): Order {
    if (!this.#order) {
      const byWriter = new Map<string, Message[]>();
      let latest = Number.NEGATIVE_INFINITY;
      for (const file of this.files) {
        const written = byWriter.get(writerOf(file)) ?? [];
        byWriter.set(writerOf(file), written);
        for (const message of file.messages) {
          written.push(message);
          latest = Math.max(latest, message.at);
        }
      }
      this.#order = {
        messages: [],
        positions: undefined,
        sittings: [],
        speakers: new Map(),
        superseded: new Set(),
        latest,
      };
      // By name, so that no later file can change which of two writers goes first at the same moment.
      const writers = [...byWriter].sort(([a], [b]) => compareText(a, b)).map(([, written]) => written);
      this.#appended = writers.reduce(interleave, []);
      this.#staleFrom = 0;
    }
    if (this.#appended.length > 0 || this.#staleFrom !== Number.POSITIVE_INFINITY)
      this.#catchUp(this.#order, most);
    return this.#order;
  }

  #catchUp(order: Order, most: number): void {
    const { sittings, speakers } = order;
    const stale = order.messages.slice(this.#staleFrom);
    // A new array, since callers may still be walking the old one.
    const messages = order.messages.slice(0, this.#staleFrom);
    sittings.length = messages.length;
    const next = stale.concat(this.#appended.splice(0, most));
    let { positions } = order;
    if (!positions && messages.length + next.length >= MAPPED_FROM_MESSAGES) {
      positions = new MessageNumbers();
      for (const [at, message] of messages.entries()) positions.set(message, at);
    }
    for (const message of stale) {
      const { speaker } = message;
      positions?.delete(message);
      const count = (speakers.get(speaker) ?? 0) - 1;
      if (count > 0) speakers.set(speaker, count);
      else speakers.delete(speaker);
    }
    for (const [at, known] of next.entries()) {
      const message = at < stale.length ? this.#current.get(known.id) : this.#current.standingFor(known);
      if (!message) order.superseded.add(known.id);
      if (!message || (positions ? positions.get(message) !== undefined : messages.includes(message)))
        continue;
      const previous = messages.at(-1);
      const continues = previous && Math.abs(message.at - previous.at) <= SITTING_GAP_MS;
      sittings.push((continues && sittings.at(-1)) || message);
      speakers.set(message.speaker, (speakers.get(message.speaker) ?? 0) + 1);
      positions?.set(message, messages.length);
      messages.push(message);
    }
    order.positions = positions;
    [order.messages, this.#staleFrom] = [messages, Number.POSITIVE_INFINITY];
  }
}
