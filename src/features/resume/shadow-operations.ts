import { z } from 'zod';
import { findRecord } from '../../access/find.js';
import { count, identifier, several, title } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { briefView, viewBrief, writtenView } from '../../operations/views.js';
import { sectionsOf, shadowsIn, withInherited, writeShadow } from './shadows.js';

const view = z.string().max(10_000);

const write = defineOperation({
  name: 'window_shadow_write',
  description:
    'Before this chat window closes, leave a note for your next one, in the first person. Leave out a view that has not changed.',
  role: 'agent',
  feature: 'window_shadows',
  tool: true,
  effect: 'changes',
  input: z.object({
    window_id: z
      .string()
      .min(1)
      .max(500)
      .optional()
      .describe('Writing for the same window again revises its shadow'),
    title: title.optional(),
    user_view: view.optional().describe('How I see you'),
    self_view: view.optional().describe('How I see myself'),
    recent_events: z.string().max(50_000).optional().describe('What happened here'),
    content: z.string().max(70_000).optional().meta({ advanced: true }),
    scene_ids: several(identifier, 100).default([]).meta({ advanced: true }),
  }),
  output: writtenView,
  run({ window_id, title, content = '', scene_ids, ...sections }, { view, newId }) {
    const ownSpace = view.inSpace();
    return writeShadow(ownSpace, {
      id: newId('shadow'),
      window: window_id,
      title,
      sections: { ...sectionsOf(content), ...sections },
      scenes: scene_ids.map((id) => findRecord(ownSpace, id)),
    });
  },
});

const shadowView = briefView.extend({
  index: z.number(),
  rev: z.string(),
  window_id: z.string().nullable(),
  user_view: z.string(),
  self_view: z.string(),
  recent_events: z.string(),
  inherited_from: z.object({ user_view: z.string().optional(), self_view: z.string().optional() }),
  scene_ids: z.array(z.string()),
});

const read = defineOperation({
  name: 'window_shadow_read',
  description: 'Read the notes that earlier chat windows left.',
  role: 'agent',
  feature: 'window_shadows',
  tool: true,
  effect: 'reads',
  input: z.object({
    index: z
      .union([count(1, 100_000).transform((index) => [index]), several(count(1, 100_000), 100)])
      .default([1])
      .describe('1 is the newest; "1,3,5" reads several'),
  }),
  output: z.object({ shadows: z.array(shadowView), total: z.number() }),
  run({ index: wanted }, { view }) {
    const all = shadowsIn(view);
    const shadows = wanted.flatMap((index) => {
      const shadow = all[index - 1];
      if (!shadow) return [];
      const { window = null, scenes } = shadow.fields;
      const scene_ids = scenes.flatMap(({ id }) => id ?? []);
      return {
        ...viewBrief(shadow),
        ...withInherited(shadow, all),
        index,
        rev: shadow.rev,
        window_id: window,
        scene_ids,
      };
    });
    return { shadows, total: all.length };
  },
});

export const shadowOperations = [write, read];
