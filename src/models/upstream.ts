import type { Upstream } from '../vault/settings/local.js';

const ROUTES = { openai: 'chat/completions', anthropic: 'messages', responses: 'responses' } as const;

/** The address of a route, by default the one on which the upstream chats. */
export function upstreamUrl({ url, protocol }: Upstream, route: string = ROUTES[protocol]): string {
  const base = url.replace(/\/+$/, '');
  // Anthropic's own clients are given a base without the version.
  return `${protocol === 'anthropic' && !base.endsWith('/v1') ? `${base}/v1` : base}/${route}`;
}

export function upstreamHeaders({ protocol, key }: Upstream): Record<string, string> {
  const own: Record<string, string> =
    protocol === 'anthropic'
      ? { 'anthropic-version': '2023-06-01', ...(key && { 'x-api-key': key }) }
      : { ...(key && { authorization: `Bearer ${key}` }) };
  return { 'content-type': 'application/json', ...own };
}
