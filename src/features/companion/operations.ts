import { z } from 'zod';
import { KeepsakeError } from '../../base/errors.js';
import { count, several } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { briefView, viewBrief } from '../../operations/views.js';
import { dreamsIn } from './dreams.js';
import { presentMood, readingsIn } from './mood.js';

const levels = z.record(z.string(), z.number());
const mood = z.object({ affect: levels, relationship: levels });

const readMood = defineOperation({
  name: 'mood_read',
  description: "The assistant's mood as it is now, with levels from 0 to 1, and its latest readings.",
  role: 'agent',
  feature: 'mood',
  tool: 'mood',
  effect: 'reads',
  input: z.object({ limit: count(0, 2000).default(5) }),
  output: mood.extend({
    readings: z.array(mood.extend({ time: z.string(), thought: z.string(), replies: z.array(z.string()) })),
    total: z.number(),
  }),
  run: ({ limit }, { view }) => ({
    ...presentMood(view, view.space),
    ...readingsIn(view, view.space, limit),
  }),
});

const readDreams = defineOperation({
  name: 'dream_read',
  description: 'Read your dreams. They are imagined: nothing in them happened.',
  role: 'agent',
  feature: 'dream_read',
  tool: 'dream_read',
  effect: 'reads',
  input: z.object({
    index: z
      .preprocess(
        (value: number | string | number[]) => (typeof value === 'number' ? [value] : value),
        several(count(1, 1_000_000), 20),
      )
      .optional()
      .describe('1 is the newest, and the default'),
    limit: count(1, 1000)
      .default(1)
      .meta({ advanced: true, description: 'Without index: this many of the newest' }),
  }),
  output: z.object({
    dreams: z.array(
      briefView.extend({
        index: z.number(),
        imagined: z.literal(true),
        body: z.string(),
        told: z.string().nullable().describe('When a chat was told it'),
      }),
    ),
    total: z.number(),
  }),
  run({ index, limit }, { view }) {
    const all = dreamsIn(view.inSpace());
    const dreams = (index ?? all.slice(0, limit).map((_, at) => at + 1)).flatMap((place) => {
      const dream = all[place - 1];
      if (!dream && all.length > 0)
        throw new KeepsakeError('not_found', `index: There are only ${all.length} dreams.`);
      return dream
        ? [
            {
              ...viewBrief(dream),
              index: place,
              imagined: true as const,
              body: dream.body,
              told: dream.fields.told ?? null,
            },
          ]
        : [];
    });
    return { dreams, total: all.length };
  },
});

const runChores = defineOperation({
  name: 'chores_run',
  description:
    'Do now what is switched on and due: filing Events into Arcs, proposing relations, the mood, and the dream.',
  role: 'owner',
  effect: 'changes',
  uses: ['routine'],
  input: z.object({}),
  output: z.object({
    attempted: z.record(z.string(), z.number()).describe('By switch'),
    missing: z.array(z.string()).describe('What could not be done, and why'),
  }),
  run: async (_input, { routine }) => ({ attempted: await routine.run(), missing: routine.missing() }),
});

export const companionOperations = [readMood, readDreams, runChores];
