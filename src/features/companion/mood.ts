import { z } from 'zod';
import type { View } from '../../access/view.js';
import { HOUR_MS } from '../../base/clock.js';
import { clip, oneLine } from '../../base/text.js';
import { type Asking, askModel, promptFile } from '../../operations/ask-model.js';
import { derivedId } from '../../vault/ids.js';
import { byNewest, type RecordOf } from '../../vault/record.js';
import { namesIn } from '../../vault/settings/schema.js';
import type { Message } from '../../vault/transcript/message.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';
import { AT_REST, faded, type Mood, moved } from './mood-levels.js';

export type Reading = RecordOf<'mood'>['fields']['readings'][number];

/** An older reply would have faded from the mood by now. */
const FRESH_MS = 6 * HOUR_MS;
/** More than can be made in that time. */
const FRESH_READINGS = 1000;
const SHOWN_REPLIES = 6;
const SHOWN_CHARS = 1500;
const THOUGHT_CHARS = 120;
const prompt = promptFile('mood');

/** The latest readings of every device, newest first. */
export function readingsIn(view: View, space: string, limit: number): { readings: Reading[]; total: number } {
  const files = view
    .ofKind('mood')
    .filter((record) => record.space === space && record.status === 'active' && !record.conflictOf)
    .sort(byNewest);
  const readings: Reading[] = [];
  for (const [at, { date, fields }] of files.entries()) {
    if (readings.length >= limit && date !== files[at - 1]?.date) break;
    readings.push(...fields.readings.toReversed());
  }
  readings.sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
  return {
    readings: readings.slice(0, limit),
    total: files.reduce((sum, { fields }) => sum + fields.readings.length, 0),
  };
}

export function presentMood(view: View, space: string): Mood {
  const [latest] = readingsIn(view, space, 1).readings;
  return latest ? faded(latest, view.clock.now() - Date.parse(latest.time)) : AT_REST;
}

/**
 * The fresh replies of live chats outside any project, whichever machine archived them. It must exist before
 * the vault is first read.
 */
export class LiveReplies {
  readonly #view: View;
  readonly #replies = new Set<Message>();

  constructor(view: View) {
    this.#view = view;
    view.messagesChanged.on(({ added, removed }) => {
      for (const message of removed) this.#replies.delete(message);
      for (const reply of this.#replies) {
        if (this.#counts(reply)) break;
        this.#replies.delete(reply);
      }
      for (const message of added) if (this.#counts(message)) this.#replies.add(message);
    });
  }

  /** For each space in which enough have gathered, the replies that no reading has taken in, oldest first. */
  due(): Message[][] {
    const replies = [...this.#replies].filter((reply) => this.#counts(reply)).sort((a, b) => a.at - b.at);
    return [...new Set(replies.map(({ head }) => head.space))]
      .map((space) => {
        const read = new Set(
          readingsIn(this.#view, space, FRESH_READINGS).readings.flatMap((reading) => reading.replies),
        );
        return replies.filter(({ id, head }) => head.space === space && !read.has(id));
      })
      .filter(({ length }) => length >= this.#view.settings.mood.every_replies);
  }

  #counts({ role, head, at, timeUnknown }: Message): boolean {
    const live = !head.imported && !timeUnknown && head.project === undefined;
    return live && role === 'assistant' && this.#view.clock.now() - at < FRESH_MS;
  }
}

/** Adds one reading to this device's file for the day. */
export async function evaluateMood(
  asking: Asking,
  space: string,
  replies: readonly Message[],
): Promise<void> {
  const { view } = asking;
  const exchanges = new Set(replies.slice(-SHOWN_REPLIES).flatMap((reply) => view.around(reply, 1, 0)));
  const mood = presentMood(view, space);
  const changes = z.record(z.string(), z.coerce.number()).default({});
  const answer = await askModel(asking, {
    prompt,
    maxTokens: 1000,
    input: {
      names: namesIn(view.settings, space),
      ...mood,
      messages: [...exchanges].map(({ role, text }) => ({ role, text: clip(text, SHOWN_CHARS) })),
    },
    answer: z.object({ affect: changes, relationship: changes, thought: z.string() }),
  });
  const thought = clip(oneLine(view.redactor.redact(answer.thought)), THOUGHT_CHARS);
  const reading = {
    time: view.now(),
    thought,
    ...moved(mood, answer),
    replies: replies.map(({ id }) => id),
  };
  const [day, { device }] = [view.today(), view];
  const id = derivedId('mood', space, day, device);
  const record = await createRecord(view.vault, {
    kind: 'mood',
    id,
    space,
    title: `${day} ${device}`,
    body: '',
    fields: { device },
  });
  await updateRecord(view.vault, record, ({ fields }) => ({
    fields: { readings: [...fields.readings, reading] },
  }));
}
