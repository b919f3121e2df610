import { z } from 'zod';
import { KeepsakeError } from '../base/errors.js';
import { tryParseJson } from '../base/json.js';
import type { Environment } from '../base/places.js';
import { httpUrl, type LocalSettings, type Upstream } from '../vault/settings/local.js';
import { fetchRemote } from './http.js';
import { upstreamHeaders, upstreamUrl } from './upstream.js';

/** The name of the upstream that `KEEPSAKE_UPSTREAM_URL` gives. */
export const ENV_UPSTREAM = 'env';

const LIST_TIMEOUT_MS = 5000;

/** By name, in the order in which they are tried. Background jobs know only those of the settings. */
export function gatewayUpstreams({ upstreams }: LocalSettings, env: Environment): Map<string, Upstream> {
  const url = httpUrl.safeParse(env.KEEPSAKE_UPSTREAM_URL).data;
  const key = env.KEEPSAKE_UPSTREAM_KEY?.trim();
  const given: [string, Upstream][] = url
    ? [[ENV_UPSTREAM, { protocol: 'openai', url, key, aliases: {} }]]
    : [];
  return new Map([...given, ...Object.entries(upstreams)]);
}

const modelList = z.object({ data: z.array(z.object({ id: z.string() })) });

/** The names that the upstream itself lists. A failure is thrown as `unavailable`. */
export async function upstreamModels(upstream: Upstream): Promise<string[]> {
  const signal = AbortSignal.timeout(LIST_TIMEOUT_MS);
  const route = upstream.protocol === 'anthropic' ? 'models?limit=1000' : 'models';
  try {
    const response = await fetchRemote(upstreamUrl(upstream, route), {
      headers: upstreamHeaders(upstream),
      redirect: 'manual',
      signal,
    });
    const listed = modelList.safeParse(tryParseJson(await response.text())).data;
    if (response.ok && listed) return listed.data.map(({ id }) => id);
    const advice = [401, 403].includes(response.status)
      ? 'Check the key.'
      : 'Check that the address ends in /v1.';
    const fault = response.ok ? 'in an unknown shape' : `with HTTP ${response.status}`;
    throw new KeepsakeError('unavailable', `Asked for its models, it answered ${fault}. ${advice}`);
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new KeepsakeError('unavailable', `It did not answer in ${LIST_TIMEOUT_MS / 1000} seconds.`);
  }
}
