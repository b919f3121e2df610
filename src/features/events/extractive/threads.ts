import { MINUTE_MS } from '../../../base/clock.js';
import { fold, mentions } from '../../../search/tokenizer.js';
import { worded } from '../../../search/wording.js';
import { inExchanges, type Line } from '../lines.js';
import { massOf, sharedMass, topicOf } from '../text/topic.js';
import { wording } from '../text/wording.js';
import { carriesOn, closest } from './affinity.js';
import { shiftsAt } from './shifts.js';
import { joined, type Scale, type Stretch } from './stretch.js';

/** A thread is compared by its last lines, since a subject drifts. */
const RECENT_LINES = 8;
/** In a group, someone who was silent for longer has come with something new. */
const PRESENT_MS = 15 * MINUTE_MS;
/** About how many words of substance it takes to raise a subject. */
const SUBJECT_MASS = 3;
const OPENING_CHARS = 60;

const recent = (thread: readonly Stretch[]): Stretch => joined(thread.slice(-RECENT_LINES));

/** "He's my boyfriend" says nothing apart from the talk before it, nor does it after a word of reply such as "Good." */
export function leansOnLast(line: Line | undefined): boolean {
  const opening = line?.text.slice(0, OPENING_CHARS) ?? '';
  const [reply = '', ...rest] = opening.split(/(?<=[.,!。，！])/);
  const starts = massOf(topicOf(reply)) < 1 ? [opening, rest.join('')] : [opening];
  return starts.some((start) => worded('opens_with_pronoun', start));
}

/** Between two speakers, each exchange carries the present thread on, returns to an earlier one, or opens one. */
function dialogueThreads(lines: readonly Stretch[], scale: Scale): Stretch[][] {
  let end = 0;
  const exchanges = inExchanges(lines.flatMap((one) => one.lines)).map(({ length }) => {
    end += length;
    return { at: end - length, own: lines.slice(end - length, end) };
  });
  const threads: Stretch[][] = [];
  let present: Stretch[] | undefined;
  for (const [index, { at, own }] of exchanges.entries()) {
    const [whole, next] = [joined(own), joined(exchanges[index + 1]?.own ?? [])];
    const before = recent(present ?? []);
    const apart = sharedMass(whole.topic, before.topic) < 1 && massOf(whole.topic) >= SUBJECT_MASS;
    // What follows goes back to the present thread and takes nothing up from this: this was an aside.
    const aside =
      apart && sharedMass(whole.topic, next.topic) < 1 && closest(next, [present ?? []], recent, scale);
    const home = closest(whole, threads, recent, scale);
    // A scrap makes no Event of its own, so it is neither begun nor left.
    const weighty = Math.min(massOf(whole.topic), massOf(before.topic)) >= SUBJECT_MASS;
    const announced = wording().turns.test(whole.lines[0]?.text.slice(0, OPENING_CHARS) ?? '');
    const drifts = !carriesOn(whole, before, scale) && shiftsAt(lines, at, scale);
    const [game, wasGame] = [whole.lines[0]?.game, before.lines.at(-1)?.game];
    const moves = aside || (weighty && (announced || drifts)) || (apart && home);
    // A game is one thread, and nothing real is part of it.
    if (game !== wasGame) present = home && recent(home).lines.at(-1)?.game === game ? home : undefined;
    else if (moves && !game && !leansOnLast(whole.lines[0])) present = home;
    present ??= [];
    if (present.length === 0) threads.push(present);
    present.push(...own);
  }
  return threads;
}

/** In a group, a message goes with the person whom it names, else with what its speaker has just been saying. */
function groupThreads(lines: readonly Stretch[], scale: Scale): Stretch[][] {
  const threads: Stretch[][] = [];
  const latest = new Map<string, { thread: Stretch[]; at: number }>();
  for (const one of lines)
    for (const { message, text } of one.lines) {
      const present = [...latest].filter(([, { at }]) => Math.abs(message.at - at) <= PRESENT_MS);
      const folded = fold(text);
      const named = present.find(([name]) => name !== message.speaker && mentions(folded, name));
      const own = present.find(([name]) => name === message.speaker);
      const thread = (named ?? own)?.[1].thread ?? closest(one, threads.slice(-3), recent, scale) ?? [];
      if (thread.length === 0) threads.push(thread);
      thread.push(one);
      latest.set(message.speaker, { thread, at: message.at });
    }
  return threads;
}

/** Sorts single lines into threads, which may interleave. */
export function threadsIn(lines: readonly Stretch[], scale: Scale): Stretch[] {
  const users = new Set(lines.flatMap((one) => one.lines).map(({ message }) => message.speaker));
  return (users.size > 3 ? groupThreads : dialogueThreads)(lines, scale).map(joined);
}
