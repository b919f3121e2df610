import { KeepsakeError } from '../../base/errors.js';
import { randomName } from '../../base/hash.js';
import { isObject } from '../../base/json.js';
import { openAiError } from './chat.js';
import { withTextLast } from './content.js';
import { type Dialect, typedFrame } from './dialect.js';
import { objectIn, objectsIn, textIn } from './loose.js';
import { readItem, responsesReply, shownOutput } from './responses-answer.js';
import { ResponsesRelay } from './responses-stream.js';

/** OpenAI's Responses. */
export const responses: Dialect = {
  protocol: 'responses',
  history: 'input',
  textPart: 'input_text',
  entries({ input, prompt, previous_response_id, conversation }) {
    if (typeof input === 'string') return [{ role: 'user', content: input }];
    if (Array.isArray(input) && input.every(isObject)) return input;
    if (input === undefined && (prompt || previous_response_id || conversation)) return [];
    throw new KeepsakeError('invalid', 'input: Expected text or a list of items.');
  },
  read: readItem,
  system: ({ instructions }) => textIn(instructions),
  withSystem: (body, added) => ({ ...body, instructions: withTextLast(body.instructions, added) }),
  tool: ({ name, description, schema }) => ({
    type: 'function',
    name,
    description,
    parameters: schema,
    strict: false,
  }),
  results: (results) =>
    results.map(({ id, text }) => ({ type: 'function_call_output', call_id: id, output: text })),
  reply({ id, status = 'completed', output }) {
    const complete = status === 'completed' || status === 'incomplete';
    return complete && Array.isArray(output) ? responsesReply(textIn(id), output) : undefined;
  },
  merge: (answers, isOwn) => ({
    ...answers.at(-1),
    output: answers.flatMap(({ output }) => shownOutput(objectsIn(output), isOwn)),
  }),
  relay: (isOwn) => new ResponsesRelay(isOwn),
  say(text, model, created_at) {
    const part = { type: 'output_text', text, annotations: [] };
    const item = {
      id: `msg_${randomName()}`,
      type: 'message',
      role: 'assistant',
      status: 'completed',
      content: [part],
    };
    const usage = { input_tokens: 0, output_tokens: 0, total_tokens: 0 };
    const head = { id: `resp_${randomName()}`, object: 'response', created_at, model, error: null };
    const answer = { ...head, status: 'completed', output: [item], usage };
    const place = { item_id: item.id, output_index: 0, content_index: 0 };
    const events = [
      { type: 'response.created', response: { ...head, status: 'in_progress', output: [] } },
      {
        type: 'response.output_item.added',
        output_index: 0,
        item: { ...item, status: 'in_progress', content: [] },
      },
      { type: 'response.content_part.added', ...place, part: { ...part, text: '' } },
      { type: 'response.output_text.delta', ...place, delta: text, logprobs: [] },
      { type: 'response.output_text.done', ...place, text, logprobs: [] },
      { type: 'response.content_part.done', ...place, part },
      { type: 'response.output_item.done', output_index: 0, item },
      { type: 'response.completed', response: answer },
    ];
    return {
      answer,
      frames: events.map((event, sequence_number) => typedFrame({ ...event, sequence_number })),
    };
  },
  error: openAiError,
  errorFrame(message) {
    // The documented event is flat, but OpenAI's own client throws only on a nested `error`.
    const { error } = openAiError(502, message);
    return typedFrame({ ...objectIn(error), type: 'error', code: 'server_error', error });
  },
};
