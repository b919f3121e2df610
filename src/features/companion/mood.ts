import { z } from 'zod';
import { HOUR_MS } from '../../base/clock.js';
import { clip, oneLine } from '../../base/text.js';
import { type Asking, askModel, promptFile } from '../../operations/ask-model.js';
import { derivedId } from '../../vault/ids.js';
import { byNewest, type RecordOf } from '../../vault/record.js';
import { namesIn } from '../../vault/settings/schema.js';
import type { Message } from '../../vault/transcript/message.js';
import type { Vault } from '../../vault/vault.js';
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
export function readingsIn(
  { catalog }: Vault,
  space: string,
  limit: number,
): { readings: Reading[]; total: number } {
  const files = catalog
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

export function presentMood(vault: Vault, space: string): Mood {
  const [latest] = readingsIn(vault, space, 1).readings;
  return latest ? faded(latest, vault.clock.now() - Date.parse(latest.time)) : AT_REST;
}

/**
 * The fresh replies of live chats outside any project, whichever machine archived them. It must exist before
 * the vault is first read.
 */
export class LiveReplies {
  readonly #vault: Vault;
  readonly #replies = new Set<Message>();

  constructor(vault: Vault) {
    this.#vault = vault;
    vault.archive.changed.on(({ added, removed }) => {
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
          readingsIn(this.#vault, space, FRESH_READINGS).readings.flatMap((reading) => reading.replies),
        );
        return replies.filter(({ id, head }) => head.space === space && !read.has(id));
      })
      .filter(({ length }) => length >= this.#vault.settings.mood.every_replies);
  }

  #counts({ role, head, at, timeUnknown }: Message): boolean {
    const live = !head.imported && !timeUnknown && head.project === undefined;
    return live && role === 'assistant' && this.#vault.clock.now() - at < FRESH_MS;
  }
}

/** Adds one reading to this device's file for the day. */
export async function evaluateMood(
  asking: Asking,
  space: string,
  replies: readonly Message[],
): Promise<void> {
  const { vault } = asking;
  const exchanges = new Set(
    replies.slice(-SHOWN_REPLIES).flatMap((reply) => vault.archive.around(reply, 1, 0)),
  );
  const mood = presentMood(vault, space);
  const changes = z.record(z.string(), z.coerce.number()).default({});
  const answer = await askModel(asking, {
    prompt,
    maxTokens: 1000,
    input: {
      names: namesIn(vault.settings, space),
      ...mood,
      messages: [...exchanges].map(({ role, text }) => ({ role, text: clip(text, SHOWN_CHARS) })),
    },
    answer: z.object({ affect: changes, relationship: changes, thought: z.string() }),
  });
  const thought = clip(oneLine(vault.redactor.redact(answer.thought)), THOUGHT_CHARS);
  const reading = {
    time: vault.now(),
    thought,
    ...moved(mood, answer),
    replies: replies.map(({ id }) => id),
  };
  const [day, { device }] = [vault.today(), vault];
  const id = derivedId('mood', space, day, device);
  const record = await createRecord(vault, {
    kind: 'mood',
    id,
    space,
    title: `${day} ${device}`,
    body: '',
    fields: { device },
  });
  await updateRecord(vault, record, ({ fields }) => ({
    fields: { readings: [...fields.readings, reading] },
  }));
}
