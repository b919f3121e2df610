import { randomName } from '../../base/hash.js';
import { isNotice } from '../../features/conversations/index.js';
import { anthropicReply, isOwnBlock, toolUses } from './anthropic-answer.js';
import { AnthropicRelay } from './anthropic-stream.js';
import { filesOf, textOf, withTextLast } from './content.js';
import { type Dialect, requireMessages, roleOf, typedFrame } from './dialect.js';
import { type Json, objectsIn, textIn } from './loose.js';

const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
};

function error(status: number, message: string): Json {
  const type = ERROR_TYPES[status] ?? (status >= 500 ? 'api_error' : 'invalid_request_error');
  return { type: 'error', error: { type, message } };
}

/** Claude Code joins its summaries and notifications to the person's next message, as parts of their own. */
const withoutNotices = (content: unknown): unknown =>
  Array.isArray(content) ? objectsIn(content).filter(({ text }) => !isNotice(textIn(text))) : content;

/** Anthropic's Messages. */
export const anthropic: Dialect = {
  protocol: 'anthropic',
  history: 'messages',
  textPart: 'text',
  entries: requireMessages,
  read: ({ role, content }) => ({
    role: roleOf({ role }),
    text: role === 'assistant' ? textOf(content, '') : textOf(withoutNotices(content)),
    files: filesOf(content),
    calls: toolUses(content),
    results: objectsIn(content)
      .filter(({ type }) => type === 'tool_result')
      .map((result) => ({ id: textIn(result.tool_use_id), text: textOf(result.content) })),
  }),
  system: ({ system }) => textOf(system),
  withSystem: (body, added) => ({ ...body, system: withTextLast(body.system, added) }),
  tool: ({ name, description, schema }) => ({ name, description, input_schema: schema }),
  results: (results) => [
    {
      role: 'user',
      content: results.map(({ id, text }) => ({ type: 'tool_result', tool_use_id: id, content: text })),
    },
  ],
  reply: ({ id, content }) =>
    Array.isArray(content) ? anthropicReply(textIn(id), objectsIn(content)) : undefined,
  merge: (answers, isOwn) => ({
    ...answers.at(-1),
    content: answers
      .flatMap(({ content }) => objectsIn(content))
      .filter((block) => !isOwnBlock(block, isOwn)),
  }),
  relay: (isOwn) => new AnthropicRelay(isOwn),
  say(text, model) {
    const usage = { input_tokens: 0, output_tokens: 0 };
    const head = { id: `msg_${randomName()}`, type: 'message', role: 'assistant', model, usage };
    const end = { stop_reason: 'end_turn', stop_sequence: null };
    const events = [
      { type: 'message_start', message: { ...head, content: [], stop_reason: null, stop_sequence: null } },
      { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: end, usage },
      { type: 'message_stop' },
    ];
    return { answer: { ...head, content: [{ type: 'text', text }], ...end }, frames: events.map(typedFrame) };
  },
  error,
  errorFrame: (message) => typedFrame(error(502, message)),
};
