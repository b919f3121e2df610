import Fastify, { type FastifyInstance } from 'fastify';
import { ERROR_STATUS, KeepsakeError } from '../base/errors.js';
import { tryParseJson } from '../base/json.js';
import { guardAccess } from './access.js';
import { apiRoutes } from './api-routes.js';
import { changeStream } from './change-stream.js';
import type { Running } from './compose.js';
import { failureOf } from './failures.js';
import { gatewayRoutes } from './gateway/routes.js';
import { mcpRoute } from './mcp-route.js';
import { transferRoutes } from './transfer-routes.js';
import { pageRoutes } from './web/page-routes.js';
import { sessionRoutes } from './web/session-routes.js';

const MAX_BODY_BYTES = 8 << 20;

function parseBody(text: string): unknown {
  const value = text.trim() === '' ? {} : tryParseJson(text.replace(/^\ufeff/, ''));
  if (value === undefined) throw new KeepsakeError('invalid', 'The body is not valid JSON.');
  return value;
}

/** Every route of the owner, not yet listening. `host` is the address that it will be bound to. */
export function createApp({ services, ready }: Running, host: string): FastifyInstance {
  const app = Fastify({ bodyLimit: MAX_BODY_BYTES, forceCloseConnections: 'idle' });
  // `curl -d` labels JSON as a form. A token, not the content type, is what keeps other pages out.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string' }, async (_request: unknown, body: string) =>
    parseBody(body),
  );

  app.setErrorHandler((error, _request, reply) => {
    const { code, message } = failureOf(error, services);
    if (code === 'unauthorized') reply.header('www-authenticate', 'Bearer');
    return reply.code(ERROR_STATUS[code]).send({ error: { code, message } });
  });
  app.setNotFoundHandler(({ method, url }) => {
    throw new KeepsakeError(
      'not_found',
      `There is no route ${method} ${url.split('?')[0]}. See /api/openapi.json.`,
    );
  });

  guardAccess(app, services, host);
  app.addHook('preHandler', async (request) => {
    if (!request.routeOptions.config.early) await ready;
  });

  apiRoutes(app, services);
  transferRoutes(app, services);
  changeStream(app, services);
  gatewayRoutes(app, services);
  mcpRoute(app, services);
  sessionRoutes(app, services);
  pageRoutes(app, services);
  return app;
}
