import { closeSync, openSync, readSync, statSync } from 'node:fs';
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

/** The last thing typed in a Claude Code transcript or a Codex rollout, and the last reply after it. */
export function lastTurn(file: string): { prompt?: Logged; reply?: Logged } {
  let reply: Logged | undefined;
  for (const line of tailOf(file).split('\n').reverse()) {
    const [role, message] = messageIn(tryParseJson(line));
    if (!message?.text.trim()) continue;
    if (role === 'user') return { prompt: message, reply };
    if (role === 'assistant') reply ??= message;
  }
  return { reply };
}
