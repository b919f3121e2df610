import { join } from 'node:path';
import { z } from 'zod';
import type { View } from '../../../access/view.js';
import type { Activities, Progress } from '../../../base/activities.js';
import { messageOf } from '../../../base/errors.js';
import { digest } from '../../../base/hash.js';
import { Journal } from '../../../base/journal.js';
import type { Logger } from '../../../base/log.js';
import { forEachPaced, pacer, within } from '../../../base/pacing.js';
import type { Models } from '../../../models/models.js';
import { TRAINED_EMBEDDER } from '../../../search/classifiers/model.js';
import type { Conversation } from '../../../vault/transcript/conversation.js';
import type { Message } from '../../../vault/transcript/message.js';
import type { Knowledge } from '../knowledge.js';
import { learnFromMessage, learnsIn } from './keyless.js';
import { Ledger } from './ledger.js';
import { isThePerson, Listener } from './listening.js';

export interface LearnerParts {
  view: View;
  knowledge: Knowledge;
  models: Models;
  activities: Activities;
  log: Logger;
  /** This vault's machine-local state. */
  folder: string;
}

/** How far a conversation has been read: how many messages its files had, and the time of the last. */
const bookmarkSchema = z.object({ key: z.string(), size: z.number(), at: z.number(), embedded: z.boolean() });
type Bookmark = z.output<typeof bookmarkSchema>;

const BATCH_MESSAGES = 200;
/** A first download takes longer. What is said meanwhile is read by its words alone. */
const EMBEDDER_WAIT_MS = 15_000;
const TURN_WAIT_MS = 1000;
const PREPARE_DELAY_MS = 200;

const sizeOf = ({ files }: Conversation): number =>
  files.reduce((sum, { messages }) => sum + messages.length, 0);

/** Learns facts without a key: from a chat at once, and from imports and old history in the background. */
export class Learner {
  readonly ledger: Ledger;
  readonly listener: Listener;
  readonly #parts: LearnerParts;
  readonly #journal: Journal<Bookmark>;
  readonly #live = new Set<Message>();
  readonly #history = new Set<Message>();
  /** With the cause. They hold up no other message, and are tried again later. */
  readonly #failed = new Map<Message, string>();
  #stoppage: string | undefined;
  #mustSurvey = true;
  #running = false;
  #working: Promise<void> | undefined;
  #caughtUp: (() => void)[] = [];
  #onLive: (() => void) | undefined;

