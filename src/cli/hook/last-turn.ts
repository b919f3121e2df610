import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { type AgentCall, type AgentWork, workIn } from '../../base/agent-work.js';
import { isObject, tryParseJson } from '../../base/json.js';

/** With the id that an import of the same log would give it. */
export interface Logged {
  id: string | undefined;
  text: string;
  time: string | undefined;
}

const TAIL_BYTES = 8_000_000;
const CODEX_ROLES: Record<string, string> = { UserMessage: 'user', AgentMessage: 'assistant' };
const stringOr = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

function textOf(content: unknown): string {
  if (!Array.isArray(content)) return stringOr(content) ?? '';
  const spoken = content.filter(isObject).filter(({ type }) => type === 'text' || type === 'Text');
  return spoken.map(({ text }) => text).join('\n\n');
}

/** Tool results, summaries and hook output also ride on user lines, and are passed over. */
function messageIn(line: unknown): [role: unknown, message: Logged] | [] {
  if (!isObject(line) || line.isMeta || line.isSidechain || line.isCompactSummary) return [];
  const { type, message, payload, uuid } = line;
  const time = stringOr(line.timestamp);
  if (isObject(message)) return [type, { id: stringOr(uuid), text: textOf(message.content), time }];
  const item = isObject(payload) && payload.type === 'item_completed' && payload.item;
  return isObject(item)
    ? [CODEX_ROLES[String(item.type)], { id: stringOr(item.id), text: textOf(item.content), time }]
    : [];
}

function callsIn(line: unknown): AgentCall[] {
  if (!isObject(line) || line.isSidechain) return [];
  const { message, payload } = line;
  return [isObject(message) ? message.content : payload]
    .flat()
    .filter(isObject)
    .filter(({ type }) => type === 'tool_use' || type === 'function_call' || type === 'custom_tool_call')
    .map((call) => ({ name: String(call.name), input: call.input ?? call.arguments }));
}

function tailOf(file: string): string {
  try {
    const { size } = statSync(file);
    if (size === 0) return '';
    const [tail, handle] = [Buffer.alloc(Math.min(size, TAIL_BYTES)), openSync(file, 'r')];
    readSync(handle, tail, 0, tail.length, size - tail.length);
    closeSync(handle);
    return tail.toString();
  } catch {
    // The payload and what the prompt hook heard are enough without it.
    return '';
  }
}

/** The last thing typed in a Claude Code transcript or a Codex rollout, and the last reply and the work after it. */
export function lastTurn(file: string): { prompt?: Logged; reply?: Logged; work: AgentWork } {
  const lines = tailOf(file).split('\n').map(tryParseJson);
  const spoken = lines
    .map(messageIn)
    .map(([role, message]) => (message?.text.trim() ? { role, message } : {}));
  const asked = spoken.findLastIndex(({ role }) => role === 'user');
  return {
    prompt: spoken[asked]?.message,
    reply: spoken.slice(asked + 1).findLast(({ role }) => role === 'assistant')?.message,
    work: workIn(lines.slice(asked + 1).flatMap(callsIn), lines.slice(0, asked + 1).flatMap(callsIn)),
  };
}
