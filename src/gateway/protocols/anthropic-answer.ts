import { textOf } from './content.js';
import type { IsOwn, Reply, ToolCall } from './dialect.js';
import { type Json, objectsIn, textIn } from './loose.js';

export function toolUses(content: unknown): ToolCall[] {
  return objectsIn(content)
    .filter(({ type }) => type === 'tool_use')
    .map(({ id, name, input }) => ({
      id: textIn(id),
      name: textIn(name),
      input: JSON.stringify(input ?? {}),
    }));
}

export const isOwnBlock = ({ type, name }: Json, isOwn: IsOwn): boolean =>
  type === 'tool_use' && isOwn(textIn(name));

export function anthropicReply(id: string, content: Json[]): Reply {
  // An empty text block is legal in an answer, and refused in a history.
  const kept = content.filter(({ type, text }) => type !== 'text' || text !== '');
  return {
    id,
    text: textOf(content, ''),
    calls: toolUses(content),
    entries: [{ role: 'assistant', content: kept }],
  };
}
