import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { View } from '../../access/view.js';
import { DAY_MS } from '../../base/clock.js';
import { clip, oneLine } from '../../base/text.js';
import { type Asking, askModel, promptFile } from '../../operations/ask-model.js';
import { phrases } from '../../operations/phrases.js';
import { addDays } from '../../vault/dates.js';
import { derivedId } from '../../vault/ids.js';
import type { Kind } from '../../vault/kinds.js';
import { kindsWith } from '../../vault/kinds.js';
import { recordLink } from '../../vault/links.js';
import { byNewest, EVERY_SPACE, type RecordOf, type VaultRecord } from '../../vault/record.js';
import { namesIn } from '../../vault/settings/schema.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';

export type Dream = RecordOf<'dream'>;

const MATERIALS = 5;
const SHOWN_CHARS = 1500;
const prompt = promptFile('dream');

export const isPastDreamHour = (view: View): boolean =>
  Number(view.now().slice(11, 13)) >= view.settings.dreams.after_hour;

export const dreamId = (space: string, day: string): string => derivedId('dream', space, day);

/** The day's draw, from 0 up to 1. Every machine draws the same, so a second one gives no second chance. */
export function draw({ settings }: View, space: string, day: string): number {
  const seed = JSON.stringify([space, day, namesIn(settings, space)]);
  return createHash('sha256').update(seed).digest().readUInt32BE() / 2 ** 32;
}

/** By space, the newest Scenes and Events of the last 48 hours, or else the diary entries. */
export function dreamMaterials(view: View): Map<string, VaultRecord[]> {
  const days = { since: addDays(view.today(), -2), until: view.today() };
  const recent = (...kinds: Kind[]): VaultRecord[] =>
    kinds
      .flatMap((kind) => view.list(kind, days))
      .filter(
        (record) =>
          view.inSpace(record.space).inProject({}).for('profile').admits(record) &&
          record.space !== EVERY_SPACE,
      )
      .filter(({ time }) => time === undefined || view.clock.now() - Date.parse(time) <= 2 * DAY_MS)
      .sort(byNewest);
  const bySpace = (records: VaultRecord[]): [string, VaultRecord[]][] =>
    [...new Set(records.map(({ space }) => space))].map((space) => [
      space,
      records.filter((record) => record.space === space).slice(0, MATERIALS),
    ]);
  return new Map([...bySpace(recent('diary')), ...bySpace(recent(...kindsWith('episode')))]);
}

/** The label is in the body, so that it goes wherever the dream is read. */
export async function writeDream(
  asking: Asking,
  space: string,
  materials: readonly VaultRecord[],
): Promise<Dream> {
  const { view, model } = asking;
  const [{ settings }, day] = [view, view.today()];
  const { title, dream } = await askModel(asking, {
    prompt,
    maxTokens: 2000,
    input: {
      names: namesIn(settings, space),
      wishes: settings.dreams.prompt,
      materials: materials.map(({ title, body }) => ({ title, text: clip(body, SHOWN_CHARS) })),
    },
    answer: z.object({ title: z.string().default(''), dream: z.string().trim().min(1) }),
  });
  const id = dreamId(space, day);
  return createRecord(view.vault, {
    kind: 'dream',
    id,
    space,
    path: `dreams/${day}--${id.slice(-6)}.md`,
    title: clip(oneLine(view.redactor.redact(title)), 100),
    body: `> ${phrases()[settings.language].imagined}\n\n${dream}`,
    fields: { date: day, created: view.now(), written_by: model.name, materials: materials.map(recordLink) },
  });
}

/** Newest first. */
export function dreamsIn(view: View): Dream[] {
  return view.list('dream').sort(byNewest);
}

/** What a chat is to be told: the newest dream, if it is under a day old and no window has had it. */
export function morningDream(view: View): { id: string; text: string } | undefined {
  const { features, language } = view.settings;
  const [dream] = features.dream_morning && isPastDreamHour(view) ? dreamsIn(view.for('profile')) : [];
  // Telling is recorded in the file, and a file that a person wrote is not ours to edit.
  if (!dream?.time || dream.fields.told || !dream.fields.written_by) return undefined;
  if (view.clock.now() - Date.parse(dream.time) >= DAY_MS) return undefined;
  const { id, date, title, body } = dream;
  return {
    id,
    text: `[dream · ${date}] ${oneLine(title)}\n${phrases()[language].morning}\n${clip(body, 2000)}`,
  };
}

/** To be called once a reply is complete, so that a broken one leaves the dream untold. */
export async function markTold(view: View, id: string): Promise<void> {
  const dream = view.ofKind('dream').find((record) => record.id === id);
  if (dream)
    await updateRecord(view.vault, dream, ({ fields }) =>
      fields.told ? {} : { fields: { told: view.now() } },
    );
}
