import { z } from 'zod';
import type { View } from '../../access/view.js';
import { estimateTokens } from '../../models/chat.js';
import type { Models } from '../../models/models.js';
import { messageText } from '../../search/index-texts.js';
import type { VaultRecord } from '../../vault/record.js';
import type { Settings } from '../../vault/settings/schema.js';
import type { Message } from '../../vault/transcript/message.js';
import { awaitsTranscription } from '../conversations/index.js';
import { TOKENS_AN_IMAGE } from './budget.js';
import { batchesOf, exchangesIn } from './exchanges.js';
import { EXTRACTIVE, nameOf, performerFor, type Stage } from './performers.js';

export const estimateView = z.object({
  conversations: z.number(),
  messages: z.number(),
  writer: z.string().describe('A chat model, agent or extractive'),
  calls: z.number().describe("With this machine's models, before repairs. None in extractive mode."),
  tokens: z.number(),
  days: z.number().describe('How many daily budgets that is'),
});

export type Estimate = z.output<typeof estimateView>;

const EXCHANGES_A_TRACK = 5;
/** Instructions, cards and the answer. */
const TOKENS_A_CALL = 900;
/** Its number, speaker and date. */
const TOKENS_A_MESSAGE = 25;

/** What settling the messages would cost. Each list holds those of one conversation, in order. */
export function estimateWork(
  conversations: readonly (readonly Message[])[],
  settings: Settings,
  models: Models,
): Estimate {
  const { batch_exchanges, batch_chars, daily_tokens, tagging } = settings.events;
  const called = (stage: Stage): number => Number(performerFor(stage, settings, models) !== EXTRACTIVE);
  const perTrack = called('curator') + called('writer') + Number(tagging && !!models.chat('tagging'));
  let [messages, calls, tokens] = [0, 0, 0];
  for (const conversation of conversations)
    for (const batch of batchesOf(exchangesIn(conversation), {
      exchanges: batch_exchanges,
      chars: batch_chars,
    })) {
      const said = batch.flatMap((exchange) => exchange.messages);
      const text = Math.min(
        batch_chars,
        said.reduce((sum, message) => sum + estimateTokens(messageText(message)) + TOKENS_A_MESSAGE, 0),
      );
      const asked = called('router') + perTrack * Math.ceil(batch.length / EXCHANGES_A_TRACK);
      const unread = said.flatMap(({ attachments = [] }) => attachments).filter(awaitsTranscription);
      const images = models.chat('vision') ? unread.length : 0;
      messages += said.length;
      calls += asked + images;
      tokens += (called('router') + perTrack) * text + asked * TOKENS_A_CALL + images * TOKENS_AN_IMAGE;
    }
  return {
    conversations: conversations.filter(({ length }) => length > 0).length,
    messages,
    writer: nameOf(performerFor('writer', settings, models)),
    calls,
    tokens,
    days: Math.ceil(tokens / Math.max(1, daily_tokens)),
  };
}

/** What one call for each record would cost, with its sources shown. */
export function estimateCalls(view: View, records: readonly VaultRecord[]) {
  const texts = records.flatMap(({ body, evidence }) => [
    body,
    ...evidence.flatMap(({ id = '' }) => view.message(id)?.text ?? []),
  ]);
  const read = texts.reduce((sum, text) => sum + estimateTokens(text) + TOKENS_A_MESSAGE, 0);
  return { calls: records.length, tokens: read + records.length * TOKENS_A_CALL };
}

/** Roughly, with a model at each of the three stages, and conversations of one Track each. */
export function tokensToSettle(exchanges: number, tokensAnExchange: number): number {
  return 3 * exchanges * (tokensAnExchange + 2 * TOKENS_A_MESSAGE + TOKENS_A_CALL / EXCHANGES_A_TRACK);
}
