import { z } from 'zod';
import { findRecord } from '../../access/find.js';
import { identifier, query } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { fold, mentions } from '../../search/tokenizer.js';
import { KINDS } from '../../vault/kinds.js';
import { placeInput, viewAt } from '../projects/index.js';

export const recallObjection = defineOperation({
  name: 'recall_objection',
  description:
    "What keeps one memory out of a recall before any search. With nothing, the trial's trace tells the rest.",
  role: 'owner',
  effect: 'reads',
  input: z.object({ identifier, query, ...placeInput }),
  output: z.object({ reason: z.string().nullable() }),
  async run(input, call) {
    const view = (await viewAt(call, input)).inSpace().inProject().for('recall');
    const record = findRecord(call.view, input.identifier);
    if (KINDS[record.kind].reach !== 'automatic') return { reason: 'Its kind is found only by searching.' };
    if (!view.covers({ space: record.space })) return { reason: 'It belongs to another space.' };
    if (!view.covers(record)) return { reason: 'It comes up only within its own project.' };
    return { reason: view.objection(record, (name) => mentions(fold(input.query), name)) ?? null };
  },
});
