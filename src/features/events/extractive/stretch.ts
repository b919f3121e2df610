import { MINUTE_MS } from '../../../base/clock.js';
import { within } from '../../../base/pacing.js';
import { dot } from '../../../models/anchors.js';
import { messageText } from '../../../search/index-texts.js';
import type { EventContext } from '../context.js';
import { type Line, wordsOf } from '../lines.js';
import { joinTopics, type Topic, topicOf } from '../text/topic.js';

/** Some lines, with what they are about in words and in meaning. */
export interface Stretch {
  lines: Line[];
  topic: Topic;
  /** One for each line. */
  topics: Topic[];
  /** One for each line, or none without an embedder. */
  vectors: Float32Array[];
}

/** A cosine on the scale of the recall thresholds. */
export type Scale = (cosine: number) => number;

const MAX_EMBEDDED_CHARS = 2000;
const MODEL_WAIT_MS = MINUTE_MS;

/** The index's vectors where it has them. If the embedder fails, words alone decide. */
async function vectorsOf(
  { view, models, log }: EventContext,
  lines: readonly Line[],
): Promise<Float32Array[]> {
  await within(MODEL_WAIT_MS, models.embedder.settled);
  const { semantic } = view.index;
  if (!semantic) return [];
  const known = lines.map((line) =>
    wordsOf(line) === messageText(line.message).trim() ? semantic.messages.vectorOf(line.message) : undefined,
  );
  const texts = lines
    .filter((_, at) => !known[at])
    .map((line) => `${line.message.speaker}: ${wordsOf(line).slice(0, MAX_EMBEDDED_CHARS).toWellFormed()}`);
  try {
    const made = texts.length > 0 ? await semantic.embedder.embed(texts, 'passage') : [];
    return known.flatMap((vector) => vector ?? made.shift() ?? []);
  } catch (error) {
    log.warn('Events are cut by words alone', error);
    return [];
  }
}

/** One stretch for each line. */
export async function stretchesOf(
  context: EventContext,
  lines: readonly Line[],
  speakers: readonly string[],
) {
  const vectors = await vectorsOf(context, lines);
  return lines.map((line, at): Stretch => {
    const topic = topicOf(wordsOf(line), speakers);
    return { lines: [line], topic, topics: [topic], vectors: vectors.slice(at, at + 1) };
  });
}

export function joined(stretches: readonly Stretch[]): Stretch {
  return {
    lines: stretches.flatMap(({ lines }) => lines),
    topic: joinTopics(stretches.map(({ topic }) => topic)),
    topics: stretches.flatMap(({ topics }) => topics),
    vectors: stretches.flatMap(({ vectors }) => vectors),
  };
}

/** The mean over all pairs of lines, which unlike the cosine of two means does not grow with their number. */
export function nearness(a: Stretch, b: Stretch, scale: Scale): number | undefined {
  const cosines = a.vectors.flatMap((one) => b.vectors.map((other) => dot(one, other)));
  return cosines.length > 0 ? scale(cosines.reduce((sum, one) => sum + one, 0) / cosines.length) : undefined;
}
