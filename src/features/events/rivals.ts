import { compareText } from '../../base/text.js';
import { updateRecord } from '../../vault/write-record.js';
import type { LedgerContext } from './backlog.js';
import { type EventRecord, eventNamed, protectionOf } from './protection.js';

/** What a person has touched or put away goes first, then the fuller one. Every machine ranks alike. */
function ranked(context: LedgerContext, events: EventRecord[]): EventRecord[] {
  const touched = (event: EventRecord): number =>
    Number(protectionOf(context, event) !== undefined || /deleted|archived/.test(event.status));
  return events.sort(
    (a, b) => touched(b) - touched(a) || b.evidence.length - a.evidence.length || compareText(a.id, b.id),
  );
}

const setStatus = ({ view }: LedgerContext, event: EventRecord, status: string): Promise<EventRecord> =>
  updateRecord(view.vault, event, { fields: { status } }, event.rev);

/** Two machines that each knew of an edit that the other did not can each have superseded the other's winner. */
async function undoStandoffs(context: LedgerContext): Promise<void> {
  const { view, ledger } = context;
  const lost = new Set(ledger.displacements.map(({ event, by }) => `${event} ${by}`));
  for (const { event, by } of ledger.displacements) {
    const pair = lost.has(`${by} ${event}`) ? [event, by].flatMap((id) => eventNamed(view, id) ?? []) : [];
    const [winner] = ranked(context, pair);
    if (winner && pair.length === 2 && pair.every(({ status }) => status === 'superseded'))
      await setStatus(context, winner, 'active');
  }
}

/**
 * Where two devices bound the same message, supersedes all Events but one. Messages that only a loser had are
 * settled again. A protected Event never loses. Returns how many did.
 */
export async function supersedeRivals(context: LedgerContext): Promise<number> {
  const { view, ledger } = context;
  await undoStandoffs(context);
  let superseded = 0;
  for (const messageId of [...ledger.contested]) {
    const claimants = view
      .citing(messageId)
      .flatMap(({ id }) => eventNamed(view, id) ?? [])
      .filter(({ id, status }) => status !== 'superseded' && ledger.hashesOf(id).size > 0);
    const [winner, ...losers] = claimants.length > 1 ? ranked(context, claimants) : [];
    for (const loser of losers) {
      if (!winner || loser.status !== 'active' || protectionOf(context, loser)) continue;
      const kept = new Set(winner.evidence.map(({ id }) => id));
      const freed = loser.evidence.flatMap(({ id }) => (id === undefined || kept.has(id) ? [] : [id]));
      if (!ledger.displacements.some(({ event, by }) => event === loser.id && by === winner.id))
        await ledger.append([{ did: 'displace', event: loser.id, by: winner.id, freed }]);
      await setStatus(context, loser, 'superseded');
      superseded++;
    }
  }
  return superseded;
}
