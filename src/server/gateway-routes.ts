import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ERROR_STATUS } from '../base/errors.js';
import { readRequest } from '../gateway/chat-request.js';
import { exchange } from '../gateway/exchange.js';
import { anthropic } from '../gateway/protocols/anthropic.js';
import { chat } from '../gateway/protocols/chat.js';
import type { Dialect } from '../gateway/protocols/dialect.js';
import { responses } from '../gateway/protocols/responses.js';
import { Downstream } from '../gateway/relay/downstream.js';
import { describeModel, listModels } from '../gateway/relay/model-names.js';
import { passThrough } from '../gateway/relay/pass-through.js';
import { createGateway } from '../gateway/state.js';
import type { Services } from '../operations/operation.js';
import { callerOf } from './access.js';
import { failureOf } from './failures.js';

/** Anthropic's own limit. Histories carry their images. */
const MAX_BODY_BYTES = 32 << 20;
const PREFLIGHT_SECONDS = 600;

const CHAT_ROUTES = { '/v1/chat/completions': chat, '/v1/messages': anthropic, '/v1/responses': responses };
/** Embeddings take the upstreams that Responses do: any of OpenAI's kind. */
const PASSED_ROUTES = {
  'messages/count_tokens': anthropic,
  'responses/compact': responses,
  embeddings: responses,
};
const MODELS_ROUTE = '/v1/models';
/** A model's name can have slashes. */
const MODEL_ROUTE = '/v1/models/*';

export function gatewayRoutes(app: FastifyInstance, services: Services): void {
  const gateway = createGateway(services);
  app.addHook('onClose', () => gateway.images.close());

  /** Opens the answer to a page of an origin in `cors_origins`, errors included. */
  function admitsOrigin({ headers: { origin = '' } }: FastifyRequest, reply: FastifyReply): boolean {
    const listed = (allowed: string): boolean =>
      allowed === '*' || allowed.replace(/\/$/, '').toLowerCase() === origin.toLowerCase();
    if (origin === '' || !services.local.current.cors_origins.some(listed)) return false;
    reply.headers({
      'access-control-allow-origin': origin,
      'access-control-expose-headers': '*',
      vary: 'origin',
    });
    return true;
  }

  const options = (dialect?: Dialect) => ({
    config: { access: 'agent', admitsOrigin } as const,
    bodyLimit: MAX_BODY_BYTES,
    errorHandler(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
      const { code, message } = failureOf(error, services, request);
      const status = code === 'unavailable' ? 502 : ERROR_STATUS[code];
      reply
        .code(status)
        .send((dialect ?? (request.headers['anthropic-version'] ? anthropic : chat)).error(status, message));
    },
  });
  /** An owner's token chats as an agent of its space, since a model is at the other end. */
  const spaceOf = (request: FastifyRequest): string =>
    services.gate.viewFor({ role: 'agent', space: callerOf(request).space }).space;

  async function serve(dialect: Dialect, reply: FastifyReply, work: (client: Downstream) => Promise<void>) {
    const client = new Downstream(reply);
    try {
      await work(client);
    } catch (error) {
      if (client.signal.aborted) return reply.hijack();
      if (!client.streaming) throw error;
      client.end([dialect.errorFrame(failureOf(error, services).message)]);
    }
    return reply;
  }

  for (const [url, dialect] of Object.entries(CHAT_ROUTES))
    app.post(url, options(dialect), (request, reply) =>
      serve(dialect, reply, (client) =>
        exchange(gateway, readRequest(gateway, dialect, spaceOf(request), request), request.headers, client),
      ),
    );
  for (const [path, dialect] of Object.entries(PASSED_ROUTES))
    app.post(`/v1/${path}`, options(dialect), (request, reply) =>
      serve(dialect, reply, (client) =>
        passThrough(gateway, { dialect, path, space: spaceOf(request) }, request, client),
      ),
    );
  app.get(MODELS_ROUTE, options(), () => listModels(services));
  app.get<{ Params: { '*': string } }>(MODEL_ROUTE, options(), ({ headers, params }) =>
    params['*'] === ''
      ? listModels(services)
      : describeModel(services, headers['anthropic-version'] ? 'anthropic' : 'openai', params['*']),
  );

  const passed = Object.keys(PASSED_ROUTES).map((path) => `/v1/${path}`);
  for (const url of [...Object.keys(CHAT_ROUTES), ...passed, MODELS_ROUTE, MODEL_ROUTE])
    app.options(url, { config: { access: 'public', admitsOrigin } }, ({ headers }, reply) =>
      reply
        .code(204)
        .headers({
          'access-control-allow-methods': 'GET, POST',
          'access-control-allow-headers': headers['access-control-request-headers'] ?? '',
          'access-control-allow-private-network': 'true',
          'access-control-max-age': PREFLIGHT_SECONDS,
        })
        .send(),
    );
}
