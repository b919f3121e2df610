import { z } from 'zod';
import { lookUp } from '../../access/find.js';
import { isObject } from '../../base/json.js';
import { count, identifier, MAX_CONTENT_CHARS, several } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { cardSchema } from '../../recall/cards.js';
import { deliverySchema } from '../../recall/deliveries.js';
import { factsIn } from '../../recall/lines.js';
import { traceSchema } from '../../recall/trace.js';
import { placeInput, viewAt } from '../projects/index.js';
import { wordsOf } from '../records/index.js';
import { recallObjection } from './objection.js';

const share = z.number().min(0).max(1);
const name = z.string().min(1).max(500);

/** Text, or the text parts of a list of content blocks. */
const turnText = z.union([
  z.string(),
  z.null().transform(() => ''),
  z
    .array(z.unknown())
    .transform((parts) => parts.map((part) => (isObject(part) ? (part.text ?? '') : '')).join('\n')),
]);

/** Hosts may write `scene:ID`. */
function plainIds({ view }: Call, ids: readonly string[] = []): string[] {
  return ids.map((id) => lookUp(view, id)?.id ?? id.replace(/^excerpt:/, ''));
}

const hookRecall = defineOperation({
  name: 'hook_recall',
  description:
    'What should be remembered for this message: the facts that bear on it, and at most a few cards. The host adds additional_context to the prompt.',
  role: 'agent',
  effect: 'reads',
  route: 'POST /api/hook/recall',
  renamed: { message: 'query', prompt: 'query', max_cards: 'max_notes', direct_threshold: 'admit_threshold' },
  uses: ['recall'],
  input: z.object({
    query: z.string().max(MAX_CONTENT_CHARS),
    session_id: name.default('main').describe('The window: cooldown is kept for each'),
    recent_messages: z.array(z.object({ role: z.string(), content: turnText })).default([]),
    ...placeInput,
    personal: z
      .boolean()
      .default(false)
      .describe('For the owner: bring up private life in a project too, as in a chat'),
    max_notes: count(0, 5).optional(),
    max_chars: count(160, 2400).optional().describe('For each card; default 1,200'),
    max_context_chars: count(160, 12_000).optional().describe('For additional_context; default 4,200'),
    delivered_ids: several(identifier).optional().describe('On cooldown, besides recorded deliveries'),
    exclude_ids: several(identifier).optional(),
    simulation: z
      .boolean()
      .optional()
      .describe('A trial: no recorded cooldown, no stored trace, and the thresholds below apply'),
    vector_threshold: share.optional(),
    cue_threshold: share.optional(),
    admit_threshold: share.optional(),
  }),
  output: z.object({
    ok: z.literal(true),
    cards: z.array(cardSchema),
    facts: z.array(z.object({ id: z.string(), text: z.string(), since: z.string().nullable() })),
    recalled_ids: z.array(z.string()),
    additional_context: z.string(),
    injected: z.literal(false),
    debug: traceSchema,
  }),
  async run(input, call) {
    const { vector_threshold, cue_threshold, admit_threshold, simulation } = input;
    const overrides = {
      max_cards: input.max_notes,
      ...(simulation && { vector_threshold, cue_threshold, admit_threshold }),
    };
    const { cards, lines, context, trace } = await call.recall.run({
      query: input.query,
      recent: input.recent_messages,
      window: input.session_id,
      view: (await viewAt(call, input)).withPersonal(input.personal),
      excludeIds: plainIds(call, input.exclude_ids),
      deliveredIds: plainIds(call, input.delivered_ids),
      settings: Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined)),
      cardChars: input.max_chars,
      contextChars: input.max_context_chars,
      simulation,
    });
    return {
      ok: true,
      cards,
      facts: factsIn(lines).map((fact) => ({
        id: fact.id,
        text: wordsOf(fact),
        since: fact.fields.since ?? fact.date ?? null,
      })),
      recalled_ids: trace.recalled_ids,
      additional_context: context,
      injected: false,
      debug: trace,
    } as const;
  },
});

export const deliveryInput = z.object({
  receipt_id: name,
  window_id: name,
  delivered_ids: several(identifier, 500).default([]),
});

export function recordDelivery(call: Call<'recall'>, input: z.output<typeof deliveryInput>) {
  const { receipt_id, window_id } = input;
  const { delivered_ids } = call.recall.deliveries.record({
    receipt_id,
    window_id,
    delivered_ids: plainIds(call, input.delivered_ids),
    space: call.view.space,
    reported_by: 'host',
    time: call.view.now(),
  });
  return { status: 'recorded', reported_by: 'host', delivered_ids };
}

const deliveryRecord = defineOperation({
  name: 'delivery_record',
  description:
    'Report the cards that reached the model in one finished turn, even none. This starts their cooldown. Repeating it is harmless.',
  role: 'agent',
  effect: 'adds',
  route: 'POST /v1/host/deliveries',
  uses: ['recall'],
  input: deliveryInput,
  output: z.object({ status: z.string(), reported_by: z.string(), delivered_ids: z.array(z.string()) }),
  run: (input, call) => recordDelivery(call, input),
});

const deliveryList = defineOperation({
  name: 'delivery_list',
  description: 'What was delivered, newest first.',
  role: 'agent',
  effect: 'reads',
  route: 'GET /v1/host/deliveries',
  uses: ['recall'],
  input: z.object({
    limit: count(1, 200).default(80),
    before_id: count(0, Number.MAX_SAFE_INTEGER).optional(),
  }),
  output: z.object({
    items: z.array(deliverySchema),
    has_more: z.boolean(),
    next_before_id: z.number().nullable(),
  }),
  run({ limit, before_id = Number.POSITIVE_INFINITY }, { recall, view }) {
    const earlier = recall.deliveries.all
      .filter((delivery) => view.covers(delivery) && delivery.id < before_id)
      .reverse();
    const has_more = earlier.length > limit;
    return {
      items: earlier.slice(0, limit),
      has_more,
      next_before_id: has_more ? (earlier[limit - 1]?.id ?? null) : null,
    };
  },
});

const recallTraces = defineOperation({
  name: 'recall_traces',
  description: 'The latest recalls, newest first, with what each stage kept or dropped and why.',
  role: 'owner',
  effect: 'reads',
  uses: ['recall'],
  input: z.object({ limit: count(1, 100).default(20) }),
  output: z.object({ traces: z.array(traceSchema) }),
  run: ({ limit }, { recall, view }) => ({
    traces: recall.traces.entries
      .filter((trace) => view.covers(trace))
      .slice(-limit)
      .reverse(),
  }),
});

export const recallOperations = [hookRecall, deliveryRecord, deliveryList, recallTraces, recallObjection];
