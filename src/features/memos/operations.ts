import { z } from 'zod';
import { findRecord } from '../../access/find.js';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { oneLine } from '../../base/text.js';
import { count, identifier, title } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { writtenView } from '../../operations/views.js';
import { startOf } from '../../vault/dates.js';
import { givenMoment } from '../../vault/day-range.js';
import { derivedId } from '../../vault/ids.js';
import { byNewest, EVERY_SPACE, isKind } from '../../vault/record.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import { createRecord, type Edit, updateRecord } from '../../vault/write-record.js';
import { requireText, titleFrom } from '../records/index.js';
import { REPEAT_RULES } from './kinds.js';
import { deliveriesOf, endOf, isSpent, type Memo, memoStatus } from './schedule.js';

const STATUSES = ['active', 'done', 'archived', 'deleted'] as const;
const content = z.string().max(4000);
const limit = count(0, 100_000).optional().meta({ advanced: true });

const schedule = z.object({
  repeat_rule: z.enum(REPEAT_RULES).optional().describe('Default: every_n_rounds'),
  interval_rounds: count(1, 10_000).optional().describe('Default: 6'),
  start_at: z.string().optional().describe('Not before this day or time'),
  end_at: z.string().optional(),
  window: z.string().max(500).optional().meta({ advanced: true }),
  daily_limit: limit,
  max_injections: limit,
  cooldown_minutes: limit,
});
const renamed = { next_due_at: 'start_at', session_id: 'window', id: 'memo_id' };

function requireOrder(view: View, given: z.output<typeof schedule>, old?: Memo): void {
  const zone = view.settings.time_zone;
  const [start, end] = (['start_at', 'end_at'] as const).map((key) => {
    const written = given[key];
    return written ? startOf(givenMoment(key, written, zone), zone) : (written ?? old?.fields[key]);
  });
  if ((given.start_at || given.end_at) && start && end && endOf(end) <= Date.parse(start))
    throw new KeepsakeError('invalid', 'end_at: The end must not come before the start.');
}

/** An empty string removes its key. */
function scheduleFields(view: View, given: z.output<typeof schedule>, old?: Memo): Record<string, unknown> {
  requireOrder(view, given, old);
  const fields = Object.entries(given).map(([key, value]) => {
    if (value === '') return [key, undefined];
    const moment = key.endsWith('_at') ? givenMoment(key, String(value), view.settings.time_zone) : undefined;
    return [key, moment?.time ?? moment?.day ?? value];
  });
  return Object.fromEntries(fields);
}

const memoView = writtenView.extend({
  title: z.string(),
  content: z.string(),
  status: z.string().describe('archived also once it has expired or had all its deliveries'),
  repeat_rule: z.enum(REPEAT_RULES),
  interval_rounds: z.number(),
  start_at: z.string().optional(),
  end_at: z.string().optional(),
  window: z.string().optional(),
  daily_limit: z.number(),
  max_injections: z.number(),
  cooldown_minutes: z.number(),
  delivered: z.number(),
  last_delivered: z.string().nullable(),
});

function viewMemo(view: View, memo: Memo): z.output<typeof memoView> {
  const { id, path, rev, title, body, fields } = memo;
  const past = deliveriesOf(view, memo);
  const delivery = { delivered: past.length, last_delivered: past.at(-1)?.time ?? null };
  return { id, path, rev, title, content: body, status: memoStatus(view, memo), ...fields, ...delivery };
}

function editableMemo({ view, caller }: Call, id: string): Memo {
  const alias = derivedId('memo', view.space, id);
  const record = findRecord(view, view.get(alias) ? alias : id);
  if (!isKind(record, 'memo')) throw new KeepsakeError('invalid', `memo_id: "${id}" is a ${record.kind}.`);
  if (record.space === EVERY_SPACE && caller.role !== 'owner')
    throw new KeepsakeError('forbidden', 'Only the owner can change a memo that all spaces share.');
  return record;
}

const create = defineOperation({
  name: 'memo_create',
  description: 'Leave a reminder that is shown to you in later turns of any chat, on a schedule.',
  role: 'agent',
  feature: 'memos',
  tool: true,
  effect: 'adds',
  renamed,
  input: z.object({
    content,
    title: title.optional(),
    memo_id: identifier.optional().meta({ advanced: true }),
    ...schedule.shape,
  }),
  output: memoView,
  async run({ content, title = '', memo_id, ...given }, { view, newId }) {
    const body = redactMemory(requireText(content), view.redactor);
    const memo = await createRecord(view.vault, {
      kind: 'memo',
      id: memo_id ? derivedId('memo', view.space, memo_id) : newId('memo'),
      title: oneLine(title) || titleFrom(body),
      body,
      space: view.space,
      fields: {
        created: view.now(),
        status: 'active',
        repeat_rule: 'every_n_rounds',
        ...scheduleFields(view, given),
      },
    });
    return viewMemo(view, memo);
  },
});

const list = defineOperation({
  name: 'memo_list',
  description: 'List reminders, newest first.',
  role: 'agent',
  feature: 'memos',
  tool: true,
  effect: 'reads',
  input: z.object({
    status: z.enum([...STATUSES, 'all']).default('active'),
    limit: count(1, 1000).default(50),
  }),
  output: z.object({ memos: z.array(memoView) }),
  run: ({ status, limit }, { view }) => ({
    memos: view
      .for('search')
      .ofKind('memo')
      .sort(byNewest)
      .map((memo) => viewMemo(view, memo))
      .filter((memo) => (status === 'all' ? memo.status !== 'deleted' : memo.status === status))
      .slice(0, limit),
  }),
});

const update = defineOperation({
  name: 'memo_update',
  description: 'Change a reminder, or end it with status done. A spent one that is reworded comes again.',
  role: 'agent',
  feature: 'memos',
  tool: true,
  effect: 'changes',
  renamed,
  input: z.object({
    memo_id: identifier,
    content: content.optional(),
    title: title.optional(),
    status: z.enum(STATUSES).optional(),
    rev: z.string().optional().meta({ advanced: true }),
    ...schedule.shape,
  }),
  output: memoView,
  async run({ memo_id, content, title, status, rev, ...given }, call) {
    const { view } = call;
    const body = content === undefined ? undefined : redactMemory(requireText(content), view.redactor);
    const edit = (old: Memo): Edit => {
      const reworded = body !== undefined && body.trim() !== old.body;
      const renewed = (reworded || given.start_at || status === 'active') && isSpent(view, old);
      const fields = {
        ...(reworded && old.title === titleFrom(old.body) && { title: titleFrom(body) }),
        ...(title && { title: oneLine(title) }),
        ...(status && { status }),
        ...(renewed && {
          earlier_deliveries: (old.fields.earlier_deliveries ?? 0) + deliveriesOf(view, old).length,
        }),
        ...scheduleFields(view, given, old),
      };
      return { body, fields };
    };
    const memo = await updateRecord(view.vault, editableMemo(call, memo_id), edit, rev);
    return viewMemo(view, memo);
  },
});

export const memoOperations = [create, list, update];
