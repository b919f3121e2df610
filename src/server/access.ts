import { isIP } from 'node:net';
import { hostname } from 'node:os';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { type Caller, spaceName } from '../access/caller.js';
import { localKey } from '../base/daemon-address.js';
import { KeepsakeError } from '../base/errors.js';
import type { Tokens } from '../features/admin/index.js';
import type { Services } from '../operations/operation.js';
import { MAIN_SPACE } from '../vault/record.js';
import { TokenRates } from './token-rates.js';
import { browserCaller } from './web/session-routes.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Whether pages of the request's origin may use the route. If so, it has set the CORS headers. */
    admitsOrigin?: (request: FastifyRequest, reply: FastifyReply) => boolean;
    /** Who may use the route. A route that does not say is the owner's. */
    access?: 'public' | Caller['role'];
    /** Answer even while the vault is still being read. */
    early?: boolean;
    /** Fetched by an image, a link or an event stream, so a browser's cookie alone opens it. It must only read. */
    embedded?: boolean;
    /** Writes only by running operations, each of which refuses a read-only token by itself. */
    dispatches?: boolean;
  }
}

const callers = new WeakMap<FastifyRequest, Caller>();

export function callerOf(request: FastifyRequest): Caller {
  const caller = callers.get(request);
  if (caller) return caller;
  throw new KeepsakeError(
    'unauthorized',
    'This needs a token. Get one with "keepsake token", and send it as "Authorization: Bearer TOKEN".',
  );
}

export function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);
}

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

/** A name by which a proxy reaches this machine is another way in from outside, so it needs a password. */
function publicOrigin({ signIn, local }: Services): string | undefined {
  return signIn.hasPassword ? local.current.public_url : undefined;
}

/** The origin at which the caller reached Keepsake. */
export function originOf({ headers }: FastifyRequest, services: Services): string {
  const [direct, outside] = [parseUrl(`http://${headers.host}`), publicOrigin(services)];
  const proxied = headers['x-forwarded-for'] !== undefined || !isLoopback(direct?.hostname ?? '');
  return (proxied && outside) || (direct?.origin ?? '');
}

/** A web page can point a name of its own at this machine, but it cannot change the name that it sends. */
function checkHostAndOrigin(
  { headers }: Pick<FastifyRequest, 'headers'>,
  boundTo: string,
  services: Services,
): void {
  const outside = parseUrl(publicOrigin(services) ?? '');
  const otherNames = services.signIn.hasPassword
    ? [outside?.hostname, ...services.local.current.host_names]
    : [];
  const target = parseUrl(`http://${headers.host}`);
  const name = target?.hostname ?? '';
  const ownNames = [boundTo, hostname(), `${hostname()}.local`].map((own) => own.toLowerCase());
  const known =
    isLoopback(name) ||
    otherNames.includes(name) ||
    (!isLoopback(boundTo) && (isIP(name.replace(/^\[|\]$/g, '')) > 0 || ownNames.includes(name)));
  if (!known)
    throw new KeepsakeError(
      'forbidden',
      `Keepsake does not answer to the host name "${name}". To allow it, set a password, and public_url or host_names.`,
    );
  // Under its public name, a page over plain HTTP is as foreign as any other.
  const sameOrigin =
    parseUrl(headers.origin ?? '')?.host === target?.host && (name !== outside?.hostname || isLoopback(name));
  if (headers.origin !== undefined && headers.origin !== outside?.origin && !sameOrigin)
    throw new KeepsakeError('forbidden', 'Requests from pages of another origin are refused.');
}

function header(request: FastifyRequest, name: string): string | undefined {
  const value = request.headers[name];
  return typeof value === 'string' ? value : undefined;
}

function authenticate(request: FastifyRequest, tokens: Tokens, rates: TokenRates): Caller | undefined {
  const token =
    /^Bearer\s+(\S+)\s*$/i.exec(header(request, 'authorization') ?? '')?.[1] ?? header(request, 'x-api-key');
  if (token === undefined) return undefined;
  const caller = tokens.callerFor(token);
  const remote = request.headers['x-forwarded-for'] !== undefined || !isLoopback(request.ip);
  rates.admit(token, caller !== undefined, { address: request.ip, remote });
  if (!caller)
    throw new KeepsakeError('unauthorized', 'This token is not known here. Get one with "keepsake token".');
  // This machine's own MCP servers and hooks hold the owner's key, and ask to be treated as agents.
  const narrowed = header(request, 'x-keepsake-agent-space');
  if (caller.role !== 'owner' || narrowed === undefined) return caller;
  return {
    ...caller,
    role: 'agent',
    space: spaceName(new URLSearchParams(`s=${narrowed}`).get('s') || MAIN_SPACE),
  };
}

/** Checks every request's host, origin and token before its body is read. */
export function guardAccess(app: FastifyInstance, services: Services, boundTo: string): void {
  const rates = new TokenRates(services.vault.clock, localKey(services.places));
  app.addHook('onRequest', async (request, reply) => {
    const admitted = request.routeOptions.config.admitsOrigin?.(request, reply);
    checkHostAndOrigin(admitted ? { headers: { host: request.headers.host } } : request, boundTo, services);
    const { access = 'owner', dispatches } = request.routeOptions.config;
    if (access === 'public' || request.is404) return;
    const caller = authenticate(request, services.tokens, rates) ?? browserCaller(request, services);
    if (caller) callers.set(request, caller);
    if (callerOf(request).role === 'agent' && access === 'owner')
      throw new KeepsakeError('forbidden', 'Only the owner can use this route.');
    if (callerOf(request).readOnly && request.method !== 'GET' && !dispatches)
      throw new KeepsakeError('forbidden', 'This token is read-only.');
  });
}
