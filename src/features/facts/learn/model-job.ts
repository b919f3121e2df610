import type { View } from '../../../access/view.js';
import type { Activities } from '../../../base/activities.js';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../base/clock.js';
import { KeepsakeError, messageOf } from '../../../base/errors.js';
import type { Logger } from '../../../base/log.js';
import { SerialQueue } from '../../../base/pacing.js';
import { type ChatModel, estimateTokens } from '../../../models/chat.js';
import { askModel } from '../../../operations/ask-model.js';
import type { Message } from '../../../vault/transcript/message.js';
import type { Knowledge } from '../knowledge.js';
import { answerSchema, applyAnswer, batchOf, factsPrompt, MESSAGE_CHARS, shapeOf } from './batch.js';
import { learnsIn } from './keyless.js';
import type { Learner } from './learner.js';
import { isThePerson } from './listening.js';

export interface ModelJobParts {
  view: View;
  knowledge: Knowledge;
  learner: Learner;
  /** The model that `chat_models.facts` names, counted against the day's budget. */
  model(): ChatModel | undefined;
  activities: Activities;
  log: Logger;
}

/** `due` is what has been quiet for a while, `recent` adds chats that still go on, and `history` all the rest. */
export type Reach = 'due' | 'recent' | 'history';

export interface Outcome {
  batches: number;
  /** Why changes or whole answers could not be used. */
  refused: string[];
}

const BATCH = { messages: 20, chars: 6000 };
const QUIET_MS = 10 * MINUTE_MS;
const RECENT_MS = 3 * DAY_MS;
const ANSWER_TOKENS = 3000;
/** The instructions, the related facts and the answer. */
const TOKENS_A_CALL = 1300;
/** Its number and date, and the start of the reply before it. */
const TOKENS_A_MESSAGE = 70;
const MESSAGES_A_CHAT = 5;

export const tokensToLearn = (messages: number, tokensEach: number): number =>
  messages * (tokensEach + TOKENS_A_MESSAGE + TOKENS_A_CALL / MESSAGES_A_CHAT);

/** Has a chat model, or an agent, read what the person said. What was learnt without a key stays if they fail. */
export class ModelJob {
  failure: string | undefined;
  readonly #parts: ModelJobParts;
  readonly #queue = new SerialQueue();
  readonly #life = new AbortController();
  /** By its first message, how often a batch got no usable answer. It goes last, so that it holds up no other. */
  readonly #failures = new Map<string, number>();
  #restUntil = 0;

  constructor(parts: ModelJobParts) {
    this.#parts = parts;
  }

  start(): { close(): Promise<void> } {
    const { view, model } = this.#parts;
    const tick = (): void => {
      const isOurs = (view.settings.worker ?? view.device) === view.device;
      if (!isOurs || !model() || view.clock.now() < this.#restUntil) return;
      this.#restUntil = Number.POSITIVE_INFINITY;
      void this.run('due').finally(() => {
        this.#restUntil = view.clock.now() + (this.failure ? HOUR_MS : QUIET_MS / 2);
      });
    };
    const timer = setInterval(tick, MINUTE_MS).unref();
    return {
      close: () => {
        clearInterval(timer);
        this.#life.abort();
        return this.#queue.drained();
      },
    };
  }

  /** The messages that no model has read, in batches, the oldest conversation first. */
  waiting(view: View, reach: Reach): Message[][] {
    const { ledger } = this.#parts.learner;
    const now = view.clock.now();
    ledger.reload();
    const batches = view.conversations().flatMap((conversation) => {
      const { head } = conversation;
      if (!learnsIn(view, head.space) || (head.imported && reach !== 'history')) return [];
      const { messages } = conversation;
      if (reach === 'due' && now - (messages.at(-1)?.at ?? 0) < QUIET_MS) return [];
      const groups: Message[][] = [];
      let chars = Number.POSITIVE_INFINITY;
      for (const message of messages) {
        if ((reach !== 'history' && now - message.at > RECENT_MS) || ledger.has(message.id, 'model'))
          continue;
        if (!isThePerson(view, message) || !view.for('learn').admitsMessage(message)) continue;
        const size = Math.min(MESSAGE_CHARS, message.text.length);
        chars += size;
        if (chars > BATCH.chars || groups.at(-1)?.length === BATCH.messages)
          [chars] = [size, groups.push([])];
        groups.at(-1)?.push(message);
      }
      return groups;
    });
    const failures = ([first]: Message[]): number => (first && this.#failures.get(first.id)) ?? 0;
    return batches.sort((a, b) => failures(a) - failures(b) || (a[0]?.at ?? 0) - (b[0]?.at ?? 0));
  }

  estimate(view: View, reach: Reach): { messages: number; calls: number; tokens: number } {
    const batches = this.waiting(view, reach);
    const read = batches
      .flat()
      .reduce((sum, { text }) => sum + estimateTokens(text.slice(0, MESSAGE_CHARS)) + TOKENS_A_MESSAGE, 0);
    return {
      messages: batches.flat().length,
      calls: batches.length,
      tokens: read + batches.length * TOKENS_A_CALL,
    };
  }

  /** Stops at the first answer that cannot be used, whose messages go on waiting. Never fails. */
  run(reach: Reach, view = this.#parts.view): Promise<Outcome> {
    const { knowledge, learner, activities, log } = this.#parts;
    return this.#queue.run(async () => {
      const outcome: Outcome = { batches: 0, refused: [] };
      const [model, waiting] = [this.#parts.model(), this.waiting(view, reach)];
      if (!model || waiting.length === 0) return outcome;
      const progress = activities.start(`Learning facts with ${model.name}`);
      try {
        await learner.settled();
        for (const messages of waiting) {
          progress.update(outcome.batches, waiting.length);
          const place = view.for('learn').beside(messages[0]?.head ?? view);
          const batch = batchOf(place, knowledge, messages);
          const task = {
            prompt: factsPrompt,
            input: batch.input,
            answer: answerSchema,
            shape: shapeOf(batch),
            maxTokens: ANSWER_TOKENS,
          };
          const answer = await askModel({ view, model, signal: this.#life.signal }, task);
          const refused = await applyAnswer(place, this.#parts, batch, answer, model.name);
          if (refused.length > 0)
            log.warn(`Facts from ${model.name} were refused. ${[...new Set(refused)].join(' ')}`);
          outcome.refused.push(...refused);
          outcome.batches++;
        }
        this.failure = undefined;
      } catch (error) {
        const [first] = waiting[outcome.batches] ?? [];
        // A spent budget, or a host that cannot be reached, is not the batch's fault.
        if (first && error instanceof KeepsakeError && !error.cause)
          this.#failures.set(first.id, (this.#failures.get(first.id) ?? 0) + 1);
        this.failure = `Learning facts with ${model.name} is held up. ${messageOf(error)}`;
        outcome.refused.push(messageOf(error));
        log.warn('A chat model could not learn facts', error);
      }
      progress.finish();
      return outcome;
    });
  }
}

declare module '../../../operations/operation.js' {
  interface Services {
    factJob: ModelJob;
  }
}
