import { compareText } from '../../base/text.js';
import { updateRecord } from '../../vault/write-record.js';
import type { Books } from './backlog.js';
import { type EventRecord, eventNamed, protectionOf } from './protection.js';

/** What a person has touched or put away goes first, then the fuller one. Every machine ranks alike. */
function ranked(books: Books, events: EventRecord[]): EventRecord[] {
  const touched = (event: EventRecord): number =>
    Number(protectionOf(books, event) !== undefined || /deleted|archived/.test(event.status));
  return events.sort(
    (a, b) => touched(b) - touched(a) || b.evidence.length - a.evidence.length || compareText(a.id, b.id),
  );
}

const setStatus = ({ vault }: Books, event: EventRecord, status: string): Promise<EventRecord> =>
  updateRecord(vault, event, { fields: { status } }, event.rev);

/** Two machines that each knew of an edit that the other did not can each have superseded the other's winner. */
async function undoStandoffs(books: Books): Promise<void> {
  const { vault, ledger } = books;
  const lost = new Set(ledger.displacements.map(({ event, by }) => `${event} ${by}`));
  for (const { event, by } of ledger.displacements) {
    const pair = lost.has(`${by} ${event}`) ? [event, by].flatMap((id) => eventNamed(vault, id) ?? []) : [];
    const [winner] = ranked(books, pair);
    if (winner && pair.length === 2 && pair.every(({ status }) => status === 'superseded'))
      await setStatus(books, winner, 'active');
  }
}

/**
 * Where two devices bound the same message, supersedes all Events but one. Messages that only a loser had are
 * settled again. A protected Event never loses. Returns how many did.
 */
export async function supersedeRivals(books: Books): Promise<number> {
  const { vault, ledger } = books;
  await undoStandoffs(books);
  let superseded = 0;
  for (const messageId of [...ledger.contested]) {
    const owners = [...vault.catalog.citing(messageId)]
      .flatMap(({ id }) => eventNamed(vault, id) ?? [])
      .filter(({ id, status }) => status !== 'superseded' && ledger.hashesOf(id).size > 0);
    const [winner, ...losers] = owners.length > 1 ? ranked(books, owners) : [];
    for (const loser of losers) {
      if (!winner || loser.status !== 'active' || protectionOf(books, loser)) continue;
      const kept = new Set(winner.evidence.map(({ id }) => id));
      const freed = loser.evidence.flatMap(({ id }) => (id === undefined || kept.has(id) ? [] : [id]));
      if (!ledger.displacements.some(({ event, by }) => event === loser.id && by === winner.id))
        await ledger.append([{ did: 'displace', event: loser.id, by: winner.id, freed }]);
      await setStatus(books, loser, 'superseded');
      superseded++;
    }
  }
  return superseded;
}
