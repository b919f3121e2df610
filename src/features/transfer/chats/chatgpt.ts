import { isObject, tryParseJson } from '../../../base/json.js';
import type { Findings, FoundAttachment, FoundMessage, Reading } from '../found.js';
import { array, type Loose, object, objects, string } from '../loose.js';
import { nameOf } from '../source/source.js';
import { textHead } from '../source/text.js';
import { epochOf } from '../times.js';
import { currentBranch, type TreeNode } from './branches.js';
import { eachItem, type JsonFormat } from './chat-format.js';
import { fileCalled, paragraphs, sideNamed } from './content.js';

const MAX_NAME_LIST_CHARS = 64 << 20;

/** The app marks citations and linked names with private-use characters, which show as boxes elsewhere. */
function withoutWidgets(text: string): string {
  return text
    .replace(/\ue200(\w+)\ue202([^\ue200\ue201]*)\ue201/g, (_all, kind: string, payload: string) =>
      kind === 'entity' ? (string(array(tryParseJson(payload))[1]) ?? '') : '',
    )
    .replace(/[\ue203\ue204\ue206]/g, '');
}

/** With the names that the files had, which newer exports list apart, calling every file `.dat`. */
type Export = Reading & { assetNames: Loose };

async function assetNamesIn(reading: Reading): Promise<Loose> {
  const list = fileCalled(reading, 'conversation_asset_file_names.json');
  return object(tryParseJson(list ? await textHead(list, MAX_NAME_LIST_CHARS).catch(() => '') : ''));
}

function attachmentsOf(parts: unknown, metadata: Loose, reading: Export): FoundAttachment[] {
  const images = objects(parts).filter((part) => part.content_type === 'image_asset_pointer');
  const files = new Map<string, Loose>([
    ...images.map((part) => [nameOf(String(part.asset_pointer)), {}] as const),
    ...objects(metadata.attachments).map((file) => [String(file.id), file] as const),
  ]);
  return [...files].map(([id, { name, mime_type }]) => {
    const content = fileCalled(reading, id);
    const stored = nameOf(content?.path ?? id);
    const listed = string(
      reading.assetNames[stored] ?? reading.assetNames[`${id}.dat`] ?? reading.assetNames[id],
    );
    return { name: string(name) ?? nameOf(listed ?? stored), type: string(mime_type), content };
  });
}

function messageOf(id: string, message: Loose, reading: Export): FoundMessage | undefined {
  const [content, metadata] = [object(message.content), object(message.metadata)];
  const role = sideNamed(object(message.author).role ?? message.role);
  const toTool = (message.recipient ?? 'all') !== 'all';
  const spoken = /^(multimodal_)?text$/.test(string(content.content_type) ?? 'text');
  if (!role || toTool || !spoken || metadata.is_visually_hidden_from_conversation) return undefined;
  // A part that is an object with text is the transcript of a voice turn.
  const text = paragraphs(array(content.parts).map((part) => string(part) ?? string(object(part).text)));
  return {
    sourceId: string(message.id) ?? id,
    role,
    speaker: string(object(message.author).name) ?? (role === 'assistant' ? 'ChatGPT' : undefined),
    time: message.create_time,
    text: role === 'assistant' ? withoutWidgets(text) : text,
    attachments: attachmentsOf(content.parts, metadata, reading),
  };
}

function chatOf(chat: Loose, reading: Export): Findings {
  if (!isObject(chat.mapping)) throw new RangeError('It has no "mapping" of messages.');
  const nodes = Object.entries(chat.mapping).map(([id, node]): TreeNode => {
    const { parent, message } = object(node);
    return {
      id,
      parent: string(parent),
      at: () => epochOf(object(message).create_time),
      message: isObject(message) ? messageOf(id, message, reading) : null,
    };
  });
  const title = string(chat.title);
  const conversation =
    string(chat.conversation_id) ?? string(chat.id) ?? `${string(chat.create_time) ?? ''} ${title ?? ''}`;
  return currentBranch(
    { source: 'chatgpt', conversation, title, started: chat.create_time },
    nodes,
    string(chat.current_node),
  );
}

export const chatGpt: JsonFormat = {
  name: 'ChatGPT',
  matches: (item) =>
    isObject(item.mapping) &&
    ('current_node' in item ||
      Object.values(item.mapping).some((node) => object(object(node).message).author !== undefined)),
  async *read(items, file, reading) {
    const whole = { ...reading, assetNames: await assetNamesIn(reading) };
    yield* eachItem((chat) => chatOf(chat, whole))(items, file, reading);
  },
};
