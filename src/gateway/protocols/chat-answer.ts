import { textOf } from './content.js';
import type { Reply, ToolCall } from './dialect.js';
import { type Json, numberIn, objectIn, objectsIn, textIn } from './loose.js';

/** Of several choices, only the first is remembered. */
export const firstChoice = ({ choices }: Json): Json | undefined =>
  objectsIn(choices).find(({ index }) => numberIn(index) === 0);

export function callsOf({ tool_calls, function_call }: Json): ToolCall[] {
  const calls = function_call ? [{ function: function_call }] : objectsIn(tool_calls);
  return calls.map((call: Json) => {
    const called = objectIn(call.function ?? call.custom);
    return { id: textIn(call.id), name: textIn(called.name), input: textIn(called.arguments) };
  });
}

export function chatReply(id: string, message: Json): Reply {
  const text = textOf(message.content) || textIn(message.refusal);
  return { id, text, calls: callsOf(message), entries: [message] };
}

/** Keys whose strings arrive in pieces. Any other value replaces the one before it. */
const PIECEWISE = new Set(
  'content refusal reasoning reasoning_content arguments text thinking summary signature'.split(' '),
);

/** Adds a streamed delta to the message so far. Items of a list that have an `index` are joined by it. */
export function accumulate(whole: Json, delta: Json): Json {
  for (const [key, value] of Object.entries(delta)) {
    if (value === null || key === '__proto__' || (value === '' && whole[key] !== undefined)) continue;
    if (PIECEWISE.has(key) && typeof value === 'string') whole[key] = textIn(whole[key]) + value;
    else if (key === 'content') whole[key] = textIn(whole[key]) + textOf(value, '');
    else if (Array.isArray(value)) whole[key] = objectsIn(value).reduce(joinItem, objectsIn(whole[key]));
    else whole[key] = typeof value === 'object' ? accumulate(objectIn(whole[key]), objectIn(value)) : value;
  }
  return whole;
}

/** The item that a fragment continues. Some services give no index, or the same one to every call. */
export function continuedItem(items: readonly Json[], { index, id, type }: Json): Json | undefined {
  const fits = (item: Json): boolean =>
    (!id || !item.id || item.id === id) && (!type || !item.type || item.type === type);
  return items.findLast((item) => item.index === index && fits(item));
}

function joinItem(items: Json[], fragment: Json): Json[] {
  const known = continuedItem(items, fragment);
  const item = accumulate(known ?? {}, fragment);
  return known ? items : [...items, item];
}
