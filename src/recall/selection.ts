import type { Judged } from './candidate.js';
import type { Note } from './trace.js';

/** The best few, without a second copy of the same words. */
export function select(admitted: readonly Judged[], maxCards: number, note: Note): Judged[] {
  const chosen: Judged[] = [];
  for (const candidate of admitted) {
    const repeats = chosen.some(({ text }) => text === candidate.text);
    const kept = !repeats && chosen.length < maxCards;
    const reason = kept
      ? 'It is among the best.'
      : repeats
        ? 'It repeats a better card.'
        : 'Better cards took the places.';
    note({ id: candidate.id, title: candidate.title, kept, reason });
    if (kept) chosen.push(candidate);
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
