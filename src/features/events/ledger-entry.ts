import { z } from 'zod';
import { tryParseJson } from '../../base/json.js';

// The ledger holds ids, hashes and offsets, never words: it outlives whatever is deleted or forgotten.

const ids = z.array(z.string());
const stamped = z.object({ at: z.string(), device: z.string() });

export const SKIP_REASONS = ['greeting', 'status', 'repeat', 'standing_text', 'not_speech'] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/** The reason for a message that an Event from elsewhere has as its evidence. */
export const COVERED = 'covered';

/** Offset and length in a body, or with an id in that message. */
export const spanSchema = z.tuple([z.number(), z.number(), z.string().optional()]);
export type Span = z.output<typeof spanSchema>;

export const tagsSchema = z.object({
  record: z.string(),
  /** The `entitySource` of the record as it was tagged. */
  from_hash: z.string(),
  domain: z.string().optional(),
  entities: z.array(spanSchema),
});
export type Tags = z.output<typeof tagsSchema>;

const write = z.object({
  did: z.literal('write'),
  event: z.string(),
  text_hash: z.string(),
  /** The time of its newest source. */
  until: z.string(),
  /** Those that this write added. */
  messages: ids,
});

const deed = z.discriminatedUnion('did', [
  write,
  z.object({ did: z.literal('skip'), reason: z.string(), messages: ids }),
  /** A conversation's messages up to `through` are to be settled, by the device that wrote this. */
  z.object({ did: z.literal('release'), conversation: z.string(), through: z.string() }),
  /** An Event lost to another that owns the same messages. Those that only it had are `freed`. */
  z.object({ did: z.literal('displace'), event: z.string(), by: z.string(), freed: ids }),
  tagsSchema.extend({ did: z.literal('tag') }),
]);
export type Deed = z.output<typeof deed>;

const entry = z.intersection(deed, stamped);
export type LedgerEntry = z.output<typeof entry>;

/** Lines that are not entries, such as a later version's, are passed over. */
export function readEntries(text: string): LedgerEntry[] {
  return text.split('\n').flatMap((line) => {
    const parsed = entry.safeParse(tryParseJson(line.replace(/^\s*-/, '')));
    return parsed.success ? [parsed.data] : [];
  });
}

export function renderEntry(entry: LedgerEntry): string {
  return `- ${JSON.stringify(entry)}\n`;
}
