import { toolUses } from '../protocols/anthropic-answer.js';
import { callsOf } from '../protocols/chat-answer.js';
import { type Json, objectsIn } from '../protocols/loose.js';
import { Recent } from '../recent.js';

const REMEMBERED_CALLS = 500;

export const isThought = ({ type }: Json): boolean => type === 'thinking' || type === 'redacted_thinking';

/** A signed thinking block as an item of `reasoning_details`, which apps that know OpenRouter send back. */
export function detailOf({ type, thinking, signature, data }: Json, index: number): Json {
  const detail =
    type === 'thinking'
      ? { type: 'reasoning.text', text: thinking, signature }
      : { type: 'reasoning.encrypted', data };
  return { ...detail, format: 'anthropic-claude-v1', index };
}

function blockOf({ type, text, signature, data, format = 'anthropic' }: Json): Json[] {
  if (!String(format).startsWith('anthropic')) return [];
  if (type === 'reasoning.encrypted') return [{ type: 'redacted_thinking', data }];
  return type === 'reasoning.text' && signature
    ? [{ type: 'thinking', thinking: text ?? '', signature }]
    : [];
}

/** Anthropic refuses a tool turn without its signed thinking, and most Chat Completions clients drop that. */
export class Thoughts {
  readonly #byCall = new Recent<Json[]>(REMEMBERED_CALLS);

  keep(content: readonly Json[]): void {
    const thoughts = content.filter(isThought);
    if (thoughts.length > 0) for (const { id } of toolUses(content)) this.#byCall.set(id, thoughts);
  }

  /** The thinking blocks that an assistant message began with. */
  behind(message: Json): Json[] {
    if (objectsIn(message.content).some(isThought)) return [];
    const sent = message.thinking_blocks
      ? objectsIn(message.thinking_blocks)
      : objectsIn(message.reasoning_details).flatMap(blockOf);
    return sent.length > 0 ? sent : (this.#byCall.get(callsOf(message)[0]?.id ?? '') ?? []);
  }
}
