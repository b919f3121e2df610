import { forEachPaced } from '../../base/pacing.js';
import type { Models } from '../../models/models.js';
import type { Conversation } from '../../vault/transcript/conversation.js';
import {
  type ConversationHead,
  conversationKey,
  type Entry,
  messagesOf,
} from '../../vault/transcript/message.js';
import { backlogOf, type Estimate, estimateWork, type LedgerContext, release } from '../events/index.js';

const RELEASED_AT_ONCE = 200;

/** The part of an import that is to become Events, and what that will take. It is summed a chat at a time. */
export class EventBacklog {
  readonly #context: LedgerContext;
  readonly #models: Models;
  readonly #counted = new Set<string>();
  readonly #sum: Estimate;

  constructor(context: LedgerContext, models: Models) {
    this.#context = context;
    this.#models = models;
    this.#sum = estimateWork([], context.view.settings, models);
  }

  /** A preview gives the messages that it would archive. */
  count(head: ConversationHead, entries: readonly Entry[]): void {
    if (entries.length === 0) return;
    const messages = messagesOf(entries, head, '');
    const estimate = estimateWork([messages], this.#context.view.settings, this.#models);
    for (const key of ['messages', 'calls', 'tokens'] as const) this.#sum[key] += estimate[key];
    this.#counted.add(conversationKey(head));
  }

  /** Counts what the conversations hold back, also from an earlier or a killed import. With `queue`, releases it. */
  async finish(heads: readonly ConversationHead[], queue: boolean): Promise<Estimate> {
    const { view } = this.#context;
    const { settings } = view;
    const waiting: Conversation[] = [];
    await forEachPaced(heads, (head) => {
      const conversation = view.conversation(head);
      const held = conversation ? backlogOf(this.#context, conversation).held : [];
      if (conversation && held.length > 0) waiting.push(conversation);
      this.count(head, held);
    });
    while (queue && waiting.length > 0) await release(this.#context, waiting.splice(0, RELEASED_AT_ONCE));
    const days = Math.ceil(this.#sum.tokens / Math.max(1, settings.events.daily_tokens));
    return { ...this.#sum, conversations: this.#counted.size, days };
  }
}
