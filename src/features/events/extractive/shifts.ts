import { z } from 'zod';
import { sentences } from '../../../search/passages.js';
import { dataFile } from '../../../vault/data-file.js';
import { cohesion, massOf, sharedMass } from '../text/topic.js';
import { wording } from '../text/wording.js';
import { joined, nearness, type Scale, type Stretch } from './stretch.js';

const model = z.object({ threshold: z.number(), weights: z.record(z.string(), z.number()) });
const models = dataFile('events/shifts.yaml', z.object({ words: model, meaning: model }));

const WINDOW = 3;

/** What speaks for or against a change of subject at `lines[at]`. Each of `lines` holds one line. */
function shiftSigns(lines: readonly Stretch[], at: number, scale: Scale): Record<string, number> {
  const { asks, refers_back, opens } = wording();
  const span = (from: number, to: number): Stretch => joined(lines.slice(Math.max(0, at + from), at + to));
  const textAt = (offset: number): string => lines[at + offset]?.lines[0]?.text.slice(-600) ?? '';
  const [before, previous, own, reply, after] = [
    span(-WINDOW, 0),
    span(-1, 0),
    span(0, 1),
    span(1, 2),
    span(0, WINDOW),
  ];
  const meets = (a: Stretch, b: Stretch): number => Math.min(1, sharedMass(a.topic, b.topic));
  const near = (a: Stretch, b: Stretch): number => (nearness(a, b, scale) ?? 0.6) - 0.6;
  const says = (pattern: RegExp, text = ''): number => Number(pattern.test(text));
  return {
    bias: 1,
    was_asked: says(asks, sentences(textAt(-1)).at(-1)),
    was_opened: says(opens, textAt(-1)),
    asks: says(asks, textAt(0)),
    opens: says(opens, textAt(0)),
    refers_back: says(refers_back, sentences(textAt(0)).at(-1)),
    reply_opens: says(opens, textAt(1)),
    substance: Math.min(1, massOf(own.topic) / 4),
    previous_substance: Math.min(1, massOf(previous.topic) / 4),
    meets_previous: meets(own, previous),
    meets_before: meets(own, before),
    reply_meets_before: meets(reply, before),
    reply_meets: meets(reply, own),
    cohesion: Math.min(1, 3 * cohesion(before.topic, after.topic)),
    near_previous: near(own, previous),
    near_across: near(before, after),
    near_reply: near(own, reply),
    near_within: near(span(-WINDOW, -1), previous),
  };
}

/** Whether the signs add up to a change of subject at `lines[at]`. */
export function shiftsAt(lines: readonly Stretch[], at: number, scale: Scale): boolean {
  const { threshold, weights } = models()[lines[at]?.vectors.length ? 'meaning' : 'words'];
  const signs = Object.entries(shiftSigns(lines, at, scale));
  return signs.reduce((sum, [name, value]) => sum + value * (weights[name] ?? 0), 0) > threshold;
}
