import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readIfPresent } from '../../base/files.js';
import { tryParseJson } from '../../base/json.js';
import type { Vault } from '../../vault/vault.js';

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

const parsed = new WeakMap<Vault, { stamp: string; deliveries: MemoDelivery[] }>();

/** From every device, oldest first. A damaged line is passed over. */
export function memoDeliveries(vault: Vault): readonly MemoDelivery[] {
  const folder = join(vault.root, FOLDER);
  const entries = statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(folder, { withFileTypes: true })
    : [];
  const files = entries
    .filter((entry) => entry.isFile() && entry.name.endsWith('.jsonl'))
    .map(({ name }) => join(folder, name));
  const stamp = files.map((file) => `${file} ${statSync(file, { throwIfNoEntry: false })?.size}`).join();
  const known = parsed.get(vault);
  if (known?.stamp === stamp) return known.deliveries;
  const deliveries = files
    .flatMap((file) => readIfPresent(file)?.toString().split('\n') ?? [])
    .flatMap((line) => deliverySchema.safeParse(tryParseJson(line)).data ?? [])
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  parsed.set(vault, { stamp, deliveries });
  return deliveries;
}

/** Appends to this device's file for the month, so that two machines never write to one. */
export async function recordMemoDeliveries(vault: Vault, deliveries: readonly MemoDelivery[]): Promise<void> {
  if (deliveries.length === 0) return;
  await vault.writer.write(`${FOLDER}/${vault.today().slice(0, 7)}-${vault.device}.jsonl`, (current) => {
    const lines = [current?.toString().trimEnd(), ...deliveries.map((delivery) => JSON.stringify(delivery))];
    return Buffer.from(`${lines.filter(Boolean).join('\n')}\n`);
  });
}
