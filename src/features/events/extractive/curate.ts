import { HOUR_MS } from '../../../base/clock.js';
import type { LedgerContext } from '../backlog.js';
import type { Batch } from '../checkpoints.js';
import { idsOf, inExchanges, type Line, speakersOf, wordsOf } from '../lines.js';
import type { EventRecord } from '../protection.js';
import { routineIn } from '../text/routine.js';
import { massOf, topicOf } from '../text/topic.js';
import { wording } from '../text/wording.js';

/** "Tomorrow", from a morning to the next day's evening. */
const CONTINUES_WITHIN_MS = 40 * HOUR_MS;
const SAME_SITTING_MS = 3 * HOUR_MS;
/** Words of substance that a set phrase, or the reply to one, does not reach. */
const SUBSTANCE = { own: 2, any: 6 };

/** Whether the line is plainly more than a greeting, a status report or the answer to one. */
export function saysSomething(line: Line, speakers: readonly string[]): boolean {
  const { laughter, first_person, asks } = wording();
  if (line.message.attachments?.length || laughter.test(line.text)) return true;
  if (routineIn(line.text, speakers)) return false;
  const telling = line.text.split(/(?<=[.!?。！？])/).filter((sentence) => !asks.test(sentence));
  const mass = (sentences: string[]): number => massOf(topicOf(sentences.join(' '), speakers));
  return (
    mass(telling.filter((sentence) => first_person.test(sentence))) > SUBSTANCE.own ||
    mass(line.message.role === 'user' ? [line.text] : telling) >= SUBSTANCE.any
  );
}

/** Why an exchange is not worth an Event, if the user only greets or reports and nothing comes of it. */
export function routineExchange(exchange: readonly Line[], speakers: readonly string[]) {
  const typed = exchange.filter(({ message }) => message.role === 'user');
  const kinds = (typed.length > 0 ? typed : exchange).map((line) => routineIn(wordsOf(line), speakers));
  if (kinds.includes(undefined) || exchange.some((line) => saysSomething(line, speakers))) return undefined;
  return kinds.find((kind) => kind !== 'courtesy') ?? 'courtesy';
}

/** One Event for a Track's new lines. They extend its latest if they follow soon and tell of no new occasion. */
export function curateByRules(
  { ledger }: LedgerContext,
  { track, latest, lines }: { track: string; latest: EventRecord | undefined; lines: readonly Line[] },
): Pick<Batch, 'events' | 'skipped' | 'deferred'> {
  const speakers = speakersOf(lines);
  const kept: Line[] = [];
  const skipped: Batch['skipped'] = [];
  for (const exchange of inExchanges(lines)) {
    const routine = routineExchange(exchange, speakers);
    // A bare "yes" is the answer to something.
    if (routine === undefined || (routine === 'courtesy' && kept.length > 0)) kept.push(...exchange);
    else
      skipped.push(
        ...idsOf(exchange).map((id) => ({
          id,
          reason: routine === 'status' ? routine : ('greeting' as const),
        })),
      );
  }
  const [first] = kept;
  if (!first) return { events: [], skipped, deferred: [] };
  const gap = latest ? first.message.at - ledger.untilOf(latest.id) : Number.POSITIVE_INFINITY;
  const continues =
    Math.abs(gap) <= SAME_SITTING_MS ||
    (gap > 0 && gap <= CONTINUES_WITHIN_MS && !wording().another_time.test(first.text));
  const bases = latest && continues ? [latest.id] : [];
  return { events: [{ track, bases, messages: idsOf(kept) }], skipped, deferred: [] };
}
