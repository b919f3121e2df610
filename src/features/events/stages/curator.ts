import { z } from 'zod';
import { HOUR_MS } from '../../../base/clock.js';
import { clip } from '../../../base/text.js';
import type { Batch, PlannedEvent, RoutedTrack } from '../checkpoints.js';
import { curateByRules, saysSomething } from '../extractive/curate.js';
import { idsOf, type Line, linesAmong, speakersOf } from '../lines.js';
import { fault } from './prompts.js';
import type { Sitting } from './sitting.js';
import {
  allowance,
  listOf,
  misshapen,
  numbered,
  numbers,
  numbersUpTo,
  partitionFaults,
  placeMissing,
  repeated,
  type Step,
  shown,
  type Verdict,
} from './step.js';

export type Plan = Pick<Batch, 'events' | 'skipped' | 'deferred'>;

const EVENT_CHARS = 600;
const BASES = { create: [0, 0], extend: [1, 1], merge: [2, Number.POSITIVE_INFINITY] } as const;
const SKIP_REASONS = ['greeting', 'status'] as const;

const answerSchema = z.object({
  events: listOf(
    z.object({
      action: z.enum(['create', 'extend', 'merge']),
      bases: listOf(z.string()),
      messages: numbers.refine(({ length }) => length > 0, 'An Event needs a message.'),
    }),
  ),
  skip: listOf(z.object({ reason: z.enum(SKIP_REASONS), messages: numbers })),
  defer: numbers,
});

/** The next Track, and with joint review all that bridging messages tie to it. */
function reviewedTogether({ context, batch }: Sitting): RoutedTrack[] {
  const waiting = batch.tracks.filter(({ id }) => batch.uncurated?.includes(id));
  const group = new Set(waiting.slice(0, 1));
  const leadsTo = (a: RoutedTrack, b: RoutedTrack): boolean =>
    a.bridges.some((id) => b.messages.includes(id));
  if (context.view.settings.events.joint_review)
    for (const member of group)
      for (const other of waiting) if (leadsTo(member, other) || leadsTo(other, member)) group.add(other);
  return [...group];
}

/** A message is deferred once at most, and only while more may come. */
function mayDefer({ context: { view }, job, lines }: Sitting, { message }: Line): boolean {
  const last = lines.at(-1)?.message ?? message;
  const recent = view.clock.now() - last.at < view.settings.events.tail_hours * HOUR_MS;
  const goesOn = view.around(last, 0, 1).length > 1;
  return (recent || goesOn) && !job.deferred?.messages.includes(message.id);
}

