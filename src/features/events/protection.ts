import type { View } from '../../access/view.js';
import { bodyHash, derivedId } from '../../vault/ids.js';
import { isKind, type RecordOf, type VaultRecord } from '../../vault/record.js';
import { usedInVolume } from '../arcs/index.js';
import type { LedgerContext } from './backlog.js';

export type EventRecord = RecordOf<'event'>;

export const PROTECTIONS = ['edited', 'favorite', 'promoted', 'volume', 'not_ours'] as const;
export type Protection = (typeof PROTECTIONS)[number];

type Written = Pick<VaultRecord, 'title' | 'body' | 'date' | 'cues' | 'evidence'>;

/** Of what an Event says. How an editor spells the file, and its status or domain, make no difference. */
export function textHash({ title, body, date, cues, evidence }: Written): string {
  return bodyHash(JSON.stringify([title, body, date, cues, evidence.map(({ id }) => id).sort()]));
}

export function eventNamed(view: View, id: string): EventRecord | undefined {
  const record = view.get(id);
  return record && isKind(record, 'event') ? record : undefined;
}

/** Kept, since the mailbox asks this of every Event, and hashing would be most of its time. */
const promotedIds = new WeakMap<EventRecord, string>();

export function promotedSceneId(event: EventRecord): string {
  const known = promotedIds.get(event);
  if (known) return known;
  const id = derivedId('scene', 'promoted', event.id);
  promotedIds.set(event, id);
  return id;
}

/** The Scene that was made of the Event, here or in the app that both were imported from. */
export function sceneOf(view: View, event: EventRecord): VaultRecord | undefined {
  const madeOfIt = (record: VaultRecord): boolean =>
    isKind(record, 'scene') && record.fields.promoted_from?.id === event.id;
  return view.get(promotedSceneId(event)) ?? view.citing(event.evidence[0]?.id ?? '').find(madeOfIt);
}

/** Whether it says what the pipeline wrote. */
export const isAsWritten = ({ ledger }: LedgerContext, event: EventRecord): boolean =>
  ledger.hashesOf(event.id).has(textHash(event));

/** Why the Event must never be rewritten, if it must not. */
export function protectionOf({ view, ledger }: LedgerContext, event: EventRecord): Protection | undefined {
  const hashes = ledger.hashesOf(event.id);
  if (hashes.size === 0) return 'not_ours';
  if (!hashes.has(textHash(event)) || !event.surface) return 'edited';
  if (event.favorite) return 'favorite';
  if (sceneOf(view, event)) return 'promoted';
  return usedInVolume(view, event) ? 'volume' : undefined;
}
