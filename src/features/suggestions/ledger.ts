import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { View } from '../../access/view.js';
import { digest } from '../../base/hash.js';
import { tryParseJson } from '../../base/json.js';

// What happened to suggestions, in one append-only file for each device, so that machines never collide.

const FOLDER = 'suggestions/ledger';
const lineSchema = z.object({ id: z.string(), at: z.string(), memory: z.string().optional() });

export interface History {
  /** How often it was suggested again. */
  repeats: number;
  lastSeen: string | undefined;
  /** The id of what its approval made. That is never made again, even when it has been removed since. */
  memory: string | undefined;
}

/** The id of what approving the suggestion makes, on any machine. */
export const approvedId = (suggestionId: string): string => `approved_${digest(suggestionId)}`;

export function readLedger(view: View): Map<string, History> {
  const folder = join(view.vault.root, FOLDER);
  const files = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const histories = new Map<string, History>();
  for (const file of files.filter((entry) => entry.isFile() && entry.name.endsWith('.jsonl')))
    for (const text of readFileSync(join(folder, file.name), 'utf8').split('\n')) {
      const { data: line } = lineSchema.safeParse(tryParseJson(text.trim()));
      if (!line) continue;
      const history = histories.get(line.id) ?? { repeats: 0, lastSeen: undefined, memory: undefined };
      histories.set(line.id, history);
      history.memory ??= line.memory;
      if (line.memory !== undefined) continue;
      history.repeats++;
      if (!(Date.parse(history.lastSeen ?? '') > Date.parse(line.at))) history.lastSeen = line.at;
    }
  return histories;
}

/** Notes a repeat of the suggestion, or with `memory` what its approval made. */
export async function noteInLedger(view: View, id: string, memory?: string): Promise<void> {
  const line = `${JSON.stringify({ id, at: view.now(), memory })}\n`;
  await view.vault.writer.write(`${FOLDER}/${view.device}.jsonl`, (current) =>
    Buffer.from(current?.length ? `${current.toString().trimEnd()}\n${line}` : line),
  );
}
