import { z } from 'zod';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { estimateTokens } from '../../models/chat.js';
import { defineOperation } from '../../operations/operation.js';
import { tokensToSettle } from '../events/index.js';
import { tokensToLearn } from '../facts/index.js';

const JOBS = ['facts', 'router', 'curator', 'writer'];
const EXCHANGES = 100;
const SAMPLED_CONVERSATIONS = 20;
/** For a vault with no chats yet. */
const USUAL_TOKENS = { user: 50, assistant: 300 };

function meanTokens(view: View, role: 'user' | 'assistant'): number {
  const sizes = view
    .conversations()
    .slice(-SAMPLED_CONVERSATIONS)
    .flatMap(({ messages }) => messages.slice(-20).filter((message) => message.role === role))
    .map(({ text }) => estimateTokens(text.slice(0, 8000)));
  return sizes.length > 0 ? sizes.reduce((sum, size) => sum + size) / sizes.length : USUAL_TOKENS[role];
}

const inThousands = (tokens: number): number => 1000 * Math.ceil(tokens / 1000);

export const modelUse = defineOperation({
  name: 'model_use',
  description:
    'What it would cost to have a chat model write facts and Events. With model, also give it both jobs.',
  role: 'owner',
  effect: 'changes',
  uses: ['local'],
  input: z.object({ model: z.string().trim().max(500).optional().describe('UPSTREAM/MODEL, or "off"') }),
  output: z.object({
    model: z.string().nullable().describe('The one that learns facts now'),
    tokens: z
      .object({ facts: z.number(), events: z.number() })
      .describe('For 100 exchanges as long as yours'),
    daily_tokens: z.number().describe('What both jobs together may spend in a day'),
  }),
  async run({ model }, { view, local }) {
    local.reload();
    const [, upstream = ''] = /^([^/]+)\/./.exec(model ?? '') ?? [];
    if (model !== undefined && model !== 'off' && !Object.hasOwn(local.current.upstreams, upstream))
      throw new KeepsakeError('invalid', 'model: Give UPSTREAM/MODEL, with an upstream from the settings.');
    for (const job of model === undefined ? [] : JOBS) await local.set(['chat_models', job], model);
    const [asked, answered] = [meanTokens(view, 'user'), meanTokens(view, 'assistant')];
    const { facts = 'off' } = local.current.chat_models;
    return {
      model: facts === 'off' ? null : facts,
      tokens: {
        facts: inThousands(tokensToLearn(EXCHANGES, asked)),
        events: inThousands(tokensToSettle(EXCHANGES, asked + answered)),
      },
      daily_tokens: view.settings.events.daily_tokens,
    };
  },
});
