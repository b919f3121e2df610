import { BlockList, isIPv6 } from 'node:net';
import Fastify, { type FastifyInstance, type RouteOptions } from 'fastify';
import { ERROR_STATUS, KeepsakeError, TooManyRequests } from '../base/errors.js';
import { nestsDeeperThan, tryParseJson } from '../base/json.js';
import { guardAccess, originOf } from './access.js';
import { apiRoutes } from './api-routes.js';
import { changeStream } from './change-stream.js';
import type { Running } from './compose.js';
import { failureOf } from './failures.js';
import { gatewayRoutes } from './gateway-routes.js';
import { mcpRoute } from './mcp-route.js';
import { oauthRoutes, RESOURCE_METADATA } from './oauth/routes.js';
import { transferRoutes } from './transfer-routes.js';
import { Attempts } from './web/attempts.js';
import { pageRoutes, sendPage } from './web/page-routes.js';
import { sessionRoutes } from './web/session-routes.js';

const MAX_BODY_BYTES = 8 << 20;
const MAX_BODY_DEPTH = 200;

const noSchemas = () => (): never => {
  throw new Error('No route has a schema.');
};

function parseBody(text: string): unknown {
  const value = text.trim() === '' ? {} : tryParseJson(text.replace(/^\ufeff/, ''));
  if (value === undefined) throw new KeepsakeError('invalid', 'The body is not valid JSON.');
  if (nestsDeeperThan(MAX_BODY_DEPTH, value))
    throw new KeepsakeError('too_large', `The body is nested over ${MAX_BODY_DEPTH} deep.`);
  return value;
}

function isListed(address: string, ranges: readonly string[]): boolean {
  const family = (ip: string): 'ipv4' | 'ipv6' => (isIPv6(ip) ? 'ipv6' : 'ipv4');
  const list = new BlockList();
  for (const [ip = '', bits] of ranges.map((range) => range.split('/'))) {
    if (bits === undefined) list.addAddress(ip, family(ip));
    else list.addSubnet(ip, Number(bits), family(ip));
  }
  return list.check(address, family(address));
}

/** Every route of the daemon, not yet listening. `host` is the address that it will be bound to. */
export function createApp(
  { services, ready }: Running,
  host: string,
  onRoute?: (route: RouteOptions) => void,
): FastifyInstance {
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: 'idle',
    // Operations check their own arguments, and Fastify's compilers take a tenth of a start to load.
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
    trustProxy: (address) => isListed(address, services.local.current.trusted_proxies),
  });
  if (onRoute) app.addHook('onRoute', onRoute);
  // `curl -d` labels JSON as a form. A token, not the content type, is what keeps other pages out.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string' }, async (_request: unknown, body: string) =>
    parseBody(body),
  );

  app.addHook('onError', async (_request, reply, error) => {
    if (error instanceof TooManyRequests) reply.header('retry-after', error.waitSeconds);
  });
  app.setErrorHandler((error, request, reply) => {
    const { code, message } = failureOf(error, services, request);
    const oauth =
      request.routeOptions.url === '/mcp'
        ? ` resource_metadata="${originOf(request, services)}${RESOURCE_METADATA}"`
        : '';
    if (code === 'unauthorized') reply.header('www-authenticate', `Bearer${oauth}`);
    return reply.code(ERROR_STATUS[code]).send({ error: { code, message } });
  });
  app.setNotFoundHandler(({ method, url, headers }, reply) => {
    // A person who mistypes an address gets the app, which says so.
    if (method === 'GET' && headers.accept?.startsWith('text/html') && !/^\/(api|v1)\//.test(url))
      return sendPage(reply.code(404));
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
  const attempts = new Attempts(services.vault.clock);
  sessionRoutes(app, services, attempts);
  oauthRoutes(app, services, attempts);
  pageRoutes(app, services);
  return app;
}
