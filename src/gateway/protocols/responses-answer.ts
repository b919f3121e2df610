import { filesOf, textOf } from './content.js';
import { type IsOwn, type Item, type Reply, roleOf } from './dialect.js';
import { type Json, objectsIn, textIn } from './loose.js';

/** Calls that the client must answer, as against those that the service runs itself. */
const CLIENT_CALL = /^(function|custom_tool|computer|local_shell|shell|apply_patch)_call$/;

export function readItem(entry: Json): Item {
  const [type, id] = [textIn(entry.type), textIn(entry.call_id)];
  const blank = { text: '', files: [], calls: [], results: [] };
  if (entry.role !== undefined) {
    const text = textOf(entry.content, entry.role === 'assistant' ? '' : '\n');
    return { ...blank, role: roleOf(entry), text, files: filesOf(entry.content) };
  }
  if (type.endsWith('_output'))
    return { ...blank, role: 'tool', results: [{ id, text: textOf(entry.output) }] };
  const calls = CLIENT_CALL.test(type)
    ? [{ id, name: textIn(entry.name), input: textIn(entry.arguments) }]
    : [];
  return { ...blank, role: 'assistant', calls };
}

export const isOwnItem = ({ type, name }: Json, isOwn: IsOwn): boolean =>
  type === 'function_call' && isOwn(textIn(name));

export function responsesReply(id: string, output: unknown): Reply {
  const entries = objectsIn(output);
  const items = entries.map(readItem);
  const texts = items.map(({ text }) => text).filter(Boolean);
  return { id, text: texts.join('\n\n'), calls: items.flatMap(({ calls }) => calls), entries };
}

/** Reasoning that led to a hidden call goes with it: sent back without that call, it would be refused. */
export function shownOutput(output: readonly Json[], isOwn: IsOwn): Json[] {
  const ledTo = (at: number): Json => output.slice(at).find(({ type }) => type !== 'reasoning') ?? {};
  return output.filter((_item, at) => !isOwnItem(ledTo(at), isOwn));
}

/** The ids of the reasoning that `shownOutput` leaves out. A stream has shown it before the call is known. */
export function orphanedReasoning(output: readonly Json[], isOwn: IsOwn): string[] {
  const shown = shownOutput(output, isOwn);
  return output
    .filter((item) => item.type === 'reasoning' && !shown.includes(item))
    .map(({ id }) => textIn(id));
}
