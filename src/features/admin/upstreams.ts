import { z } from 'zod';
import { KeepsakeError, messageOf } from '../../base/errors.js';
import { chatModelFor } from '../../models/chat.js';
import { ENV_UPSTREAM, gatewayUpstreams, upstreamModels } from '../../models/gateway-upstreams.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import type { LocalSettings, Upstream } from '../../vault/settings/local.js';
import { modelUse } from './model-offer.js';

const TRIAL_TIMEOUT_SECONDS = 30;

/** What the gateway has been asked to do and cannot. */
export function gatewayGaps({ view, models, local, env }: Call<'local' | 'models'>): string[] {
  const blind = view.settings.gateway.images !== 'off' && !models.chat('vision');
  const badUrl = env.KEEPSAKE_UPSTREAM_URL && !gatewayUpstreams(local.current, env).has(ENV_UPSTREAM);
  return [
    ...(blind ? ['No image is transcribed, because chat_models.vision is not set.'] : []),
    ...(badUrl ? ['KEEPSAKE_UPSTREAM_URL is ignored, because it is no http:// or https:// address.'] : []),
  ];
}

async function tryModel(local: LocalSettings, upstream: Upstream, model: string): Promise<void> {
  const settings = {
    ...local,
    upstreams: { upstream },
    chat_models: { default: `upstream/${model}` },
    chat_timeout_seconds: TRIAL_TIMEOUT_SECONDS,
  };
  await chatModelFor('writer', settings)?.complete({ system: 'OK?', user: 'OK?', maxTokens: 16 });
}

const upstreamTest = defineOperation({
  name: 'upstream_test',
  description:
    'Test the connection to an upstream by listing its models. With model, also ask that model for a few tokens.',
  role: 'owner',
  effect: 'reads',
  uses: ['local'],
  input: z.object({
    name: z.string().describe('A key of upstreams, or "env" for KEEPSAKE_UPSTREAM_URL'),
    model: z.string().min(1).optional(),
  }),
  output: z.object({
    ok: z.boolean(),
    message: z.string(),
    models: z.array(z.string()),
    elapsed_ms: z.number(),
  }),
  async run({ name, model }, { local, env }) {
    local.reload();
    const upstream = gatewayUpstreams(local.current, env).get(name);
    if (!upstream) throw new KeepsakeError('not_found', `There is no upstream "${name}" in the settings.`);
    const started = performance.now();
    const [listed, tried] = await Promise.allSettled([
      upstreamModels(upstream),
      model && tryModel(local.current, upstream, model),
    ]);
    // A service that lists no models can still chat.
    const decisive = model ? tried : listed;
    const models = listed.status === 'fulfilled' ? listed.value : [];
    const success = model ? `${model} answered.` : `It lists ${models.length} models.`;
    return {
      ok: decisive.status === 'fulfilled',
      message: decisive.status === 'fulfilled' ? success : messageOf(decisive.reason),
      models,
      elapsed_ms: Math.round(performance.now() - started),
    };
  },
});

export const upstreamOperations = [upstreamTest, modelUse];
