import { KeepsakeError } from '../../base/errors.js';
import { tryParseJson } from '../../base/json.js';
import { THINKING_BUDGETS } from '../../models/adaptation.js';
import { callsOf } from '../protocols/chat-answer.js';
import { fileOf } from '../protocols/content.js';
import { roleOf } from '../protocols/dialect.js';
import { type Json, numberIn, objectIn, objectsIn, textIn } from '../protocols/loose.js';
import type { Thoughts } from './thoughts.js';

/** Anthropic requires a limit, and Chat Completions does not. */
const DEFAULT_MAX_TOKENS = 8192;

/** Fields that are translated or that Anthropic has no counterpart for. All others pass as they are. */
const OPENAI_ONLY = new Set(
  `messages max_completion_tokens stop tools tool_choice parallel_tool_calls reasoning_effort response_format user
  stream_options n frequency_penalty presence_penalty logit_bias logprobs top_logprobs seed store metadata
  modalities audio prediction prompt_cache_key prompt_cache_retention safety_identifier service_tier verbosity
  web_search_options include_reasoning`.split(/\s+/),
);

const mark = ({ cache_control }: Json): Json => (cache_control ? { cache_control } : {});
/** Other services make ids with characters that Anthropic refuses. */
const toolId = (id: string): string => id.replace(/[^\w-]/g, '_');

function blockOf(part: Json): Json[] {
  if (part.type === 'text') return textIn(part.text).trim() === '' ? [] : [part];
  if (part.type === 'refusal') return [{ type: 'text', text: part.refusal }];
  if (part.type === 'input_audio')
    throw new KeepsakeError('invalid', 'An Anthropic upstream takes no audio.');
  if (part.type !== 'image_url' && part.type !== 'file') return [part];
  const { type: media_type = 'application/pdf', base64: data } = fileOf(part) ?? {};
  const url = textIn(part.image_url) || objectIn(part.image_url).url;
  if (!data && !url)
    throw new KeepsakeError('invalid', 'An Anthropic upstream needs the data of a file, not its id.');
  const source = data ? { type: 'base64', media_type, data } : { type: 'url', url };
  return [{ type: part.type === 'file' ? 'document' : 'image', source, ...mark(part) }];
}

function blocksOf({ content }: Json): Json[] {
  return (typeof content === 'string' ? [{ type: 'text', text: content }] : objectsIn(content)).flatMap(
    blockOf,
  );
}

function contentOf(message: Json, thoughts: Thoughts): Json[] {
  if (roleOf(message) === 'tool') {
    const blocks = blocksOf(message);
    const content =
      typeof message.content === 'string'
        ? message.content
        : blocks.map(({ cache_control: _mark, ...block }) => block);
    const tool_use_id = toolId(textIn(message.tool_call_id));
    return [{ type: 'tool_result', tool_use_id, content, ...Object.assign({}, ...blocks.map(mark)) }];
  }
  const uses = callsOf(message).map(({ id, name, input }) => ({
    type: 'tool_use',
    id: toolId(id),
    name,
    input: objectIn(tryParseJson(input)),
  }));
  return [...thoughts.behind(message), ...blocksOf(message), ...uses];
}

/** Leading system messages are the system prompt. Later ones keep their place, as the user's. */
function conversationOf(given: Json[], thoughts: Thoughts): Json {
  const system: Json[] = [];
  const messages: { role: string; content: Json[] }[] = [];
  for (const message of given) {
    const content = contentOf(message, thoughts);
    const last = content.pop();
    if (!last) continue;
    content.push({ ...last, ...mark(message) });
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    if (roleOf(message) === 'system' && messages.length === 0) system.push(...content);
    else if (messages.at(-1)?.role === role) messages.at(-1)?.content.push(...content);
    else messages.push({ role, content });
  }
  return messages.length > 0
    ? { ...(system.length > 0 && { system }), messages }
    : { messages: [{ role: 'user', content: system }] };
}

function toolsOf({ tools, tool_choice, parallel_tool_calls }: Json): Json {
  const translated = objectsIn(tools).map((tool) => {
    if (tool.type !== 'function') return tool;
    const { name, description, parameters, ...rest } = objectIn(tool.function);
    return {
      name,
      description,
      input_schema: { type: 'object', ...objectIn(parameters) },
      ...mark(rest),
      ...mark(tool),
    };
  });
  if (translated.length === 0) return {};
  const { name } = objectIn(objectIn(tool_choice).function);
  const type = name ? 'tool' : tool_choice === 'required' ? 'any' : tool_choice === 'none' ? 'none' : 'auto';
  const serial = parallel_tool_calls === false && type !== 'none';
  const choice = { type, name, ...(serial && { disable_parallel_tool_use: true }) };
  return { tools: translated, ...((Boolean(tool_choice) || serial) && { tool_choice: choice }) };
}

function limitsOf(body: Json): Json {
  const budget_tokens = body.thinking ? undefined : THINKING_BUDGETS[textIn(body.reasoning_effort)];
  const thinking = body.thinking ?? (budget_tokens && { type: 'enabled', budget_tokens });
  const budget = numberIn(objectIn(thinking).budget_tokens);
  const asked = numberIn(body.max_completion_tokens) || numberIn(body.max_tokens) || DEFAULT_MAX_TOKENS;
  // The limit must exceed the thinking budget, and thinking allows no change of sampling.
  const max_tokens = asked > budget ? asked : asked + budget;
  if (budget_tokens)
    return { max_tokens, thinking, temperature: undefined, top_p: undefined, top_k: undefined };
  return { max_tokens, ...(numberIn(body.temperature) > 1 && { temperature: 1 }) };
}

/** A Chat Completions request as a Messages request. The client's cache marks are kept, and none is added. */
export function toAnthropic(body: Json, thoughts: Thoughts): Json {
  if (numberIn(body.n) > 1)
    throw new KeepsakeError('invalid', 'n: An Anthropic upstream gives one choice only.');
  const { schema } = objectIn(objectIn(body.response_format).json_schema);
  const stop_sequences = [body.stop].flat().filter((stop) => textIn(stop).trim() !== '');
  return {
    ...Object.fromEntries(
      Object.entries(body).filter(([key, value]) => !OPENAI_ONLY.has(key) && value !== null),
    ),
    ...conversationOf(objectsIn(body.messages), thoughts),
    ...toolsOf(body),
    ...limitsOf(body),
    ...(stop_sequences.length > 0 && { stop_sequences }),
    ...(typeof body.user === 'string' && { metadata: { user_id: body.user } }),
    ...(schema !== undefined && {
      output_config: { ...objectIn(body.output_config), format: { type: 'json_schema', schema } },
    }),
  };
}
