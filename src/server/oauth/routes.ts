import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { spaceName } from '../../access/caller.js';
import { KeepsakeError } from '../../base/errors.js';
import { randomName } from '../../base/hash.js';
import type { Services } from '../../operations/operation.js';
import { MAIN_SPACE } from '../../vault/record.js';
import { originOf } from '../access.js';
import type { Attempts } from '../web/attempts.js';
import { consentPage, PAGE_HEADERS, type Phrase } from './consent-page.js';
import type { Provider } from './provider.js';

export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource/mcp';
const SDK_ROUTES = [
  RESOURCE_METADATA,
  '/.well-known/oauth-authorization-server',
  '/register',
  '/authorize',
  '/token',
];
const config = { access: 'public' } as const;
const FORM_BYTES = 8192;

/** OAuth with PKCE for remote MCP clients. The protocol is the MCP SDK's; the person agrees with their password. */
export function oauthRoutes(app: FastifyInstance, services: Services, attempts: Attempts): void {
  // The SDK's router runs on Express, which is loaded only when a client comes.
  let loading: Promise<Provider> | undefined;
  const provider = (): Promise<Provider> => {
    loading ??= import('./provider.js').then(({ oauthProvider }) => oauthProvider(services));
    return loading;
  };
  const routers = new Map<
    string,
    Promise<(request: FastifyRequest['raw'], response: FastifyReply['raw']) => void>
  >();

  async function routerAt(origin: string) {
    const [{ default: express }, { mcpAuthRouter }] = await Promise.all([
      import('express'),
      import('@modelcontextprotocol/sdk/server/auth/router.js'),
    ]);
    const limits = { rateLimit: { validate: false } };
    const options = { authorizationOptions: limits, tokenOptions: limits, clientRegistrationOptions: limits };
    const router = mcpAuthRouter({
      provider: await provider(),
      issuerUrl: new URL(origin),
      resourceServerUrl: new URL('/mcp', origin),
      resourceName: 'Keepsake',
      ...options,
    });
    return express().disable('x-powered-by').set('env', 'production').use(router);
  }

  async function handOver(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const origin = originOf(request, services);
    if (!/^https:|^http:\/\/(localhost|127\.0\.0\.1)(:|$)/.test(origin))
      throw new KeepsakeError(
        'forbidden',
        'OAuth needs HTTPS. Set public_url to the https:// address of your proxy.',
      );
    if (routers.size > 8) routers.clear();
    const router = routers.get(origin) ?? routerAt(origin);
    routers.set(origin, router);
    (await router)(request.raw, reply.hijack().raw);
  }

  async function consent(
    request: FastifyRequest<{ Body: string }>,
    reply: FastifyReply,
  ): Promise<FastifyReply> {
    const form = new URLSearchParams(request.body);
    const { open, end } = await provider();
    const asking = open().find(({ id, grant }) => id === form.get('request') && !grant);
    const again = (status: number, notice: Phrase): FastifyReply =>
      reply
        .code(status)
        .headers(PAGE_HEADERS)
        .send(consentPage(services.vault.settings.language, asking, notice));
    if (!asking) return again(400, 'expired');
    const back = new URL(asking.redirectUri);
    if (asking.state !== undefined) back.searchParams.set('state', asking.state);
    if (form.get('decision') === 'allow') {
      const space = spaceName(form.get('space') || MAIN_SPACE);
      if (attempts.take(request.ip) > 0) return again(429, 'wait');
      if (!(await services.signIn.isPassword(form.get('password') ?? ''))) return again(401, 'wrong');
      attempts.forgive(request.ip);
      asking.grant = { code: randomName(40), space, readOnly: form.has('read_only') };
      back.searchParams.set('code', asking.grant.code);
    } else {
      end(asking);
      back.searchParams.set('error', 'access_denied');
    }
    return reply.redirect(back.href, 303);
  }

  app.register(async (scope) => {
    // Express reads these bodies itself.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', (_request, _payload, done) => done(null));
    for (const url of SDK_ROUTES) scope.route({ method: ['GET', 'POST'], url, config, handler: handOver });
  });
  app.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'string' }, (_request, body, done) => done(null, body));
    scope.post('/oauth/consent', { config, bodyLimit: FORM_BYTES }, consent);
  });
}
