import { z } from 'zod';
import { findMessage, findRecord } from '../../access/find.js';
import { identifier } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { standingMarks } from '../../recall/marks.js';
import { EVERY_SPACE } from '../../vault/record.js';
import { fitSchema, fitThresholds } from './calibration.js';

const feedback = defineOperation({
  name: 'recall_feedback',
  description:
    'Mark a memory as useful or not useful for a message. Marks stay on this machine, and calibrate fits the thresholds to them.',
  role: 'owner',
  effect: 'adds',
  uses: ['recall'],
  input: z.object({ query: z.string().min(1).max(8000), id: identifier, useful: z.boolean() }),
  output: z.object({ marks: z.number() }),
  run({ query, id, useful }, { view, recall }) {
    const message = view.storedMessage(id) && findMessage(view, id);
    const marked = message ? { id, space: message.head.space } : findRecord(view, id);
    const space = marked.space === EVERY_SPACE ? view.space : marked.space;
    recall.marks.append({ query: view.redactor.redact(query), id: marked.id, space, useful });
    return { marks: standingMarks(recall.marks.entries).length };
  },
});

const calibrate = defineOperation({
  name: 'calibrate',
  description:
    "Fit the recall thresholds to the present models, from built-in examples and the person's marks. Without write, only report.",
  role: 'owner',
  effect: 'changes',
  uses: ['activities', 'log', 'models', 'places', 'recall'],
  input: z.object({ write: z.boolean().default(false) }),
  output: z.object({
    embedder: z.string().nullable(),
    reranker: z.string().nullable(),
    marks: z.number(),
    thresholds: z.array(fitSchema),
    written: z.boolean(),
  }),
  async run({ write }, { view, recall, models, places, log, activities }) {
    await view.index.settled();
    const { fits, marks } = await activities.run('Calibrating', 'items', (progress) =>
      fitThresholds({ view, recall, models, stateFolder: places.state, log, progress }),
    );
    for (const { setting, current, fitted } of write ? fits : [])
      if (fitted !== current) await view.vault.setSetting(['recall', setting], fitted);
    const names = {
      embedder: models.embedder.current?.name ?? null,
      reranker: models.reranker.current?.name ?? null,
    };
    return { ...names, marks, thresholds: fits, written: write };
  },
});

export const calibrationOperations = [feedback, calibrate];
