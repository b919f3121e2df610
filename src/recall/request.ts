import type { View } from '../access/view.js';
import type { RecallSettings } from '../vault/settings/schema.js';
import type { Message } from '../vault/transcript/message.js';

export interface RecallRequest {
  /** What the person has just typed. */
  query: string;
  /** The turns before it, oldest first. */
  recent: readonly { role: string; content: string }[];
  /** The conversation that is asking. Cooldown is kept for each window. */
  window: string;
  view: View;
  /** Never candidates. */
  excludeIds?: readonly string[] | undefined;
  /** On cooldown, besides what was reported as delivered. */
  deliveredIds?: readonly string[] | undefined;
  /** Whether the model can already see a message. Default: those of the conversation named as `window`. */
  inContext?: (message: Message) => boolean;
  /** In place of the vault's settings. */
  settings?: Partial<RecallSettings>;
  cardChars?: number | undefined;
  contextChars?: number | undefined;
  /** A trial: it ignores recorded deliveries and is not kept among the traces. */
  simulation?: boolean | undefined;
}
