import { z } from 'zod';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import { count, identifier, several } from '../../operations/arguments.js';
import type { Services } from '../../operations/operation.js';
import { defineOperation } from '../../operations/operation.js';
import { wrapContext } from '../../recall/wrapper.js';
import { RESUMED_MESSAGES } from '../../vault/settings/gateway.js';
import { placeInput, viewAt } from '../projects/index.js';
import { type ResumeItem, type ResumeRequest, renderResumeItem, resumeItem, resumePacket } from './packet.js';

/** The most that the gateway adds to a chat. */
export const MAX_RESUME_CHARS = 160_000;
const PAGE_CHARS = 16_000;
const PAGE_ITEMS = 50;

const pagedItem = resumeItem.extend({ body_offset: z.number(), body_complete: z.boolean() });

/** The packet that the settings choose. It never mixes spaces or projects, not even for the owner. */
export function packetFor(
  { events }: Pick<Services, 'events'>,
  view: View,
  request: Partial<ResumeRequest>,
): ResumeItem[] {
  return resumePacket(view.inSpace().inProject().for('export'), {
    selection: view.settings.resume,
    inContext: () => false,
    isSettled: (message) => events.isSettled(message),
    ...request,
  });
}

/** A body that is longer than a page goes on in the next. */
function pageOf(packet: readonly ResumeItem[], start: { item: number; offset: number }) {
  const items: z.output<typeof pagedItem>[] = [];
  let { item, offset } = start;
  for (let room = PAGE_CHARS, next = packet[item]; next && items.length < PAGE_ITEMS; next = packet[item]) {
    const rest = next.body_md.slice(offset);
    if (rest.length > room && items.length > 0) break;
    const body_md = rest.length > room ? rest.slice(0, room).replace(/[\ud800-\udbff]$/, '') : rest;
    const body_complete = body_md.length === rest.length;
    items.push({ ...next, body_md, body_offset: offset, body_complete });
    room -= body_md.length;
    [item, offset] = body_complete ? [item + 1, 0] : [item, offset + body_md.length];
    if (!body_complete) break;
  }
  return { items, next: item < packet.length ? `${item}.${offset}` : undefined };
}

const resume = defineOperation({
  name: 'resume',
  description:
    'Pick up where the last chat window left off: what the user chose to carry over. Follow next_cursor to the end.',
  role: 'agent',
  tool: 'resume',
  effect: 'reads',
  route: 'POST /v1/extensions/resume',
  uses: ['events'],
  input: z.object({
    cursor: z.string().max(100).optional(),
    window_id: z
      .string()
      .max(500)
      .optional()
      .describe('The new window, whose own messages are left out')
      .meta({ advanced: true }),
    source_session_id: z
      .string()
      .max(500)
      .optional()
      .describe('Take messages from this conversation alone')
      .meta({ advanced: true }),
    selection: z
      .object({
        shadow: z.boolean(),
        favorites: z.boolean(),
        events: count(0, 100),
        memory_ids: several(identifier, 200),
        messages: z.enum(RESUMED_MESSAGES),
        recent_messages: count(1, 500),
        message_ids: several(identifier, 200),
      })
      .partial()
      .optional()
      .describe('In place of the settings under resume')
      .meta({ advanced: true }),
    with_text: z
      .boolean()
      .optional()
      .describe('Also give the whole packet as one text for a prompt')
      .meta({ advanced: true }),
    ...placeInput,
  }),
  output: z.object({
    collection_id: z.string(),
    total_items: z.number(),
    total_chars: z.number(),
    excess_chars: z.number().meta({ advanced: true, description: 'By how much it is too large for /resume' }),
    items: z.array(pagedItem),
    has_more: z.boolean(),
    next_cursor: z.string().nullable(),
    injected: z.literal(false),
    text: z.string().optional(),
  }),
  async run(input, call) {
    const { settings } = call.view;
    const packet = packetFor(call, await viewAt(call, input), {
      selection: Object.assign({ ...settings.resume }, input.selection),
      source: input.source_session_id,
      inContext: ({ head }) => head.conversation === input.window_id,
    });
    const whole = packet.map(renderResumeItem).join('\n\n');
    const collection_id = digest(whole, 12);
    const [, collection, item, offset] =
      /^(\w+)\.(\d+)\.(\d+)$/.exec(input.cursor || `${collection_id}.0.0`) ?? [];
    if (!collection) throw new KeepsakeError('invalid', 'cursor: Give the next_cursor of the page before.');
    if (collection !== collection_id)
      throw new KeepsakeError(
        'conflict',
        'The packet has changed since that page. Start again with no cursor.',
      );
    const { items, next } = pageOf(packet, { item: Number(item), offset: Number(offset) });
    return {
      collection_id,
      total_items: packet.length,
      total_chars: whole.length,
      excess_chars: Math.max(0, packet.map(renderResumeItem).join('').length - MAX_RESUME_CHARS),
      items,
      has_more: next !== undefined,
      next_cursor: next ? `${collection_id}.${next}` : null,
      injected: false,
      ...(input.with_text && { text: whole && wrapContext(whole, settings.language) }),
    } as const;
  },
});

export const resumeOperations = [resume];
