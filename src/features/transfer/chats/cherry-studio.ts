import { isObject } from '../../../base/json.js';
import { type Found, type FoundMessage, guarded, leftOut, type Reading } from '../found.js';
import { array, groupBy, type Loose, object, objects, string, unpacked } from '../loose.js';
import { type BackupFormat, MACHINERY, soundItems } from './chat-format.js';
import { attachmentAt, paragraphs, sideNamed } from './content.js';

interface Backup {
  /** With only what was said, and files. Tool results and reasoning can be most of a backup. */
  blocks: ReadonlyMap<unknown, Loose>;
  reading: Reading;
}

/** Topic names and their assistants. The providers' keys lie in the same store, and are not looked at. */
function topicsIn(localStorage: unknown): Map<unknown, { topic: Loose; assistant: Loose }> {
  const store = object(unpacked(object(unpacked(object(localStorage)['persist:cherry-studio'])).assistants));
  return new Map(
    objects([store.defaultAssistant, ...array(store.assistants)]).flatMap((assistant) =>
      objects(assistant.topics).map((topic) => [topic.id, { topic, assistant }] as const),
    ),
  );
}

function messageOf(message: Loose, assistant: Loose, { blocks, reading }: Backup): FoundMessage | [] {
  const role = sideNamed(message.role);
  if (!role || message.type === 'clear') return [];
  const own = objects(array(message.blocks).map((id) => blocks.get(id)));
  return {
    sourceId: string(message.id),
    role,
    speaker: role === 'assistant' ? string(assistant.name ?? message.modelId) : undefined,
    time: message.createdAt,
    text: paragraphs((own.length > 0 ? own : [message]).map(({ content }) => string(content))),
    attachments: objects([...own.map(({ file }) => file), ...array(message.files)]).map((file) =>
      attachmentAt(reading, string(file.name) ?? `${file.id}${file.ext}`, string(file.origin_name)),
    ),
  };
}

function* topicOf(stored: Loose, topic: Loose, assistant: Loose, backup: Backup): Generator<Found> {
  if (!Array.isArray(stored.messages)) throw new RangeError('It has no list of "messages".');
  const all = objects(stored.messages);
  // Several models can answer one question. The one marked useful is the one that the chat went on from.
  const answers = groupBy(all, (message) => (message.role === 'assistant' && message.askId) || '');
  const passedOver = (message: Loose): boolean =>
    message.role === 'assistant' &&
    !message.useful &&
    Boolean(message.askId && answers.get(String(message.askId))?.some(({ useful }) => useful));
  const read = (some: Loose[]): FoundMessage[] => some.flatMap((each) => messageOf(each, assistant, backup));
  const [messages, abandoned] = [read(all.filter((each) => !passedOver(each))), read(all.filter(passedOver))];
  yield leftOut(MACHINERY, all.length - messages.length - abandoned.length);
  const [conversation, title] = [String(stored.id), string(topic.name)];
  yield {
    type: 'chat',
    source: 'cherry-studio',
    conversation,
    title,
    started: topic.createdAt,
    messages,
    abandoned,
  };
}

export const cherryStudio: BackupFormat = {
  name: 'Cherry Studio',
  matches: (outline) =>
    isObject(outline.indexedDB) && ('localStorage' in outline || 'topics' in outline.indexedDB),
  async *read({ outline, items }, _file, reading) {
    const { topics, message_blocks } = object(outline.indexedDB);
    const [blocks, faults]: [Map<unknown, Loose>, Found[]] = [new Map(), []];
    for await (const { id, type, content, file } of soundItems(items(message_blocks, 'block'), faults))
      blocks.set(id, { content: type === 'main_text' || type === 'code' ? content : undefined, file });
    const known = topicsIn(outline.localStorage);
    for await (const stored of soundItems(items(topics, 'topic'), faults)) {
      const { topic = {}, assistant = {} } = known.get(stored.id) ?? {};
      yield* guarded(`topic ${topic.name ?? stored.id}`, () =>
        topicOf(stored, topic, assistant, { blocks, reading }),
      );
    }
    yield* faults;
  },
};
