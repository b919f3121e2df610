import { isObject } from '../../../base/json.js';
import { withoutReasoning } from '../../../base/reasoning.js';
import type { FoundMessage, Reading } from '../found.js';
import { type Loose, object, objects, string } from '../loose.js';
import { epochOf } from '../times.js';
import { currentBranch, type TreeNode } from './branches.js';
import { eachItem, type JsonFormat } from './chat-format.js';
import { attachmentAt, paragraphs, sideNamed, spokenText } from './content.js';

const FOLDED = /<details\s+type="(?:reasoning|tool_calls|code_interpreter)"[\s\S]*?(?:<\/details>\s*|$)/g;

function replyText({ content, output }: Loose): string {
  const spoken = objects(output).filter(({ type }) => type === 'message');
  return (
    withoutReasoning(spokenText(content).replace(FOLDED, '')) ||
    paragraphs(spoken.map((part) => spokenText(part.content)))
  );
}

function messageOf(sourceId: string | undefined, message: Loose, reading: Reading): FoundMessage | undefined {
  const role = sideNamed(message.role);
  return (
    role && {
      sourceId,
      role,
      speaker: role === 'assistant' ? string(message.modelName ?? message.model) : undefined,
      time: message.timestamp,
      text: role === 'assistant' ? replyText(message) : spokenText(message.content),
      attachments: objects(message.files).map(({ url, name }) =>
        attachmentAt(reading, string(url) ?? '', string(name)),
      ),
    }
  );
}

const chatOf = (item: Loose): Loose => object(item.chat ?? item);

export const openWebUi: JsonFormat = {
  name: 'Open WebUI',
  matches: (item) =>
    isObject(object(chatOf(item).history).messages) || Array.isArray(object(item.chat).messages),
  read: eachItem((item, reading) => {
    const chat = chatOf(item);
    const { messages, currentId } = object(chat.history);
    if (!isObject(messages) && !Array.isArray(chat.messages)) throw new RangeError('It has no "history".');
    const node = (id: string, parent: unknown, message: Loose): TreeNode => ({
      id,
      parent: string(parent),
      at: () => epochOf(message.timestamp),
      message: messageOf(isObject(messages) ? id : string(message.id), message, reading),
    });
    const nodes = isObject(messages)
      ? Object.entries(messages).map(([id, message]) => node(id, object(message).parentId, object(message)))
      : objects(chat.messages).map((message, index) => node(String(index), index - 1, message));
    const title = string(item.title ?? chat.title);
    // A chat that is saved alone has an empty id.
    const conversation = string(item.id) ?? string(chat.id) ?? nodes[0]?.message?.sourceId ?? title ?? '';
    return currentBranch(
      { source: 'open-webui', conversation, title, started: item.created_at ?? chat.timestamp },
      nodes,
      string(currentId),
    );
  }),
};
