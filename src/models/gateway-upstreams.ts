import { z } from 'zod';
import { KeepsakeError } from '../base/errors.js';
import { isObject, tryParseJson } from '../base/json.js';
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

/** The answer's status and JSON. A failure is thrown as `unavailable`. */
async function get(upstream: Upstream, route: string) {
  const signal = AbortSignal.timeout(LIST_TIMEOUT_MS);
  try {
    const response = await fetchRemote(upstreamUrl(upstream, route), {
      headers: upstreamHeaders(upstream),
      redirect: 'manual',
      signal,
    });
    return { ok: response.ok, status: response.status, json: tryParseJson(await response.text()) };
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new KeepsakeError('unavailable', `It did not answer in ${LIST_TIMEOUT_MS / 1000} seconds.`);
  }
}

const modelList = z.object({ data: z.array(z.object({ id: z.string() })) });

/** The names that the upstream itself lists. A failure is thrown as `unavailable`. */
export async function upstreamModels(upstream: Upstream): Promise<string[]> {
  const { ok, status, json } = await get(
    upstream,
    upstream.protocol === 'anthropic' ? 'models?limit=1000' : 'models',
  );
  const listed = modelList.safeParse(json).data;
  if (ok && listed) return listed.data.map(({ id }) => id);
  const advice = [401, 403].includes(status) ? 'Check the key.' : 'Check that the address ends in /v1.';
  const fault = ok ? 'in an unknown shape' : `with HTTP ${status}`;
  throw new KeepsakeError('unavailable', `Asked for its models, it answered ${fault}. ${advice}`);
}

/** The upstream's own description of a model, if it gives one. */
export async function upstreamModel(
  upstream: Upstream,
  model: string,
): Promise<Record<string, unknown> | undefined> {
  // A name is one segment of the path, and dots alone would lead out of it.
  if (/^\.*$/.test(model)) return undefined;
  const { ok, json } = await get(upstream, `models/${encodeURIComponent(model)}`);
  return ok && isObject(json) && typeof json.id === 'string' ? json : undefined;
}
