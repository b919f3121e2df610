import type { Message } from '../../../vault/transcript/message.js';
import type { RoutedTrack } from '../checkpoints.js';
import type { EventContext } from '../context.js';
import { idsOf, inExchanges, type Line, linesOf, speakersOf } from '../lines.js';
import { newTrackId, type OpenTrack, sourcesOf } from '../tracks.js';
import { closest } from './affinity.js';
import { routineExchange } from './curate.js';
import { joined, type Scale, type Stretch, stretchesOf } from './stretch.js';
import { leansOnLast, threadsIn } from './threads.js';
import { writeFromSentences } from './write.js';

const COMPARED_SOURCES = 10;

/** The lines that the last batch was compared with, by their last message. The next has much the same Tracks open. */
const lastCompared = new WeakMap<EventContext, Map<Message | undefined, Line[]>>();

/** Gives each line to a Track by embeddings and word cohesion, with no chat model. */
export async function routeByCohesion(
  context: EventContext,
  lines: readonly Line[],
  open: readonly OpenTrack[],
): Promise<RoutedTrack[]> {
  const speakers = speakersOf(lines);
  const scale: Scale = (cosine) => context.view.index.semantic?.scale(cosine) ?? cosine;
  // Greetings would tie unrelated subjects together. They get a Track that the Curator makes nothing of.
  const routine = inExchanges(lines)
    .filter((exchange) => /greeting|status/.test(routineExchange(exchange, speakers) ?? ''))
    .flat();
  const spoken = lines.filter((line) => !routine.includes(line));
  const threads = threadsIn(await stretchesOf(context, spoken, speakers), scale);

  const known: { track: OpenTrack; stretch: Stretch }[] = [];
  const [before, compared] = [lastCompared.get(context), new Map<Message | undefined, Line[]>()];
  lastCompared.set(context, compared);
  for (const track of threads.length > 0 ? open : []) {
    const sources = track.events
      .slice(0, 1)
      .flatMap((event) => sourcesOf(context, event).slice(-COMPARED_SOURCES));
    const read = before?.get(sources.at(-1)) ?? [];
    const same = read.length === sources.length && read.every(({ message }, at) => message === sources[at]);
    const theirs = same ? read : linesOf(context.view, sources);
    compared.set(sources.at(-1), theirs);
    known.push({ track, stretch: joined(await stretchesOf(context, theirs, speakers)) });
  }

  const tracks = new Map<string, RoutedTrack>();
  const add = (own: Line[], home?: OpenTrack): void => {
    const id = home?.id ?? newTrackId(context, own);
    const subject = home?.subject ?? writeFromSentences(own).title;
    const messages = [...(tracks.get(id)?.messages ?? []), ...idsOf(own)];
    tracks.set(id, { id, subject, throughline: home?.throughline ?? '', messages, bridges: [] });
  };
  for (const thread of threads) {
    const [first] = thread.lines;
    const alike = known.filter(({ stretch }) => stretch.lines.at(-1)?.game === first?.game);
    const [last] =
      first && (first.game || leansOnLast(first)) ? context.view.around(first.message, 1, 0) : [];
    const carried = alike.find(({ stretch }) => stretch.lines.some(({ message }) => message === last));
    add(thread.lines, (carried ?? closest(thread, alike, ({ stretch }) => stretch, scale))?.track);
  }
  if (routine.length > 0) add(routine);
  return [...tracks.values()];
}
