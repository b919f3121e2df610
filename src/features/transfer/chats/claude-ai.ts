import type { FoundAttachment, FoundMessage } from '../found.js';
import { type Loose, objects, string } from '../loose.js';
import { epochOf } from '../times.js';
import { currentBranch, type TreeNode } from './branches.js';
import { eachItem, type JsonFormat } from './chat-format.js';
import { sideNamed, spokenText } from './content.js';

function attachmentsOf(message: Loose): FoundAttachment[] {
  const read = objects(message.attachments).map(({ file_name, extracted_content }) => {
    const text = string(extracted_content);
    return { name: string(file_name), type: 'text/plain', content: text ? Buffer.from(text) : undefined };
  });
  const named = objects(message.files).map(({ file_name }) => ({ name: string(file_name) }));
  return [...read, ...named.filter(({ name }) => name && !read.some((file) => file.name === name))];
}

function messageOf(message: Loose): FoundMessage | undefined {
  const role = sideNamed(message.sender);
  const blocks = objects(message.content);
  // Beside blocks of reasoning or tool use, `text` repeats those too.
  const plain = blocks.every(({ type }) => type === 'text') ? string(message.text) : undefined;
  return (
    role && {
      sourceId: string(message.uuid),
      role,
      speaker: role === 'assistant' ? 'Claude' : undefined,
      time: message.created_at,
      text: spokenText(blocks) || plain || '',
      attachments: attachmentsOf(message),
    }
  );
}

export const claudeAi: JsonFormat = {
  name: 'Claude.ai',
  matches: (item) => Array.isArray(item.chat_messages) && !('chat_session' in item),
  read: eachItem((chat) => {
    if (!Array.isArray(chat.chat_messages)) throw new RangeError('It has no list of "chat_messages".');
    const messages = objects(chat.chat_messages);
    // Older exports give no parents, and list one branch.
    const linked = messages.every((message) => message.uuid && 'parent_message_uuid' in message);
    const nodes = messages.map(
      (message, index): TreeNode => ({
        id: String(linked ? message.uuid : index),
        parent: string(linked ? message.parent_message_uuid : index - 1),
        at: () => epochOf(message.created_at),
        message: messageOf(message),
      }),
    );
    const title = string(chat.name);
    const conversation = string(chat.uuid) ?? `${string(chat.created_at) ?? ''} ${title ?? ''}`;
    return currentBranch(
      { source: 'claude', conversation, title, started: chat.created_at },
      nodes,
      string(chat.current_leaf_message_uuid),
    );
  }),
};
