import { basename } from 'node:path';
import { parse, serialize } from 'cookie';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Caller } from '../../access/caller.js';
import { KeepsakeError, TooManyRequests } from '../../base/errors.js';
import { SESSION_MS } from '../../features/admin/index.js';
import { parseInput } from '../../features/dispatch.js';
import type { Services } from '../../operations/operation.js';
import type { Attempts } from './attempts.js';

const credentials = z.object({
  code: z.string().max(200).optional(),
  password: z.string().max(1000).optional(),
});
const anyone = { config: { access: 'public', early: true } } as const;

/** Browsers share cookies between ports, so each vault's has a name of its own. */
const cookieName = ({ places }: Services): string => `keepsake_${basename(places.state)}`;

const cookieOf = (request: FastifyRequest, services: Services): string =>
  parse(request.headers.cookie ?? '')[cookieName(services)] ?? '';

const csrfOf = ({ headers }: FastifyRequest): string => String(headers['x-keepsake-csrf'] ?? '');

function setCookie(reply: FastifyReply, services: Services, value: string, lifeMs: number): void {
  const secure = reply.request.headers.origin?.startsWith('https:') ?? false;
  const options = { path: '/', httpOnly: true, sameSite: 'strict', secure, maxAge: lifeMs / 1000 } as const;
  reply.header('set-cookie', serialize(cookieName(services), value, options));
}

/**
 * The owner, for a signed-in browser. The cookie alone opens only the routes marked `embedded`, which images and
 * event streams fetch without headers. All others also need the session's CSRF token.
 */
export function browserCaller(request: FastifyRequest, services: Services): Caller | undefined {
  const cookie = cookieOf(request, services);
  if (!services.signIn.holds(cookie)) return undefined;
  if (request.routeOptions.config.embedded || services.signIn.holds(cookie, csrfOf(request)))
    return { role: 'owner', session: cookie };
  throw new KeepsakeError('forbidden', 'This request lacks the CSRF token of its session. Sign in again.');
}

export function sessionRoutes(app: FastifyInstance, services: Services, attempts: Attempts): void {
  const { signIn } = services;

  app.get('/api/session', anyone, (request) => ({
    signed_in: signIn.holds(cookieOf(request, services), csrfOf(request)),
    has_password: signIn.hasPassword,
  }));

  app.post('/api/session', anyone, async (request, reply) => {
    const { code, password = '' } = parseInput(credentials, request.body ?? {});
    const waitSeconds = code === undefined ? attempts.take(request.ip) : 0;
    if (waitSeconds > 0)
      throw new TooManyRequests(
        `Too many wrong passwords. Try again in ${Math.ceil(waitSeconds / 60)} min, or use "keepsake open".`,
        waitSeconds,
      );
    const { cookie, csrf } = await (code === undefined
      ? signIn.withPassword(password)
      : signIn.withCode(code));
    if (code === undefined) attempts.forgive(request.ip);
    setCookie(reply, services, cookie, SESSION_MS);
    return { csrf };
  });

  app.post('/api/session/end', { config: { early: true } }, async (request, reply) => {
    await signIn.end(cookieOf(request, services));
    setCookie(reply, services, '', 0);
    return {};
  });
}
