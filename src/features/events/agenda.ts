import { digest } from '../../base/hash.js';
import { pacer } from '../../base/pacing.js';
import { compareText } from '../../base/text.js';
import type { Conversation } from '../../vault/transcript/conversation.js';
import type { Message } from '../../vault/transcript/message.js';
import { backlogOf, mayBeMine } from './backlog.js';
import { newBatch } from './batch.js';
import { type Checkpoint, isPaused } from './checkpoints.js';
import type { EventContext } from './context.js';
import { outlookOf } from './outlook.js';
import type { Urgency } from './schedule.js';

const MESSAGES_A_STEP = 1000;
/** How far into a long backlog one looks for its next batch, for each exchange that a batch may have. */
const MESSAGES_AN_EXCHANGE = 20;

interface Item {
  conversation: Conversation;
  atMs: number;
  known: Known;
}

/** Of a conversation's `messages`, those that were this machine's to settle when it last looked. */
interface Known {
  messages: readonly Message[];
  mine: Message[];
}

/** What was this machine's, and whatever has come or changed since. A turn must not cost a sifting of ten years. */
function unsifted(before: Known, messages: readonly Message[]): Message[] {
  if (before.messages === messages) return before.mine;
  let same = 0;
  while (same < messages.length && messages[same] === before.messages[same]) same++;
  const changed = new Set(before.messages.slice(same));
  return before.mine.filter((message) => !changed.has(message)).concat(messages.slice(same));
}

/** What this machine has to do. It remembers which conversations have nothing for it, so an idle look is cheap. */
export class Agenda {
  readonly #context: EventContext;
  #open = new Set<Conversation>();
  #lookAtAll = true;

  constructor(context: EventContext) {
    this.#context = context;
    const { view, ledger } = context;
    const reopen = (): void => {
      this.#lookAtAll = true;
    };
    view.messagesChanged.on(({ added }) => {
      for (const head of this.#lookAtAll ? [] : new Set(added.map((message) => message.head))) {
        const conversation = view.conversation(head);
        if (conversation) this.#open.add(conversation);
      }
    });
    ledger.changed.on((entries) => {
      if (!entries || entries.some(({ did }) => did === 'release' || did === 'displace')) reopen();
    });
    view.vault.shared.changed.on(reopen);
  }

  /**
   * The jobs that can go on, each with its batch: conversations in the order of their messages, so that
   * yesterday's Event exists before today's talk extends it, and then rewrites. A conversation comes again if the
   * caller has finished its batch.
   */
  async *jobs(
    urgency: Urgency,
    inSpace: (space: string) => boolean = () => true,
  ): AsyncGenerator<Checkpoint> {
    const { view, checkpoints } = this.#context;
    const queue = (await this.#ready(urgency)).filter(({ conversation }) => inSpace(conversation.head.space));
    const tried = new Set<string>();
    for (let item = queue.pop(); item; item = queue.pop()) {
      const { conversation } = item;
      const { next, known } = this.#look(conversation, urgency, item.known);
      const job = checkpoints.open(conversation.key);
      // Whatever goes wrong, the same batch is not begun twice in one pass.
      const attempt = digest(
        JSON.stringify([next.map(({ id, text }) => id + text), job.limits, job.deferred?.messages]),
      );
      if (next.length === 0 || tried.has(attempt)) continue;
      tried.add(attempt);
      if (!job.batch?.messages.includes(next[0]?.id ?? '')) job.batch = newBatch(next);
      yield job;
      const [following] = job.batch ? [] : this.#items(conversation, urgency, known);
      if (following) queue.splice(queue.findLastIndex(({ atMs }) => atMs > following.atMs) + 1, 0, following);
    }
    for (const job of checkpoints.all()) {
      const due = urgency !== 'due' || job.retryAtMs <= view.clock.now();
      const space = view.get(job.rewrite ?? '')?.space;
      if (job.rewrite && due && !isPaused(job) && (space === undefined || inSpace(space))) yield job;
    }
  }

  /** The earliest last. */
  async #ready(urgency: Urgency): Promise<Item[]> {
    const { view, checkpoints } = this.#context;
    if (this.#lookAtAll) this.#open = new Set(view.conversations());
    this.#lookAtAll = false;
    const items: Item[] = [];
    const pace = pacer();
    for (const conversation of [...this.#open]) {
      if (!mayBeMine(this.#context, conversation)) {
        this.#open.delete(conversation);
        await pace();
        continue;
      }
      // A conversation of years is sifted bit by bit.
      const [{ messages }, mine]: [Conversation, Message[]] = [conversation, []];
      for (let from = 0; from < messages.length; from += MESSAGES_A_STEP) {
        mine.push(
          ...backlogOf(this.#context, conversation, messages.slice(from, from + MESSAGES_A_STEP)).mine,
        );
        await pace();
      }
      items.push(...this.#items(conversation, urgency, { messages, mine }));
    }
    // A checkpoint can hold drafts, so it goes with the conversation that it was for.
    const open = new Set([...this.#open].map(({ key }) => key));
    for (const job of checkpoints.all())
      if (!job.rewrite && !open.has(job.key) && !job.batch?.events[0]?.intent) await checkpoints.remove(job);
    return items.sort((a, b) => b.atMs - a.atMs || compareText(b.conversation.key, a.conversation.key));
  }

  #items(conversation: Conversation, urgency: Urgency, before: Known): Item[] {
    const { next, known } = this.#look(conversation, urgency, before);
    if (known.mine.length === 0) this.#open.delete(conversation);
    return next.slice(0, 1).map(({ at }) => ({ conversation, atMs: at, known }));
  }

  /** The next batch. It is sought at the start of the backlog first, so that its cost does not grow with the rest. */
  #look(conversation: Conversation, urgency: Urgency, before: Known): { next: Message[]; known: Known } {
    const { messages } = conversation;
    const among = unsifted(before, messages);
    const near = MESSAGES_AN_EXCHANGE * Math.max(20, this.#context.view.settings.events.batch_exchanges);
    for (let count = near; ; count = among.length) {
      const { backlog, next = [] } = outlookOf(this.#context, conversation, urgency, among.slice(0, count));
      // A batch that ends where the look does may have been cut short.
      if (count >= among.length || (next.length > 0 && next.at(-1) !== backlog.mine.at(-1)))
        return { next, known: { messages, mine: backlog.mine.concat(among.slice(count)) } };
    }
  }
}