/** Decides which Events a Track's new messages make. */
export function curatorStep(sitting: Sitting): Step {
  const { context, batch, prompts } = sitting;
  const group = reviewedTogether(sitting);
  const among = (pick: (track: RoutedTrack) => string[]): Line[] =>
    linesAmong(sitting.lines, group.flatMap(pick));
  const lines = among(({ messages }) => messages);
  const open = sitting.openTracks().filter((track) => group.some(({ id }) => id === track.id));
  const existing = new Map(open.flatMap(({ events }) => events).map((event, at) => [`E${at + 1}`, event]));
  const trackOf = (id = ''): RoutedTrack | undefined => group.find(({ messages }) => messages.includes(id));

  function take({ events, skipped, deferred }: Plan): void {
    batch.events.push(...events);
    batch.skipped.push(...skipped);
    batch.deferred.push(...deferred);
    batch.uncurated = batch.uncurated?.filter((id) => !group.some((track) => track.id === id));
  }

  function planned(picks: readonly number[], bases: readonly string[]): PlannedEvent {
    const messages = idsOf(numbered(lines, picks));
    const track = trackOf(messages[0])?.id ?? '';
    return { track, bases: bases.flatMap((ref) => existing.get(ref)?.id ?? []), messages };
  }

  function judge(answer: unknown): Verdict {
    const parsed = answerSchema.safeParse(answer);
    if (!parsed.success) return misshapen(prompts, parsed.error);
    const { events, skip, defer } = parsed.data;
    const [refs, skips] = [events.flatMap(({ bases }) => bases), skip.flatMap(({ messages }) => messages)];
    const owned = events.flatMap(({ messages }) => messages);
    const miscounted = events.filter(
      ({ action, bases }) => bases.length < BASES[action][0] || bases.length > BASES[action][1],
    );
    const early = defer.filter(
      (n) =>
        owned.some((other) => other > n) || numbered(lines, [n]).some((line) => !mayDefer(sitting, line)),
    );
    const used = [...owned, ...skips, ...defer];
    const faults = [
      ...partitionFaults(prompts, used, lines.length),
      ...fault(
        prompts,
        'bases',
        miscounted.map(({ action }) => action),
      ),
      ...fault(
        prompts,
        'unknown',
        refs.filter((ref) => !existing.has(ref)),
      ),
      ...fault(prompts, 'twice', repeated(refs)),
      ...fault(prompts, 'defer', early),
    ];
    const missing = fault(prompts, 'missing', placeMissing(events, used, lines.length));
    if (faults.length > 0 || (missing.length > 0 && events.length === 0))
      return { faults: [...missing, ...faults] };
    // Whatever a model insists on, more than a greeting or a status report is kept.
    const speakers = speakersOf(sitting.lines);
    const rescued = skips.filter((n) => numbered(lines, [n]).some((line) => saysSomething(line, speakers)));
    const plan: Plan = {
      events: [
        ...events.map(({ messages, bases }) => planned(messages, bases)),
        ...(rescued.length > 0 ? [planned(skips, [])] : []),
      ],
      skipped: (rescued.length > 0 ? [] : skip).flatMap(({ reason, messages }) =>
        idsOf(numbered(lines, messages)).map((id) => ({ id, reason })),
      ),
      deferred: idsOf(numbered(lines, defer)),
    };
    return { faults: [...missing, ...fault(prompts, 'skipped', rescued)], accept: () => take(plan) };
  }

  function input(): Record<string, unknown> {
    const context = among(({ bridges }) => bridges).filter((line) => !lines.includes(line));
    const max = allowance([...lines, ...context], sitting.maxChars);
    return {
      tracks: group.map(({ subject, throughline }) => ({ subject, throughline })),
      events: [...existing].map(([ref, { title, date, body }]) => ({
        ref,
        title,
        date,
        body: clip(body, EVENT_CHARS),
      })),
      context: context.map((line) => shown(line, max)),
      messages: lines.map((line, at) => ({
        n: at + 1,
        ...shown(line, max),
        ...(group.length > 1 && { track: trackOf(line.message.id)?.subject }),
        ...(mayDefer(sitting, line) && { may_defer: true }),
      })),
    };
  }

  function shape(): z.ZodType {
    const messages = numbersUpTo(lines.length).min(1);
    const possible = Object.entries(BASES).filter(([, [least]]) => least <= existing.size);
    const event = z.object({
      action: z.enum(possible.map(([action]) => action)),
      bases: z.array(existing.size > 0 ? z.enum([...existing.keys()]) : z.string()).max(existing.size),
      messages,
    });
    return z.object({
      events: z.array(event).max(lines.length),
      skip: z.array(z.object({ reason: z.enum(SKIP_REASONS), messages })).max(SKIP_REASONS.length),
      defer: numbersUpTo(lines.length).max(lines.filter((line) => mayDefer(sitting, line)).length),
    });
  }

  function extract(): void {
    for (const { id, messages } of group) {
      const latest = open.find((track) => track.id === id)?.events[0];
      take(curateByRules(context, { track: id, latest, lines: linesAmong(lines, messages) }));
    }
  }

  return { stage: 'curator', prompts, instructions: prompts.curator, input, shape, judge, extract };
}
