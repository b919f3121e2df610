import { digest } from '../../base/hash.js';
import type { LedgerContext } from './backlog.js';
import type { PlannedEvent } from './checkpoints.js';
import { type EventRecord, eventNamed, protectionOf, textHash } from './protection.js';

/** What a planned Event comes to, as the vault stands at this moment. */
export interface Target {
  /** The first is rewritten in place, and the others are merged into it. None for a new Event. */
  bases: EventRecord[];
  /** A base that must not be rewritten, and so gets a successor. */
  continues: EventRecord | undefined;
  /** Differs whenever a text written for this target would no longer fit it. */
  basis: string;
}

/** Beyond this, each rewriting would shed detail. */
const FULL = { messages: 80, chars: 2400 };

const isFull = ({ evidence, body }: EventRecord): boolean =>
  evidence.length >= FULL.messages || body.length >= FULL.chars;

export function targetOf(context: LedgerContext, planned: PlannedEvent): Target {
  const { view, ledger } = context;
  // An editor may have saved a moment ago.
  for (const { path } of planned.bases.flatMap((id) => view.get(id) ?? [])) view.vault.reader.refresh(path);
  const active = planned.bases
    .flatMap((id) => eventNamed(view, id) ?? [])
    .filter(({ status }) => status === 'active')
    .sort((a, b) => ledger.untilOf(a.id) - ledger.untilOf(b.id));
  const grows = planned.messages.length > 0;
  const bases = active.filter((event) => !protectionOf(context, event) && !(grows && isFull(event)));
  const continues = active.findLast((event) => !bases.includes(event));
  return { bases, continues, basis: digest(JSON.stringify([bases.map(textHash), continues?.id])) };
}
