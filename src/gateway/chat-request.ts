import type { IncomingHttpHeaders } from 'node:http';
import { KeepsakeError } from '../base/errors.js';
import { isObject } from '../base/json.js';
import { directoryIn, isSideRequest } from './coding.js';
import type { Dialect, Item } from './protocols/dialect.js';
import { type Json, objectIn, objectsIn, textIn } from './protocols/loose.js';
import type { Gateway, Preceding } from './state.js';

const MAX_WINDOW_NAME_CHARS = 500;

/** A request to one of the three chat routes, checked and read. */
export interface ChatRequest {
  dialect: Dialect;
  space: string;
  model: string;
  /** Without the fields that are addressed to the gateway. */
  body: Json;
  entries: Json[];
  /** The entries, after those of `preceding`. */
  items: Item[];
  preceding: Preceding | undefined;
  windowName: string | undefined;
  /** Where a coding agent says that it works. */
  cwd: string | undefined;
  /** Tells a coding agent's sessions apart, which often open with the same words. */
  agentSession: string | undefined;
  /** The id by which the agent's hooks know the session. */
  hostSession: string | undefined;
  /** `false` when it is to pass through untouched. */
  memory: boolean;
}

/** Node reads a header's bytes as Latin-1, and people write names in UTF-8. */
function headerText(value: string | string[] | undefined): string {
  const decoded = Buffer.from(textIn(value), 'latin1').toString();
  return (decoded.includes('\ufffd') ? textIn(value) : decoded).trim();
}

/** Sent with `ENABLE_FORWARD_USER_INFO_HEADERS`. Only a saved chat's UUID is sure to be its own. */
function openWebUiChat(headers: IncomingHttpHeaders): string {
  const id = headerText(headers['x-openwebui-chat-id']);
  return /^[0-9a-f-]{36}$/.test(id) ? id : '';
}

function precedingOf({ responses, services }: Gateway, space: string, id: string): Preceding | undefined {
  if (id === '') return undefined;
  const stored = services.windows
    .inSpace(space)
    .find(({ turns }) => turns.some(({ response }) => response === id));
  return responses.get(`${space} ${id}`) ?? (stored && { window: stored.name, items: [], upstreamId: id });
}

/** What the body of every route that names a model holds. `own` is what it addresses to the gateway. */
export function readBody(gateway: Gateway, dialect: Dialect, space: string, given: unknown) {
  if (!isObject(given)) throw new KeepsakeError('invalid', 'The body must be a JSON object.');
  const { keepsake, serein, ...body } = given;
  const model = textIn(body.model);
  if (model === '') throw new KeepsakeError('invalid', 'model: Required. GET /v1/models lists the names.');
  const stateful = dialect.protocol === 'responses';
  const preceding = stateful ? precedingOf(gateway, space, textIn(body.previous_response_id)) : undefined;
  if (preceding) body.previous_response_id = preceding.upstreamId;
  return { body, model, own: objectIn(keepsake ?? serein), stateful, preceding };
}

export function readRequest(
  gateway: Gateway,
  dialect: Dialect,
  space: string,
  { body: given, headers }: { body: unknown; headers: IncomingHttpHeaders },
): ChatRequest {
  const { body, model, own, stateful, preceding } = readBody(gateway, dialect, space, given);
  const entries = dialect.entries(body);
  const name =
    textIn(own.window_id).trim() ||
    headerText(headers['x-keepsake-window-id'] ?? headers['x-serein-window-id']) ||
    openWebUiChat(headers) ||
    (stateful ? textIn(body.conversation) || textIn(objectIn(body.conversation).id) : '');
  if (name.length > MAX_WINDOW_NAME_CHARS)
    throw new KeepsakeError('invalid', `A window id can have ${MAX_WINDOW_NAME_CHARS} characters at most.`);
  const items = [...(preceding?.items ?? []), ...entries.map(dialect.read)];
  const cwd = directoryIn(dialect.system(body), items);
  const session = headerText(headers['x-claude-code-session-id'] ?? headers['session-id']);
  const aside = isSideRequest(headers, cwd === undefined && objectsIn(body.tools).length === 0);
  return {
    dialect,
    space,
    model,
    body,
    entries,
    items,
    cwd,
    agentSession: cwd && `${cwd} ${session}`,
    hostSession: session || undefined,
    preceding,
    windowName: name ? gateway.view.redactor.redact(name) : preceding?.window,
    memory:
      !aside && own.memory !== false && !/^(off|false|0)$/i.test(headerText(headers['x-keepsake-memory'])),
  };
}
