import type { Dispatcher, RequestInit, Response } from 'undici';
import { KeepsakeError, messageOf } from '../base/errors.js';

export type { RequestInit, Response };

const dispatchers = new Map<boolean, Dispatcher>();

/**
 * `fetch` that honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, and never sends loopback to a proxy. A request
 * that must not be repeated takes `ownConnection`: a kept one may just have been closed, and that failure cannot
 * be told from a server's that has begun the work.
 */
export async function fetchRemote(
  url: string,
  { ownConnection = false, ...init }: RequestInit & { ownConnection?: boolean } = {},
): Promise<Response> {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const direct = process.env.no_proxy ?? process.env.NO_PROXY ?? '';
  // A slow model may think for longer than the default five minutes; callers set their own limits.
  const dispatcher =
    dispatchers.get(ownConnection) ??
    new EnvHttpProxyAgent({
      headersTimeout: 0,
      noProxy: direct === '*' ? direct : `${direct},localhost,127.0.0.1,[::1]`,
      ...(ownConnection && { pipelining: 0, bodyTimeout: 0 }),
    });
  dispatchers.set(ownConnection, dispatcher);
  try {
    return await fetch(url, { dispatcher, ...init });
  } catch (error) {
    if (init.signal?.aborted) throw error;
    const cause = messageOf(error instanceof Error && error.cause ? error.cause : error);
    throw new KeepsakeError('unavailable', `${new URL(url).host} could not be reached (${cause}).`, {
      cause: error,
    });
  }
}
