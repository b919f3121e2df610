import type { ServerResponse } from 'node:http';

/** What a scripted model answers, in any protocol. */
export interface Answer {
  text?: string;
  thinking?: string;
  calls?: { id: string; name: string; input: object }[];
}

const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

function chat({ text, thinking, calls = [] }: Answer) {
  const head = { id: 'chatcmpl-1', created: 1, model: 'm', vendor_field: 7 };
  const finish_reason = calls.length ? 'tool_calls' : 'stop';
  const tool_calls = calls.map(({ id, name, input }) => ({
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  const message = {
    role: 'assistant',
    content: text ?? null,
    reasoning_content: thinking,
    ...(calls.length && { tool_calls }),
  };
  const deltas = [
    { role: 'assistant', reasoning_content: thinking },
    ...(text ? halves(text).map((content) => ({ content })) : []),
    ...tool_calls.map((call, index) => ({
      tool_calls: [{ ...call, index, function: { ...call.function, arguments: '' } }],
    })),
    // The fragments of parallel calls take turns.
    ...[0, 1].flatMap((half) =>
      tool_calls.map((call, index) => ({
        tool_calls: [{ index, function: { arguments: halves(call.function.arguments)[half] } }],
      })),
    ),
  ];
  const chunk = (delta, finish_reason = null) => ({
    ...head,
    object: 'chat.completion.chunk',
    choices: [{ index: 0, delta, finish_reason }],
  });
  return {
    whole: { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }] },
    events: [...deltas.map((delta) => chunk(delta)), chunk({}, finish_reason), '[DONE]'],
  };
}

function messages({ text, thinking, calls = [] }: Answer) {
  const blocks = [
    ...(thinking
      ? [
          {
            whole: { type: 'thinking', thinking, signature: 'sig' },
            start: { thinking: '', signature: '' },
            deltas: [
              { type: 'thinking_delta', thinking },
              { type: 'signature_delta', signature: 'sig' },
            ],
          },
        ]
      : []),
    ...(text
      ? [
          {
            whole: { type: 'text', text },
            start: { text: '' },
            deltas: halves(text).map((text) => ({ type: 'text_delta', text })),
          },
        ]
      : []),
    ...calls.map((call) => ({
      whole: { type: 'tool_use', ...call },
      start: { input: {} },
      deltas: halves(JSON.stringify(call.input)).map((partial_json) => ({
        type: 'input_json_delta',
        partial_json,
      })),
    })),
  ];
  const head = {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model: 'm',
    usage: { input_tokens: 3, cache_read_input_tokens: 4, output_tokens: 5 },
  };
  const stop_reason = calls.length ? 'tool_use' : 'end_turn';
  return {
    whole: { ...head, content: blocks.map(({ whole }) => whole), stop_reason },
    events: [
      { type: 'message_start', message: { ...head, content: [] } },
      ...blocks.flatMap(({ whole, start, deltas }, index) => [
        { type: 'content_block_start', index, content_block: { ...whole, ...start } },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 5 } },
      { type: 'message_stop' },
    ],
  };
}

let responseCount = 0;

function responses({ text, thinking, calls = [] }: Answer) {
  const part = { type: 'output_text', text, annotations: [] };
  const output = [
    ...(thinking ? [{ id: `rs_${thinking}`, type: 'reasoning', summary: [] }] : []),
    ...(text ? [{ id: 'msg_1', type: 'message', role: 'assistant', content: [part] }] : []),
    ...calls.map(({ id, name, input }) => ({
      id: `fc_${id}`,
      type: 'function_call',
      call_id: id,
      name,
      arguments: JSON.stringify(input),
    })),
  ];
  const whole = { id: `resp_${++responseCount}`, object: 'response', status: 'completed', output };
  const events = [
    { type: 'response.created', response: { ...whole, status: 'in_progress', output: [] } },
    ...output.flatMap((item, output_index) => [
      {
        type: 'response.output_item.added',
        output_index,
        item: { ...item, ...('content' in item ? { content: [] } : { arguments: '' }) },
      },
      ...('content' in item
        ? [
            {
              type: 'response.content_part.added',
              output_index,
              content_index: 0,
              part: { ...part, text: '' },
            },
            ...halves(text!).map((delta) => ({
              type: 'response.output_text.delta',
              output_index,
              content_index: 0,
              delta,
            })),
          ]
        : 'arguments' in item
          ? [{ type: 'response.function_call_arguments.delta', output_index, delta: item.arguments }]
          : []),
      { type: 'response.output_item.done', output_index, item },
    ]),
    { type: 'response.completed', response: whole },
  ];
  return { whole, events: events.map((event, sequence_number) => ({ ...event, sequence_number })) };
}

/** The answer in the protocol of the route: as one body, and as the frames of a stream. */
export function wireFormOf(url: string, answer: Answer) {
  const { whole, events } = (
    url.endsWith('/messages') ? messages : url.endsWith('/responses') ? responses : chat
  )(answer);
  const frames = events.map((event) =>
    typeof event === 'string'
      ? `data: ${event}\n\n`
      : `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
  );
  return { whole, frames };
}

export function startStream(response: ServerResponse, frames: string[]) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const frame of frames) response.write(frame);
  return response;
}
