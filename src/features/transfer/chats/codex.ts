import { isObject } from '../../../base/json.js';
import { withoutContext } from '../../../recall/wrapper.js';
import { type Found, type FoundMessage, leftOut } from '../found.js';
import { array, type Loose, object, string } from '../loose.js';
import { bareName } from '../source/source.js';
import { type JsonFormat, MACHINERY, SUBAGENTS, soundItems } from './chat-format.js';
import { paragraphs, sideNamed, spokenText } from './content.js';

/** A log can hold one message three times: as a finished item, as an event, and as the model saw it. */
interface Logged extends FoundMessage {
  channel: 'item' | 'event' | 'model';
}

/** What Codex sends to the model under the person's role. */
const ADDED = /^\s*(# AGENTS\.md instructions|<([a-z]+_[a-z_]+|skill|image|INSTRUCTIONS)\b[^>]*>|<\/image>)/;
const SIDES = new Map<unknown, 'user' | 'assistant'>([
  ['UserMessage', 'user'],
  ['user_message', 'user'],
  ['AgentMessage', 'assistant'],
  ['agent_message', 'assistant'],
]);

function loggedIn(line: Loose): Logged | undefined {
  const payload = object(line.payload ?? line);
  const item = payload.type === 'item_completed' ? object(payload.item) : undefined;
  const channel = item ? 'item' : line.type === 'event_msg' ? 'event' : 'model';
  const role =
    channel === 'model'
      ? payload.type === 'message' && sideNamed(payload.role)
      : SIDES.get((item ?? payload).type);
  if (!role) return undefined;
  const texts = array([item?.content ?? payload.content ?? payload.message].flat())
    .map((part) => withoutContext(spokenText([part])))
    .filter((text) => channel !== 'model' || role !== 'user' || !ADDED.test(text));
  const [text, speaker] = [paragraphs(texts), role === 'assistant' ? 'Codex' : undefined];
  return text
    ? { channel, sourceId: string(item?.id), role, speaker, time: line.timestamp, text }
    : undefined;
}

/** Where both sides are logged as events, the model's view adds only what was injected into it. */
function eachOnce(logged: readonly Logged[]): Logged[] {
  const evented = new Set(logged.filter(({ channel }) => channel !== 'model').map(({ role }) => role));
  const messages: Logged[] = [];
  let channels = new Set<string>();
  for (const next of logged) {
    if (evented.size === 2 && next.channel === 'model') continue;
    const last = messages.at(-1);
    if (last?.role !== next.role || last.text.trim() !== next.text.trim() || channels.has(next.channel)) {
      messages.push(next);
      channels = new Set();
    } else if (last.channel === 'model' || next.channel === 'item') messages.splice(-1, 1, next);
    channels.add(next.channel);
  }
  return messages;
}

export const codex: JsonFormat = {
  name: 'Codex',
  matches: (line) =>
    line.record_type === 'state' ||
    (isObject(line.payload) &&
      /^(session_meta|response_item|event_msg|turn_context)$/.test(String(line.type))),
  async *read(items, file, { source }) {
    const [logged, remarks]: [Logged[], Found[]] = [[], []];
    const undone = new Set<Logged>();
    let session: Loose | undefined;
    let title: string | undefined;
    let machinery = 0;
    for await (const line of soundItems(items, remarks)) {
      const payload = object(line.payload);
      if (line.type === 'session_meta' || (!line.type && line.id)) session ??= object(line.payload ?? line);
      title = string(payload.thread_name) ?? title;
      const message = loggedIn(line);
      if (message) logged.push(message);
      else machinery += Number(line.type === 'response_item');
      if (payload.type !== 'thread_rolled_back' || !(Number(payload.num_turns) > 0)) continue;
      const prompts = eachOnce(logged).filter((each) => each.role === 'user' && !undone.has(each));
      const from = prompts.slice(-Number(payload.num_turns))[0];
      for (const each of from ? logged.slice(logged.indexOf(from)) : []) undone.add(each);
    }
    const all = eachOnce(logged);
    yield* [...remarks, leftOut(MACHINERY, machinery)];
    if (object(session?.source).subagent && source.kind !== 'file')
      return yield leftOut(SUBAGENTS, all.length);
    yield {
      type: 'chat',
      source: 'codex',
      conversation: string(session?.id) ?? bareName(file.path),
      title,
      started: session?.timestamp,
      directory: string(session?.cwd),
      messages: all.filter((message) => !undone.has(message)),
      abandoned: undone.size > 0 ? all.filter((message) => undone.has(message)) : undefined,
    };
  },
};
