import { z } from 'zod';
import { clip } from '../../base/text.js';
import { recordTest } from '../../memory/find-records.js';
import { newestFirst } from '../../memory/newest-first.js';
import { count } from '../arguments.js';
import { defineOperation } from '../operation.js';

const garden = defineOperation({
  name: 'garden_list',
  description: 'The newest Scenes and Events, with what places and colours them in the garden.',
  role: 'owner',
  effect: 'reads',
  input: z.object({ limit: count(1, 50_000).default(20_000) }),
  output: z.object({
    flowers: z.array(
      z.object({
        id: z.string(),
        kind: z.string(),
        title: z.string(),
        date: z.string().optional(),
        domain: z.string().optional(),
        favorite: z.boolean(),
      }),
    ),
    total: z.number(),
  }),
  run({ limit }, { vault, scope }) {
    const records = newestFirst(vault.catalog).filter(
      recordTest(vault, scope, { kinds: ['scene', 'event'] }),
    );
    const flowers = records.slice(0, limit).map(({ id, kind, title, date, domain, favorite }) => ({
      ...{ id, kind, date, domain, favorite },
      title: clip(title, 60),
    }));
    return { flowers, total: records.length };
  },
});

export const gardenOperations = [garden];
