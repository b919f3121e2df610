import { z } from 'zod';
import { clip, oneLine } from '../../../base/text.js';
import type { RoutedTrack } from '../checkpoints.js';
import { routeByCohesion } from '../extractive/route.js';
import { idsOf, linesOf } from '../lines.js';
import { newTrackId } from '../tracks.js';
import { fault } from './prompts.js';
import type { Sitting } from './sitting.js';
import {
  allowance,
  misshapen,
  numbered,
  numbers,
  numbersUpTo,
  partitionFaults,
  placeMissing,
  type Step,
  shown,
  type Verdict,
} from './step.js';

const EARLIER_MESSAGES = 6;
const CARD_CHARS = 200;

const answerSchema = z.object({
  tracks: z.array(
    z.object({
      ref: z.string().default('new'),
      subject: z.string().nullish(),
      throughline: z.string().nullish(),
      messages: numbers,
      bridges: numbers,
    }),
  ),
});

/** Gives each message to a Track. */
export function routerStep(sitting: Sitting): Step {
  const { context, batch, lines, prompts } = sitting;
  const { view } = context;
  const open = new Map(sitting.openTracks().map((track, at) => [`T${at + 1}`, track]));

  function take(tracks: RoutedTrack[]): void {
    batch.tracks = tracks;
    batch.uncurated = tracks.map(({ id }) => id);
  }

  function judge(answer: unknown): Verdict {
    const parsed = answerSchema.safeParse(answer);
    if (!parsed.success) return misshapen(prompts, parsed.error);
    const given = parsed.data.tracks.filter(({ messages }) => messages.length > 0);
    const isNew = (ref: string): boolean => /^new/i.test(ref);
    const strangers = given.filter(({ ref }) => !isNew(ref) && !open.has(ref)).map(({ ref }) => ref);
    const nameless = given.filter(({ ref, subject }) => isNew(ref) && !subject?.trim()).map(({ ref }) => ref);
    const used = given.flatMap(({ messages }) => messages);
    const faults = [
      ...partitionFaults(prompts, used, lines.length),
      ...fault(prompts, 'unknown', strangers),
      ...fault(prompts, 'subject', nameless),
    ];
    const missing = fault(prompts, 'missing', placeMissing(given, used, lines.length));
    if (faults.length > 0 || given.length === 0) return { faults: [...missing, ...faults] };
    const tracks = new Map<string, RoutedTrack>();
    const brief = (text: string): string => clip(view.redactor.redact(oneLine(text)), CARD_CHARS);
    for (const { ref, subject, throughline, messages, bridges } of given) {
      const own = numbered(lines, messages);
      const id = open.get(ref)?.id ?? newTrackId(context, own);
      const track = tracks.get(id) ?? {
        id,
        subject: open.get(ref)?.subject ?? brief(subject ?? ''),
        throughline: open.get(ref)?.throughline ?? brief(throughline ?? ''),
        messages: [],
        bridges: [],
      };
      track.messages.push(...idsOf(own));
      track.bridges.push(...idsOf(numbered(lines, bridges).filter((line) => !own.includes(line))));
      tracks.set(id, track);
    }
    return { faults: missing, accept: () => take([...tracks.values()]) };
  }

  function input(): Record<string, unknown> {
    const before = lines.slice(0, 1).flatMap(({ message }) => view.around(message, EARLIER_MESSAGES, 0));
    const spoken = before.slice(0, -1).filter(({ role }) => role === 'user' || role === 'assistant');
    const max = allowance(lines, sitting.maxChars);
    return {
      tracks: [...open].map(([ref, { subject, throughline, events }]) => ({
        ref,
        subject,
        throughline: clip(throughline, CARD_CHARS),
        latest_event: events[0]?.title,
      })),
      earlier: linesOf(view, spoken).map((line) => shown(line, CARD_CHARS)),
      messages: lines.map((line, at) => ({ n: at + 1, ...shown(line, max) })),
    };
  }

  function shape(): z.ZodType {
    const track = z.object({
      ref: z.enum([...open.keys(), 'new']),
      subject: z.string(),
      throughline: z.string(),
      messages: numbersUpTo(lines.length).min(1),
      bridges: numbersUpTo(lines.length),
    });
    return z.object({ tracks: z.array(track).min(1).max(lines.length) });
  }

  return {
    stage: 'router',
    prompts,
    instructions: prompts.router,
    input,
    shape,
    judge,
    extract: async () => take(await routeByCohesion(context, lines, [...open.values()])),
  };
}
