import type { IncomingHttpHeaders } from 'node:http';
import { readBody } from '../chat-request.js';
import type { Dialect } from '../protocols/dialect.js';
import type { Gateway } from '../state.js';
import type { Downstream } from './downstream.js';
import { destinationOf } from './model-names.js';
import { converse } from './rounds.js';

/** Relays a request that names a model and is no turn of a chat. Nothing is added to it, and nothing archived. */
export function passThrough(
  gateway: Gateway,
  { dialect, path, space }: { dialect: Dialect; path: string; space: string },
  request: { body: unknown; headers: IncomingHttpHeaders },
  client: Downstream,
): Promise<void> {
  const { services, thoughts, staleThoughts } = gateway;
  const { body, model } = readBody(gateway, dialect, space, request.body);
  const call = { dialect, path, headers: request.headers, thoughts, staleThoughts, signal: client.signal };
  return converse({ ...destinationOf(services, dialect.protocol, model), ...call, seconds: 0 }, body, client);
}
