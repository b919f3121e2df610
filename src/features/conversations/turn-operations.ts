import { z } from 'zod';
import { title } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { startOf } from '../../vault/dates.js';
import { givenMoment } from '../../vault/day-range.js';
import { MAX_MESSAGE_CHARS } from '../../vault/transcript/append.js';
import { updateHandoff, workInput } from '../handoffs/index.js';
import { locate, placeInput, registerProject } from '../projects/index.js';
import { deliveryInput, recordDelivery } from '../recall/index.js';
import { archiveHostTurn, isBlank, type Said } from './turns.js';
import { isErrand, isHeartbeat, keptIn, typedIn } from './typed-text.js';

const text = z.string().max(MAX_MESSAGE_CHARS);
const sentFile = z.object({ name: title.optional(), type: title.optional(), base64: z.base64().optional() });

const message = z.union([
  text,
  z.object({
    id: z.string().min(1).max(500).optional(),
    content: text.optional(),
    text: text.optional(),
    time: z.string().optional(),
    attachments: z.array(sentFile).max(50).optional(),
  }),
]);

function readMessage({ view }: Call, role: Said['role'], given: z.output<typeof message>, receipt: string) {
  const {
    id,
    content,
    text = '',
    time,
    attachments = [],
  } = typeof given === 'string' ? { text: given } : given;
  const zone = view.settings.time_zone;
  const words = role === 'user' ? typedIn(content ?? text) : { text: keptIn(content ?? text), files: [] };
  return {
    role,
    text: words.text,
    files: [...words.files, ...attachments],
    time: time ? startOf(givenMoment(`${role}_message.time`, time, zone), zone) : view.now(),
    sourceId: id ?? `${receipt}:${role}`,
  };
}

export const turnRecord = defineOperation({
  name: 'turn_record',
  description:
    'Archive one finished turn, and report the cards that reached the model in it. Repeating it is harmless. Injected context and app wrappers are left out, and so are heartbeats and requests for titles. In a project, it updates the handoff.',
  role: 'agent',
  effect: 'adds',
  route: 'POST /v1/host/turns',
  uses: ['forgetting', 'log', 'recall'],
  input: deliveryInput.extend({
    user_message: message.describe('Text, or {content, id, time, attachments: [{name, type, base64}]}'),
    assistant_message: message,
    replaces: z
      .string()
      .max(500)
      .optional()
      .describe('The receipt_id, or a message id, of the turn that was regenerated or edited into this one'),
    source: z.string().trim().min(1).max(100).default('host').describe('The name of the app'),
    title: title.optional().describe('Of the conversation'),
    ...placeInput,
    work: workInput,
  }),
  output: z.object({
    status: z.string(),
    reported_by: z.string(),
    delivered_ids: z.array(z.string()),
    message_ids: z.array(z.string()).describe('Empty when there was nothing to archive'),
  }),
  async run(input, call) {
    const { receipt_id, replaces, source, title } = input;
    const { view, project: found } = await locate(call, input);
    const { space, project } = view;
    if (found) await registerProject(call.view, found, space);
    const asked = readMessage(call, 'user', input.user_message, receipt_id);
    const answered = readMessage(call, 'assistant', input.assistant_message, receipt_id);
    const delivery = recordDelivery(call, input);
    const coding = Boolean(input.cwd);
    if (isHeartbeat(asked.text, coding) || isErrand(asked.text, coding))
      return { ...delivery, message_ids: [] };
    const head = { source, conversation: input.window_id, space, project, title };
    const known = call.view.conversation(head)?.messages ?? [];
    const messages = await archiveHostTurn(call.view, head, {
      said: [asked, answered].filter((said) => !isBlank(said)),
      replaces: replaces ? [replaces, `${replaces}:user`, `${replaces}:assistant`] : [],
    });
    await call.forgetting.heed(messages.filter((message) => !known.includes(message)));
    await updateHandoff(view, found, messages, input.work).catch((error) =>
      call.log.warn('A handoff could not be updated', error),
    );
    return { ...delivery, message_ids: messages.map(({ id }) => id) };
  },
});

export const turnOperations = [turnRecord];
