import { forEachPaced } from '../../base/pacing.js';
import type { Models } from '../../models/models.js';
import type { Conversation } from '../../vault/transcript/conversation.js';
import { type ConversationHead, conversationKey, type Entry } from '../../vault/transcript/message.js';
import { type Books, backlogOf, type Estimate, estimateWork, release } from '../events/index.js';

const RELEASED_AT_ONCE = 200;

/** The part of an import that is to become Events, and what that will take. It is summed a chat at a time. */
export class EventBacklog {
  readonly #books: Books;
  readonly #models: Models;
  readonly #counted = new Set<string>();
  readonly #sum: Estimate;

  constructor(books: Books, models: Models) {
    this.#books = books;
    this.#models = models;
    this.#sum = estimateWork([], books.vault.settings, models);
  }

  /** A preview gives the messages that it would archive. */
  count(head: ConversationHead, entries: readonly Entry[]): void {
    if (entries.length === 0) return;
    const messages = entries.map((entry) => ({ ...entry, head, path: '', at: Date.parse(entry.time) }));
    const estimate = estimateWork([messages], this.#books.vault.settings, this.#models);
    for (const key of ['messages', 'calls', 'tokens'] as const) this.#sum[key] += estimate[key];
    this.#counted.add(conversationKey(head));
  }

  /** Counts what the conversations hold back, also from an earlier or a killed import. With `queue`, releases it. */
  async finish(heads: readonly ConversationHead[], queue: boolean): Promise<Estimate> {
    const { archive, settings } = this.#books.vault;
    const waiting: Conversation[] = [];
    await forEachPaced(heads, (head) => {
      const conversation = archive.conversation(head);
      const held = conversation ? backlogOf(this.#books, conversation).held : [];
      if (conversation && held.length > 0) waiting.push(conversation);
      this.count(head, held);
    });
    while (queue && waiting.length > 0) await release(this.#books, waiting.splice(0, RELEASED_AT_ONCE));
    const days = Math.ceil(this.#sum.tokens / Math.max(1, settings.events.daily_tokens));
    return { ...this.#sum, conversations: this.#counted.size, days };
  }
}
