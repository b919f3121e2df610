import type { Judged } from './candidate.js';
import type { Note } from './trace.js';

/** An excerpt that shares only a name with the message, say, or a memory that shares no word. A later one may tell of a change, and stays. */
function addsNothing(candidate: Judged, better: Judged): boolean {
  return (
    ('messages' in candidate.source || candidate.coverage === 0) &&
    'record' in better.source &&
    candidate.side === better.side &&
    candidate.coverage < better.coverage &&
    (candidate.date ?? '') <= (better.date ?? '')
  );
}

function objection(candidate: Judged, chosen: readonly Judged[], maxCards: number): string | undefined {
  if (chosen.some(({ text }) => text === candidate.text)) return 'It repeats a better card.';
  if (chosen.length >= maxCards) return 'Better cards took the places.';
  if (chosen.some((better) => addsNothing(candidate, better)))
    return 'A memory that is no older matches more of the message.';
  return undefined;
}

/** The best few, without a second copy of the same words. */
export function select(admitted: readonly Judged[], maxCards: number, note: Note): Judged[] {
  const chosen: Judged[] = [];
  for (const candidate of admitted) {
    const reason = objection(candidate, chosen, maxCards);
    const { id, title } = candidate;
    note({ id, title, kept: !reason, reason: reason ?? 'It is among the best.' });
    if (!reason) chosen.push(candidate);
  }
  return chosen;
}

/** Drops what the window has just had. No weaker card takes its place. */
export function coolDown(chosen: readonly Judged[], cooling: ReadonlySet<string>, note: Note): Judged[] {
  return chosen.filter(({ id, title, source }) => {
    const kept =
      !cooling.has(id) &&
      !('messages' in source && source.messages.some((message) => cooling.has(message.id)));
    note({
      id,
      title,
      kept,
      reason: kept ? 'This window has not had it lately.' : 'This window had it a few turns ago.',
    });
    return kept;
  });
}
