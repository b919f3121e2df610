import { HOUR_MS } from '../../base/clock.js';
import { compareText } from '../../base/text.js';
import type { ConversationHead, Message } from './message.js';
import type { TranscriptFile } from './read-transcript.js';

/** After a longer silence, a conversation goes on in a new sitting. */
const SITTING_GAP_MS = 3 * HOUR_MS;

interface Order {
  messages: Message[];
  positions: Map<string, number>;
  /** For each message, the first message of its sitting. */
  sittings: Message[];
  speakers: Set<string>;
}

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

/** One conversation across all its files and devices. */
export class Conversation {
  readonly key: string;
  head: ConversationHead;
  /** In the order in which they were written. */
  files: readonly TranscriptFile[] = [];
  readonly #current: (id: string) => Message | undefined;
  #order: Order | undefined;

  constructor(key: string, head: ConversationHead, current: (id: string) => Message | undefined) {
    this.key = key;
    this.head = head;
    this.#current = current;
  }

  /** In order, each once, without the superseded. */
  get messages(): readonly Message[] {
    return this.#ordered().messages;
  }

  get speakers(): ReadonlySet<string> {
    return this.#ordered().speakers;
  }

  /** The message's index in `messages`, or -1. */
  positionOf(message: Message): number {
    return this.#ordered().positions.get(message.id) ?? -1;
  }

  /** The first message of the unbroken stretch of talk to which this one belongs. */
  sittingOf(message: Message): Message {
    return this.#ordered().sittings[this.positionOf(message)] ?? message;
  }

  setFiles(files: TranscriptFile[]): void {
    // Parts are numbered with leading zeros, so a device's files sort in order by name.
    const name = (file: TranscriptFile): string => file.path.slice(file.path.lastIndexOf('--'), -3);
    this.files = files.sort((a, b) => compareText(name(a), name(b)) || compareText(a.path, b.path));
    this.head = this.files[0]?.head ?? this.head;
    this.invalidate();
  }

  invalidate(): void {
    this.#order = undefined;
  }

  #ordered(): Order {
    if (this.#order) return this.#order;
    const byDevice = new Map<string, Message[]>();
    for (const { device, path, messages } of this.files)
      byDevice.set(device ?? path, (byDevice.get(device ?? path) ?? []).concat(messages));
    const order: Order = { messages: [], positions: new Map(), sittings: [], speakers: new Set() };
    for (const copy of [...byDevice.values()].reduce(interleave, [])) {
      const message = order.positions.has(copy.id) ? undefined : this.#current(copy.id);
      if (!message) continue;
      const previous = order.messages.at(-1);
      const continues = previous && Math.abs(message.at - previous.at) <= SITTING_GAP_MS;
      order.sittings.push((continues && order.sittings.at(-1)) || message);
      order.speakers.add(message.speaker);
      order.positions.set(message.id, order.messages.push(message) - 1);
    }
    this.#order = order;
    return order;
  }
}