  constructor(parts: LearnerParts) {
    this.#parts = parts;
    this.ledger = new Ledger(parts.view.vault);
    this.listener = new Listener(parts.view);
    this.#journal = new Journal(
      join(parts.folder, 'read-for-facts.jsonl'),
      bookmarkSchema,
      Number.MAX_SAFE_INTEGER,
    );
  }

  start(): { close(): Promise<void> } {
    const { view, models, knowledge, log } = this.#parts;
    const survey = (): void => {
      this.#mustSurvey = true;
      this.#retry();
    };
    // Facts also arrive by hand and by sync.
    const prepare = setTimeout(
      () => void knowledge.prepare().catch((error) => log.warn('Facts could not be read', error)),
      PREPARE_DELAY_MS,
    ).unref();
    const subscriptions = [
      view.recordChanged.on(({ before, after }) => {
        if ((after ?? before)?.kind === 'fact') prepare.refresh();
      }),
      view.messagesChanged.on(({ added }) => {
        for (const message of added)
          if (message.role === 'user') (message.head.imported ? this.#history : this.#live).add(message);
        if (this.#live.size > 0) this.#onLive?.();
        this.#wake();
      }),
      view.vault.shared.changed.on(survey),
      models.embedder.changed.on(survey),
    ];
    this.#running = true;
    survey();
    return {
      close: async () => {
        this.#running = false;
        clearTimeout(prepare);
        for (const unsubscribe of subscriptions) unsubscribe();
        await within(TURN_WAIT_MS, this.#working ?? Promise.resolve());
      },
    };
  }

  /** Why learning, or a part of it, is held up, while it is. */
  get failure(): string | undefined {
    const [cause] = this.#failed.values();
    return (
      this.#stoppage ??
      (cause && `Learning facts is held up for ${this.#failed.size} of the messages. ${cause}`)
    );
  }

  /** Resolves when every message has been read, or has failed once more. */
  async settled(): Promise<void> {
    this.#retry();
    while (this.#working) await this.#working;
  }

  /** Resolves when what was just said in a chat is known, or after a second. */
  async caughtUp(): Promise<void> {
    if (this.#live.size > 0 && this.#working)
      await within(TURN_WAIT_MS, new Promise<void>((resolve) => this.#caughtUp.push(resolve)));
  }

  get #hasWork(): boolean {
    return this.#running && (this.#mustSurvey || this.#live.size + this.#history.size > 0);
  }

  get #embedded(): boolean {
    return this.#parts.view.index.semantic?.embedder.name === TRAINED_EMBEDDER;
  }

  #nextLive(): Promise<void> {
    return new Promise((resolve) => {
      this.#onLive = resolve;
    });
  }

  #retry(): void {
    for (const message of this.#failed.keys()) this.#history.add(message);
    this.#failed.clear();
    this.#wake();
  }

  #wake(): void {
    if (this.#working || !this.#hasWork) return;
    const { activities, log } = this.#parts;
    this.#working = activities
      .run('Learning facts', 'items', (progress) => this.#work(progress))
      .then(
        () => {
          [this.#working, this.#stoppage] = [undefined, undefined];
          this.#wake();
        },
        (error) => {
          [this.#working, this.#stoppage] = [undefined, `Learning facts is held up. ${messageOf(error)}`];
          if (this.#running) log.warn('Facts could not be learnt', error);
        },
      );
  }

  /** The latest bookmark of each conversation. The journal is cut down to them. */
  #bookmarks(): Map<string, Bookmark> {
    const latest = new Map(this.#journal.entries.map((bookmark) => [bookmark.key, bookmark]));
    this.#journal.erase((bookmark) => latest.get(bookmark.key) !== bookmark);
    return latest;
  }

  /** Finds what arrived while nobody listened, and what was read before there was an embedder. */
  async #survey(): Promise<void> {
    const { view } = this.#parts;
    this.#mustSurvey = false;
    const bookmarks = this.#bookmarks();
    await forEachPaced(view.conversations(), (conversation) => {
      const kept = bookmarks.get(digest(conversation.key));
      const bookmark = kept?.embedded || !this.#embedded ? kept : undefined;
      if (bookmark?.size === sizeOf(conversation) || !learnsIn(view, conversation.head.space)) return;
      for (const message of conversation.messages)
        if (message.role === 'user' && message.at >= (bookmark?.at ?? 0)) this.#history.add(message);
    });
  }

  async #work(progress: Progress): Promise<void> {
    const { view, models, knowledge } = this.#parts;
    await within(EMBEDDER_WAIT_MS, models.embedder.settled);
    const pace = pacer();
    /** With the latest time that was read of each. */
    const read = new Map<Conversation, number>();
    const take = async (message: Message, from: Set<Message>): Promise<void> => {
      await this.#read(message).catch((error) => {
        if (this.#running && this.#failed.size === 0)
          this.#parts.log.warn('Facts could not be learnt', error);
        this.#failed.set(message, messageOf(error));
      });
      from.delete(message);
      const conversation = view.conversation(message.head);
      if (conversation) read.set(conversation, Math.max(message.at, read.get(conversation) ?? 0));
    };
    let [queue, done]: [Message[], number] = [[], 0];
    while (this.#hasWork) {
      if (this.#mustSurvey) await this.#survey();
      this.ledger.reload();
      // Oldest last, to be taken from the end.
      if (queue.length === 0) queue = [...this.#history].sort((a, b) => a.at - b.at).reverse();
      for (let count = 0; this.#running && count < BATCH_MESSAGES; count++) {
        if (this.#live.size === 0) for (const resolve of this.#caughtUp.splice(0)) resolve();
        if (this.#live.size !== 1) await Promise.race([pace(), this.#nextLive()]);
        const [live] = this.#live;
        const message = live ?? queue.pop();
        if (!message || !this.#running) break;
        await take(message, live ? this.#live : this.#history);
        progress.update(++done, done + this.#live.size + this.#history.size);
      }
      await this.ledger.save();
      this.#bookmark(read);
    }
    if (this.#running) await knowledge.prepare();
  }

  /** Only for a conversation of which nothing earlier still waits. */
  #bookmark(read: Map<Conversation, number>): void {
    const { view } = this.#parts;
    const queues = [this.#history, this.#live, this.#failed];
    const waits = (message: Message): boolean => queues.some((queue) => queue.has(message));
    for (const [conversation, at] of read) {
      const unread = queues.some(({ size }) => size > 0) ? conversation.messages.find(waits) : undefined;
      if (!learnsIn(view, conversation.head.space) || (unread && unread.at < at)) continue;
      const size = unread ? 0 : sizeOf(conversation);
      this.#journal.append({ key: digest(conversation.key), size, at, embedded: this.#embedded });
    }
    read.clear();
  }

  async #read(message: Message): Promise<void> {
    const { knowledge } = this.#parts;
    const view = this.#parts.view.for('learn');
    const isNew = (): boolean =>
      view.message(message.id) !== undefined &&
      !this.ledger.has(message.id, 'words') &&
      !this.ledger.has(message.id, 'model');
    if (!learnsIn(view, message.head.space) || !isThePerson(view, message) || !isNew()) return;
    const heard = await this.listener.hear(message);
    const facts = isNew() && (await learnFromMessage(view, knowledge, message, heard));
    if (facts)
      this.ledger.add(
        message.id,
        'words',
        facts.map(({ id }) => id),
      );
  }
}

declare module '../../../operations/operation.js' {
  interface Services {
    learner: Learner;
  }
}
