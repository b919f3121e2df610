import { SerialQueue } from '../../base/pacing.js';
import {
  awaitsTranscription,
  isImage,
  type SentFile,
  transcribeImage,
  transcribeMessage,
} from '../../features/conversations/index.js';
import { inert } from '../../recall/wrapper.js';
import { MAX_ATTACHMENT_BYTES } from '../../vault/attachments.js';
import type { Message } from '../../vault/transcript/message.js';
import { phrase } from '../phrases.js';
import { fileOf } from '../protocols/content.js';
import type { Dialect } from '../protocols/dialect.js';
import { type Json, objectsIn } from '../protocols/loose.js';
import type { Gateway } from '../state.js';

type Parts = Pick<Gateway, 'view' | 'services'>;

/** `undefined` when there is no vision model, no bytes, or no answer. */
async function readImage(
  { view, services: { models, log } }: Parts,
  file: SentFile,
): Promise<string | undefined> {
  const model = models.chat('vision');
  const bytes = Buffer.from(file.base64 ?? '', 'base64');
  if (!model || !isImage(file) || bytes.length === 0 || bytes.length > MAX_ATTACHMENT_BYTES) return undefined;
  return transcribeImage(view, model, { bytes, type: file.type ?? '' }).catch((error) => {
    log.warn('An image could not be transcribed', error);
    return undefined;
  });
}

/** The entries with each image replaced by what a vision model read in it. `read` collects those, by their data. */
export function throughEyes(
  parts: Parts,
  dialect: Dialect,
  entries: readonly Json[],
  read: Map<string, string>,
): Promise<Json[]> {
  async function seen(part: Json): Promise<Json> {
    const file = fileOf(part);
    if (!file || !isImage(file))
      return Array.isArray(part.content)
        ? { ...part, content: await Promise.all(objectsIn(part.content).map(seen)) }
        : part;
    const transcription = await readImage(parts, file);
    if (transcription && file.base64) read.set(file.base64, transcription);
    const text = transcription
      ? phrase(parts.view, 'image', inert(transcription))
      : phrase(parts.view, 'image_unread');
    return { type: dialect.textPart, text, cache_control: part.cache_control };
  }
  return Promise.all(entries.map(seen));
}

const MAX_TRIES = 3;

/** Transcribes archived images after the reply. What a failure or a restart left is tried with the chat's next turn. */
export class BackgroundImages {
  readonly #parts: Parts;
  readonly #queue = new SerialQueue();
  readonly #tries = new Map<string, number>();
  readonly #life = new AbortController();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  add(messages: readonly Message[]): void {
    const { view } = this.#parts;
    const { models, log, activities } = this.#parts.services;
    const model = view.settings.gateway.images === 'background' ? models.chat('vision') : undefined;
    if (!model) return;
    for (const message of messages.filter(({ attachments }) => attachments?.some(awaitsTranscription))) {
      const tries = this.#tries.get(message.id) ?? 0;
      if (tries === MAX_TRIES) continue;
      this.#tries.set(message.id, tries + 1);
      this.#queue
        .run(() =>
          activities.run('Transcribing an image', 'items', () =>
            transcribeMessage(view, model, message, this.#life.signal),
          ),
        )
        .catch((error) => log.warn('An image could not be transcribed', error));
    }
  }

  close(): Promise<void> {
    this.#life.abort();
    return this.#queue.drained();
  }
}
