import { KeepsakeError } from '../../base/errors.js';
import {
  ENV_UPSTREAM,
  gatewayUpstreams,
  upstreamModel,
  upstreamModels,
} from '../../models/gateway-upstreams.js';
import type { Services } from '../../operations/operation.js';
import type { Upstream } from '../../vault/settings/local.js';
import type { Json } from '../protocols/loose.js';

type Protocol = Upstream['protocol'];

/** Where a request goes. `upstream.protocol` is what will be spoken there. */
export interface Destination {
  upstream: Upstream;
  model: string;
}

/** The kinds of upstream that can serve each protocol. An OpenAI service has both of OpenAI's routes. */
const SERVED_BY: Record<Protocol, readonly Protocol[]> = {
  openai: ['openai', 'anthropic'],
  anthropic: ['anthropic'],
  responses: ['responses', 'openai'],
};

const aliasOf = ({ aliases }: Upstream, name: string): string | undefined =>
  Object.hasOwn(aliases, name) ? aliases[name] : undefined;

/** An alias, then `UPSTREAM/MODEL`, then the name as it is at the first upstream that can serve the protocol. */
export function destinationOf({ local, env }: Services, protocol: Protocol, model: string): Destination {
  const all = gatewayUpstreams(local.current, env);
  const [prefix = '', ...rest] = model.split('/');
  const serves = ({ protocol: kind }: Upstream): boolean => SERVED_BY[protocol].includes(kind);
  const upstreams = [...all.values()];
  const aliased = upstreams.filter((upstream) => aliasOf(upstream, model));
  const prefixed = aliased.length === 0 && rest.length > 0 ? all.get(prefix) : undefined;
  const preferred =
    protocol === 'responses' ? upstreams.find((upstream) => upstream.protocol === protocol) : undefined;
  // The variable cannot name a protocol, and servers such as llama.cpp speak all three at one address.
  const anyKind = all.get(ENV_UPSTREAM);
  const upstream =
    aliased.find(serves) ??
    aliased[0] ??
    prefixed ??
    preferred ??
    upstreams.find(serves) ??
    anyKind ??
    upstreams[0];
  if (!upstream)
    throw new KeepsakeError(
      'unavailable',
      'The gateway has no upstream. Run: keepsake config upstreams.main.url https://SERVICE/v1, then the same with upstreams.main.key.',
    );
  if (!serves(upstream) && upstream !== anyKind)
    throw new KeepsakeError(
      'invalid',
      `model: "${model}" is at an upstream that speaks ${upstream.protocol}, and this route needs one that speaks ${SERVED_BY[protocol].join(' or ')}.`,
    );
  const name = prefixed ? rest.join('/') : model;
  const spoken = upstream.protocol === 'anthropic' ? 'anthropic' : protocol;
  return { upstream: { ...upstream, protocol: spoken }, model: aliasOf(upstream, name) ?? name };
}

const modelEntry = (id: string, owned_by: string): Json => ({
  id,
  object: 'model',
  created: 0,
  owned_by,
  type: 'model',
  display_name: id,
  created_at: '1970-01-01T00:00:00Z',
});

/** What the upstream says of one model, under the name that was asked for. Many only list theirs. */
export async function describeModel(services: Services, protocol: Protocol, id: string): Promise<Json> {
  const { upstream, model } = destinationOf(services, protocol, id);
  const described = await upstreamModel(upstream, model);
  if (described) return { ...modelEntry(id, 'upstream'), ...described, id };
  if (!Object.hasOwn(upstream.aliases, id) && !(await upstreamModels(upstream)).includes(model))
    throw new KeepsakeError('not_found', `There is no model "${id}". GET /v1/models lists the names.`);
  return modelEntry(id, 'upstream');
}

/** A list that both makers' clients can read. An upstream that does not answer adds only its aliases. */
export async function listModels({ local, env, log }: Services): Promise<Json> {
  const upstreams = [...gatewayUpstreams(local.current, env)];
  const lists = upstreams.map(async ([provider, upstream], at) => {
    const own = await upstreamModels(upstream).catch((error) => {
      log.warn(`The upstream ${provider} did not list its models`, error);
      return [];
    });
    const names = [
      ...Object.keys(upstream.aliases),
      ...own.map((id) => (at === 0 ? id : `${provider}/${id}`)),
    ];
    return names.map((id): [string, string] => [id, provider]);
  });
  const data = [...new Map((await Promise.all(lists)).flat())].map(([id, provider]) =>
    modelEntry(id, provider),
  );
  return {
    object: 'list',
    data,
    has_more: false,
    first_id: data[0]?.id ?? null,
    last_id: data.at(-1)?.id ?? null,
  };
}
