import { HOUR_MS } from '../../base/clock.js';
import { messageText } from '../../search/index-texts.js';
import type { Message } from '../../vault/transcript/message.js';

/** What was said up to and including a reply. Messages that the assistant sent unasked open the next one. */
export interface Exchange {
  messages: Message[];
  /** The user has spoken, and was answered. */
  complete: boolean;
  firstAt: number;
  lastAt: number;
}

export interface BatchLimits {
  exchanges: number;
  chars: number;
}

/** Nothing is read together across a longer silence. */
const BATCH_GAP_MS = 3 * HOUR_MS;
/** A group chat, or a monologue, has no replies to cut it at. */
const MAX_EXCHANGE_MESSAGES = 10;
const UNASKED_GAP_MS = HOUR_MS / 2;

export function exchangesIn(messages: readonly Message[]): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const message of messages) {
    const open = exchanges.at(-1);
    const gap = open ? Math.abs(message.at - open.lastAt) : 0;
    const over = open?.complete
      ? message.role === 'user' || gap > UNASKED_GAP_MS
      : message.role === 'user' && (open?.messages.length ?? 0) >= MAX_EXCHANGE_MESSAGES;
    if (!open || over || gap > BATCH_GAP_MS) {
      exchanges.push({ messages: [message], complete: false, firstAt: message.at, lastAt: message.at });
      continue;
    }
    open.complete ||= message.role === 'assistant' && open.messages.some(({ role }) => role === 'user');
    open.messages.push(message);
    open.lastAt = message.at;
  }
  return exchanges;
}

const charsIn = ({ messages }: Exchange): number =>
  messages.reduce((sum, message) => sum + messageText(message).length, 0);

/** Runs of exchanges that are read together. An exchange is never cut, so a huge one is a batch by itself. */
export function* batchesOf(exchanges: readonly Exchange[], limits: BatchLimits): Generator<Exchange[]> {
  let batch: Exchange[] = [];
  let chars = 0;
  for (const exchange of exchanges) {
    const [last, size] = [batch.at(-1), charsIn(exchange)];
    const full = batch.length >= limits.exchanges || chars + size > limits.chars;
    if (last && (full || Math.abs(exchange.firstAt - last.lastAt) > BATCH_GAP_MS)) {
      yield batch;
      [batch, chars] = [[], 0];
    }
    batch.push(exchange);
    chars += size;
  }
  if (batch.length > 0) yield batch;
}
