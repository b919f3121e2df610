import { tryParseJson } from '../../base/json.js';
import { toolUses } from '../protocols/anthropic-answer.js';
import { Blocks } from '../protocols/anthropic-stream.js';
import { DONE } from '../protocols/chat-stream.js';
import { textOf } from '../protocols/content.js';
import { dataFrame, type Frame } from '../protocols/dialect.js';
import { type Json, numberIn, objectIn, objectsIn, textIn } from '../protocols/loose.js';
import { detailOf, isThought, type Thoughts } from './thoughts.js';

const FINISH_REASONS: Record<string, string> = {
  tool_use: 'tool_calls',
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  refusal: 'content_filter',
};

const finishReason = (stop: unknown): string => FINISH_REASONS[textIn(stop)] ?? 'stop';

function usageOf(usage: Json): Json {
  const cached_tokens = numberIn(usage.cache_read_input_tokens);
  const prompt_tokens =
    numberIn(usage.input_tokens) + numberIn(usage.cache_creation_input_tokens) + cached_tokens;
  const completion_tokens = numberIn(usage.output_tokens);
  const total_tokens = prompt_tokens + completion_tokens;
  return { prompt_tokens, completion_tokens, total_tokens, prompt_tokens_details: { cached_tokens } };
}

/** A Messages answer as a chat completion. Any other body comes back as it is. */
export function fromAnthropic(answer: Json, thoughts: Thoughts, created: number): Json {
  if (!Array.isArray(answer.content)) return answer;
  const content = objectsIn(answer.content);
  thoughts.keep(content);
  const thinking = content.filter(isThought);
  const tool_calls = toolUses(content).map(({ id, name, input }) => ({
    id,
    type: 'function',
    function: { name, arguments: input },
  }));
  const message = {
    role: 'assistant',
    content: textOf(content, '') || (tool_calls.length > 0 ? null : ''),
    ...(thinking.length > 0 && {
      reasoning_content: thinking.map((block) => textIn(block.thinking)).join(''),
      reasoning_details: thinking.map(detailOf),
    }),
    ...(tool_calls.length > 0 && { tool_calls }),
  };
  return {
    id: answer.id,
    object: 'chat.completion',
    created,
    model: answer.model,
    choices: [{ index: 0, message, logprobs: null, finish_reason: finishReason(answer.stop_reason) }],
    usage: usageOf(objectIn(answer.usage)),
  };
}

/** Returns a function that turns each event of one Messages stream into chat completion chunks. */
export function streamFromAnthropic(
  request: Json,
  thoughts: Thoughts,
  created: number,
): (frame: Frame) => Frame[] {
  const blocks = new Blocks();
  const calls: unknown[] = [];
  let [head, usage, stop]: [Json, Json, unknown] = [{}, {}, undefined];
  const chunk = (delta: Json, finish_reason: string | null = null): Frame =>
    dataFrame({ ...head, choices: [{ index: 0, delta, finish_reason }] });

  function callDelta(
    { type, index: at, delta }: Json,
    { id, name, input }: Json,
    json: string,
  ): Json | undefined {
    if (type === 'content_block_start')
      return { index: calls.push(at) - 1, id, type: 'function', function: { name, arguments: '' } };
    // A call with no arguments streams no fragment, and a client would parse the empty string.
    const closing = json === '' ? JSON.stringify(input ?? {}) : '';
    const fragment = type === 'content_block_stop' ? closing : textIn(objectIn(delta).partial_json);
    return fragment === '' ? undefined : { index: calls.indexOf(at), function: { arguments: fragment } };
  }

  function blockDelta(event: Json, content: Json, json: string): Json | undefined {
    if (content.type === 'tool_use') {
      const call = callDelta(event, content, json);
      return call && { tool_calls: [call] };
    }
    if (event.type === 'content_block_stop')
      return isThought(content)
        ? { reasoning_details: [detailOf(content, numberIn(event.index))] }
        : undefined;
    const { text, thinking } = objectIn(event.delta ?? event.content_block);
    return text ? { content: text } : thinking ? { reasoning_content: thinking } : undefined;
  }

  return (frame) => {
    const event = objectIn(tryParseJson(frame.data));
    const block = blocks.take(event);
    const delta = block && blockDelta(event, block.content, block.json);
    if (delta) return [chunk(delta)];
    switch (event.type) {
      case 'message_start': {
        const message = objectIn(event.message);
        head = { id: message.id, object: 'chat.completion.chunk', created, model: message.model };
        usage = objectIn(message.usage);
        return [chunk({ role: 'assistant', content: '' })];
      }
      case 'message_delta':
        stop = objectIn(event.delta).stop_reason;
        for (const [key, value] of Object.entries(objectIn(event.usage))) usage[key] = value ?? usage[key];
        return [];
      case 'message_stop': {
        thoughts.keep(blocks.content);
        const counted = objectIn(request.stream_options).include_usage === true;
        const counts = counted ? [dataFrame({ ...head, choices: [], usage: usageOf(usage) })] : [];
        return [chunk({}, finishReason(stop)), ...counts, DONE];
      }
      case 'error':
        return [dataFrame({ error: event.error })];
      default:
        return [];
    }
  };
}
