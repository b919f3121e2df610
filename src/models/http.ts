import type { Dispatcher, RequestInit, Response } from 'undici';
import { KeepsakeError, messageOf } from '../base/errors.js';

export type { RequestInit, Response };

let dispatcher: Dispatcher | undefined;

/** `fetch` that honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, and never sends loopback to a proxy. */
export async function fetchRemote(url: string, init: RequestInit = {}): Promise<Response> {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const direct = process.env.no_proxy ?? process.env.NO_PROXY ?? '';
  // A slow model may think for longer than the default five minutes; callers set their own limits.
  dispatcher ??= new EnvHttpProxyAgent({
    headersTimeout: 0,
    noProxy: direct === '*' ? direct : `${direct},localhost,127.0.0.1,[::1]`,
  });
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
