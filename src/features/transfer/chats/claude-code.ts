import { isObject } from '../../../base/json.js';
import { withoutContext } from '../../../recall/wrapper.js';
import { type Found, type FoundMessage, leftOut, type Reading } from '../found.js';
import { array, type Loose, object, string } from '../loose.js';
import { bareName } from '../source/source.js';
import { type JsonFormat, MACHINERY, SUBAGENTS, soundItems } from './chat-format.js';
import { imagesIn, paragraphs, sideNamed, spokenText } from './content.js';

/** What Claude Code adds to the person's turn, or files under their role. */
const ADDED =
  /<(system-reminder|local-command-\w+|command-message|bash-std\w+|task-notification|ide_\w+|user-prompt-submit-hook)>[\s\S]*?<\/\1>\s*|^\[Request interrupted by user[^\]]*\]$/g;
const COMMAND = /^<command-name>(.*?)<\/command-name>\s*(?:<command-args>([\s\S]*?)<\/command-args>)?$/;

function typedText(part: unknown): string {
  const text = withoutContext(spokenText([part]).replace(ADDED, '')).trim();
  const [command, name, words] = COMMAND.exec(text) ?? [];
  return command ? (words?.trim() ? `${name} ${words}` : '') : text;
}

function messageOf(line: Loose, reading: Reading): FoundMessage | undefined {
  const { type, prompt, commandMode = 'prompt' } = object(line.attachment);
  // What the person types while the agent is working is logged as an attachment.
  const queued = type === 'queued_command' && commandMode === 'prompt';
  const role = queued ? 'user' : sideNamed(line.type);
  const { content = prompt, model } = object(line.message);
  if (!role || line.isMeta || line.isCompactSummary || model === '<synthetic>') return undefined;
  const text = role === 'user' ? paragraphs(array([content].flat()).map(typedText)) : spokenText(content);
  const attachments = imagesIn(content, reading);
  const speaker = role === 'assistant' ? 'Claude' : undefined;
  if (text === '' && attachments.length === 0) return undefined;
  return { sourceId: string(line.uuid), role, speaker, time: line.timestamp, text, attachments };
}

/** Rewinding starts a second prompt from the same line. What followed from the first is abandoned. */
function rewound(parents: ReadonlyMap<unknown, unknown>, messages: readonly FoundMessage[]): Set<unknown> {
  const prompts = messages.filter(({ role, sourceId }) => role === 'user' && parents.get(sourceId));
  const latest = new Map(prompts.map(({ sourceId }) => [parents.get(sourceId), sourceId]));
  const gone = new Set<unknown>(
    prompts.map(({ sourceId }) => sourceId).filter((id) => latest.get(parents.get(id)) !== id),
  );
  for (const [id, parent] of parents) if (gone.has(parent)) gone.add(id);
  return gone;
}

export const claudeCode: JsonFormat = {
  name: 'Claude Code',
  matches: (line) =>
    typeof line.type === 'string' && 'sessionId' in line && ('parentUuid' in line || isObject(line.message)),
  async *read(items, file, reading) {
    const [own, delegated, remarks]: [FoundMessage[], FoundMessage[], Found[]] = [[], [], []];
    const parents = new Map<unknown, unknown>();
    const session: Record<string, string | undefined> = {};
    let [machinery, lastReply] = [0, ''];
    for await (const line of soundItems(items, remarks)) {
      for (const key of ['sessionId', 'cwd', 'summary']) session[key] ??= string(line[key]);
      for (const key of ['customTitle', 'aiTitle']) session[key] = string(line[key]) ?? session[key];
      if (line.uuid && !parents.has(line.uuid)) parents.set(line.uuid, line.parentUuid);
      const message = messageOf(line, reading);
      const list = line.isSidechain ? delegated : own;
      const [last, reply = ''] = [list.at(-1), string(object(line.message).id)];
      if (!message) machinery += Number(isObject(line.message));
      // Each block of one reply has a line of its own.
      else if (last?.role === 'assistant' && message.role === 'assistant' && reply && reply === lastReply)
        last.text = paragraphs([last.text, message.text]);
      else list.push(message);
      if (message) lastReply = reply;
    }
    // A subagent's log is imported only when the person names that very file.
    const alone = reading.source.kind === 'file' && own.length === 0;
    const messages = alone ? delegated : own;
    yield* [...remarks, leftOut(MACHINERY, machinery), leftOut(SUBAGENTS, alone ? 0 : delegated.length)];
    if (messages.length === 0 && delegated.length > 0) return;
    const gone = rewound(parents, messages);
    yield {
      type: 'chat',
      source: 'claude-code',
      conversation: (!alone && session.sessionId) || bareName(file.path),
      title: session.customTitle ?? session.aiTitle ?? session.summary,
      directory: session.cwd,
      messages: messages.filter(({ sourceId }) => !gone.has(sourceId)),
      abandoned: gone.size > 0 ? messages.filter(({ sourceId }) => gone.has(sourceId)) : undefined,
    };
  },
};
