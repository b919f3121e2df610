import { isObject } from '../../../base/json.js';
import type { FoundMessage } from '../found.js';
import { type Loose, object, objects, string } from '../loose.js';
import { epochOf } from '../times.js';
import { currentBranch, type TreeNode } from './branches.js';
import { eachItem, type JsonFormat } from './chat-format.js';
import { paragraphs, sideNamed } from './content.js';

function messageOf(sourceId: string, message: Loose): FoundMessage {
  const fragments = objects(message.fragments);
  // The account export has no roles: a request is the person's.
  const role =
    sideNamed(message.role) ?? (fragments.some(({ type }) => type === 'REQUEST') ? 'user' : 'assistant');
  const spoken = fragments.filter(({ type }) => type === 'REQUEST' || type === 'RESPONSE');
  const files = [message, ...fragments].flatMap((holder) => objects(holder.files));
  return {
    sourceId,
    role,
    speaker: role === 'assistant' ? 'DeepSeek' : undefined,
    time: message.inserted_at,
    text: paragraphs([message, ...spoken].map(({ content }) => string(content))),
    attachments: files.map(({ file_name }) => ({ name: string(file_name) })),
  };
}

const nodeOf = (id: string, parent: unknown, message: unknown): TreeNode => ({
  id,
  parent: string(parent),
  at: () => epochOf(object(message).inserted_at),
  message: isObject(message) ? messageOf(id, message) : null,
});

/** One chat as the web app loads it, which browser scripts save. */
const webChat = (item: Loose): Loose => object(object(item.data).biz_data ?? item.biz_data ?? item);

export const deepSeek: JsonFormat = {
  name: 'DeepSeek',
  matches: (item) =>
    isObject(webChat(item).chat_session) ||
    Object.values(object(item.mapping)).some((node) => 'fragments' in object(object(node).message)),
  read: eachItem((item) => {
    const { chat_session, chat_messages } = webChat(item);
    if (!isObject(chat_session) && !isObject(item.mapping))
      throw new RangeError('It has no "mapping" of messages.');
    const nodes = isObject(item.mapping)
      ? Object.entries(item.mapping).map(([id, node]) =>
          nodeOf(id, object(node).parent, object(node).message),
        )
      : objects(chat_messages).map((message) =>
          nodeOf(String(message.message_id), message.parent_id, message),
        );
    const { id, title, inserted_at, current_message_id } = object(chat_session ?? item);
    const conversation = string(id) ?? `${string(inserted_at) ?? ''} ${string(title) ?? ''}`;
    return currentBranch(
      { source: 'deepseek', conversation, title: string(title), started: inserted_at },
      nodes,
      string(current_message_id),
    );
  }),
};
