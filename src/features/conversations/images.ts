import { z } from 'zod';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import type { ChatModel } from '../../models/chat.js';
import { readAttachment } from '../../vault/attachments.js';
import { dataFile } from '../../vault/data-file.js';
import { markMessages } from '../../vault/transcript/append.js';
import type { Attachment, Message } from '../../vault/transcript/message.js';
import { isImage } from './sent-files.js';

const prompt = z.object({ system: z.string(), user: z.string() });
const prompts = dataFile('images.yaml', z.object({ en: prompt, zh: prompt }));

const MAX_TOKENS = 1500;
/** Of images that are on no archived message yet. */
const RECENT_IMAGES = 200;

/** By the hash of an image's bytes, which is also its name under `attachments/`. */
interface Known {
  archived: Map<string, string>;
  recent: Map<string, Promise<string>>;
}

const knownIn = new WeakMap<View, Known>();

function transcriptionsOn(messages: Iterable<Message>): [hash: string, text: string][] {
  const found: [string, string][] = [];
  for (const { attachments } of messages)
    for (const { path = '', transcription } of attachments ?? [])
      if (transcription) found.push([/(\w+)\.\w+$/.exec(path)?.[1] ?? path, transcription]);
  return found;
}

function knownImages(view: View): Known {
  const existing = knownIn.get(view);
  if (existing) return existing;
  const known: Known = { archived: new Map(transcriptionsOn(view.messages())), recent: new Map() };
  knownIn.set(view, known);
  view.messagesChanged.on(({ added, removed }) => {
    for (const [hash] of transcriptionsOn(removed)) known.archived.delete(hash);
    for (const [hash, text] of transcriptionsOn(added)) known.archived.set(hash, text);
  });
  return known;
}

/** What the model reads in an image, redacted. Equal bytes are read once. A failure is thrown, and not kept. */
export async function transcribeImage(
  view: View,
  model: ChatModel,
  image: { bytes: Buffer; type: string },
  signal?: AbortSignal,
): Promise<string> {
  const { archived, recent } = knownImages(view);
  const hash = digest(image.bytes, 24);
  const known = archived.get(hash) ?? recent.get(hash);
  if (known) return known;
  const images = [{ mediaType: image.type, base64: image.bytes.toString('base64') }];
  const reading = model
    .complete({ ...prompts()[view.settings.language], images, maxTokens: MAX_TOKENS, signal })
    .then(({ text }) => {
      if (text === '') throw new KeepsakeError('unavailable', `${model.name} said nothing about an image.`);
      return view.redactor.redact(text);
    });
  recent.set(hash, reading);
  for (const oldest of [...recent.keys()].slice(0, -RECENT_IMAGES)) recent.delete(oldest);
  reading.catch(() => recent.delete(hash));
  return reading;
}

export const awaitsTranscription = (attachment: Attachment): boolean =>
  isImage(attachment) && attachment.path !== undefined && !attachment.transcription;

/**
 * Transcribes the message's images that have no transcription, stores the results on it, and returns it as it
 * then is. An image whose file is not on this machine is passed over. The model's failure is thrown.
 */
export async function transcribeMessage(
  view: View,
  model: ChatModel,
  message: Message,
  signal?: AbortSignal,
): Promise<Message> {
  const before = (view.message(message.id) ?? message).attachments ?? [];
  const attachments: Attachment[] = [];
  for (const attachment of before) {
    const { path = '', type = '' } = attachment;
    const bytes = awaitsTranscription(attachment) ? readAttachment(view.vault, path) : undefined;
    const transcription = bytes && (await transcribeImage(view, model, { bytes, type }, signal));
    attachments.push(transcription ? { ...attachment, transcription } : attachment);
  }
  if (view.storedMessage(message.id) && attachments.some((attachment, at) => attachment !== before[at]))
    await markMessages(view.vault, message.head, [{ id: message.id, attachments }]);
  return view.message(message.id) ?? message;
}
