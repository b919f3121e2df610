import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { View } from '../../access/view.js';
import { readIfPresent } from '../../base/files.js';
import { tryParseJson } from '../../base/json.js';

const FOLDER = 'memos/deliveries';

const deliverySchema = z.object({
  memo: z.string(),
  time: z.string(),
  /** A hash of the window's name. */
  window: z.string(),
  /** The number of turns that the window had finished before. */
  turn: z.number(),
});

export type MemoDelivery = z.output<typeof deliverySchema>;

const parsed = new WeakMap<View, { stamp: string; deliveries: MemoDelivery[] }>();

/** From every device, oldest first. A damaged line is passed over. */
export function memoDeliveries(view: View): readonly MemoDelivery[] {
  const folder = join(view.vault.root, FOLDER);
  const entries = statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(folder, { withFileTypes: true })
    : [];
  const files = entries
    .filter((entry) => entry.isFile() && entry.name.endsWith('.jsonl'))
    .map(({ name }) => join(folder, name));
  const stamp = files.map((file) => `${file} ${statSync(file, { throwIfNoEntry: false })?.size}`).join();
  const known = parsed.get(view);
  if (known?.stamp === stamp) return known.deliveries;
  const deliveries = files
    .flatMap((file) => readIfPresent(file)?.toString().split('\n') ?? [])
    .flatMap((line) => deliverySchema.safeParse(tryParseJson(line)).data ?? [])
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  parsed.set(view, { stamp, deliveries });
  return deliveries;
}

/** Appends to this device's file for the month, so that two machines never write to one. */
export async function recordMemoDeliveries(view: View, deliveries: readonly MemoDelivery[]): Promise<void> {
  if (deliveries.length === 0) return;
  await view.vault.writer.write(`${FOLDER}/${view.today().slice(0, 7)}-${view.device}.jsonl`, (current) => {
    const lines = [current?.toString().trimEnd(), ...deliveries.map((delivery) => JSON.stringify(delivery))];
    return Buffer.from(`${lines.filter(Boolean).join('\n')}\n`);
  });
}
