import { asKeepsakeError, KeepsakeError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import { tryParseJson } from '../../base/json.js';
import { dispatch } from '../../features/dispatch.js';
import { operationNamed } from '../../features/registry.js';
import { toolOf } from '../../operations/describe.js';
import type { Services } from '../../operations/operation.js';
import { refusal } from '../../operations/operation.js';
import { wrapContext } from '../../recall/wrapper.js';
import type { Settings } from '../../vault/settings/schema.js';
import type { Item, ToolCall, ToolOffer, ToolResult } from '../protocols/dialect.js';
import { type Json, numberIn, objectIn, objectsIn, textIn } from '../protocols/loose.js';
import type { ChatWindow, TurnRecord } from '../window-store.js';

const TOOLS =
  `write_scene fact_list fact_write memory_search read_memory source_message_search source_message_read write_diary read_diary
  window_shadow_write window_shadow_read memo_create memo_list memo_update find_arc read_arc_materials`.split(
    /\s+/,
  );
/** The gateway knows these better than the model does. */
const SUPPLIED = new Set(['window_id', 'cwd', 'branch']);
const MAX_RESULT_CHARS = 40_000;

const offers = new Map<string, ToolOffer>();

function offerOf(name: string): ToolOffer {
  const known = offers.get(name);
  if (known) return known;
  const { description = '', inputSchema } = toolOf(operationNamed(name));
  const properties = Object.entries(inputSchema.properties ?? {}).filter(([key]) => !SUPPLIED.has(key));
  const offer = { name, description, schema: { ...inputSchema, properties: Object.fromEntries(properties) } };
  offers.set(name, offer);
  return offer;
}

/** None where the app forces a tool or wants several answers. A tool of the app's keeps its name. */
export function offeredTools(settings: Settings, body: Json): ToolOffer[] {
  const choice = objectIn(body.tool_choice).type ?? body.tool_choice ?? 'auto';
  if (
    !settings.gateway.tools ||
    (choice !== 'auto' && choice !== 'none') ||
    numberIn(body.n) > 1 ||
    body.functions ||
    body.background
  )
    return [];
  const taken = objectsIn(body.tools).map((tool) => tool.name ?? objectIn(tool.function).name);
  return TOOLS.filter(
    (name) => !taken.includes(name) && !refusal(operationNamed(name), { role: 'agent' }, settings),
  ).map(offerOf);
}

async function run(
  services: Services,
  window: ChatWindow,
  turn: TurnRecord,
  { name, input }: ToolCall,
): Promise<Json> {
  const given = input.trim() === '' ? {} : tryParseJson(input);
  if (given === undefined) throw new KeepsakeError('invalid', 'The arguments are not valid JSON.');
  if (turn.private && operationNamed(name).effect !== 'reads')
    throw new KeepsakeError('forbidden', 'The user has made this chat private. Nothing from it is kept.');
  // A retried turn that makes the same call writes once.
  const operation_id = digest(JSON.stringify([window.name, turn.key, turn.time, name, given]));
  const values = { ...objectIn(given), cwd: window.place?.cwd, window_id: window.name, operation_id };
  const result = await dispatch(services, { role: 'agent', space: window.head.space }, name, values);
  if (name === 'write_scene' && !turn.scenes.includes(textIn(result.id))) turn.scenes.push(textIn(result.id));
  if (JSON.stringify(result).length <= MAX_RESULT_CHARS) return result;
  return { cut_short: true, start: JSON.stringify(result).slice(0, MAX_RESULT_CHARS).toWellFormed() };
}

/** A failure is a result too, so that the model can mend its call. */
export async function runOwnTool(
  services: Services,
  window: ChatWindow,
  turn: TurnRecord,
  call: ToolCall,
): Promise<ToolResult> {
  const { id } = call;
  try {
    const text = JSON.stringify(await run(services, window, turn, call));
    const reads = operationNamed(call.name).effect === 'reads';
    return { id, text: reads ? wrapContext(text, services.vault.settings.language) : text };
  } catch (error) {
    const { code, message } = asKeepsakeError(error);
    return { id, text: JSON.stringify({ error: { code, message } }) };
  }
}

/** The Scenes that the app's own MCP client wrote among these items. */
export function scenesWrittenIn(items: readonly Item[]): string[] {
  const calls = items.flatMap(({ calls }) => calls).filter(({ name }) => name.endsWith('write_scene'));
  return items
    .flatMap(({ results }) => results)
    .filter(({ id }) => calls.some((call) => call.id === id))
    .flatMap(({ text }) => /\bscene_\w{20}\b/.exec(text)?.[0] ?? []);
}
