import { randomName } from '../../base/hash.js';
import { callsOf, chatReply, firstChoice } from './chat-answer.js';
import { ChatRelay, DONE } from './chat-stream.js';
import { filesOf, textOf, withTextLast } from './content.js';
import { type Dialect, dataFrame, requireMessages, roleOf } from './dialect.js';
import { type Json, objectIn, objectsIn, textIn } from './loose.js';

const ERROR_CODES: Record<number, string> = {
  401: 'invalid_api_key',
  404: 'model_not_found',
  413: 'request_too_large',
};

export function openAiError(status: number, message: string): Json {
  const type = status >= 500 ? 'server_error' : 'invalid_request_error';
  return { error: { message, type, param: null, code: ERROR_CODES[status] ?? null } };
}

/** OpenAI's Chat Completions. */
export const chat: Dialect = {
  protocol: 'openai',
  history: 'messages',
  textPart: 'text',
  entries: requireMessages,
  read(entry) {
    const [role, text] = [roleOf(entry), textOf(entry.content)];
    const results = role === 'tool' ? [{ id: textIn(entry.tool_call_id), text }] : [];
    // SillyTavern names the lines of a character's example dialogue.
    const example = /^example_(user|assistant)$/.test(textIn(entry.name));
    return {
      role: example ? 'system' : role,
      text,
      files: filesOf(entry.content),
      calls: callsOf(entry),
      results,
    };
  },
  system: () => '',
  withSystem(body, added) {
    const [first = {}, ...rest] = objectsIn(body.messages);
    // Many chat templates take one system message only.
    const leading =
      roleOf(first) === 'system'
        ? [{ ...first, content: withTextLast(first.content, added) }]
        : [{ role: 'system', content: added }, first];
    return { ...body, messages: [...leading, ...rest] };
  },
  tool: ({ name, description, schema }) => ({
    type: 'function',
    function: { name, description, parameters: schema },
  }),
  results: (results) => results.map(({ id, text }) => ({ role: 'tool', tool_call_id: id, content: text })),
  reply(answer) {
    const { message, finish_reason } = firstChoice(answer) ?? {};
    return message && !answer.error && finish_reason !== 'error'
      ? chatReply(textIn(answer.id), objectIn(message))
      : undefined;
  },
  merge(answers, isOwn) {
    const last = answers.at(-1) ?? {};
    const messages = answers.map((answer) => objectIn(firstChoice(answer)?.message));
    const { tool_calls, ...message } = messages.at(-1) ?? {};
    const shown = objectsIn(tool_calls).filter((call) => !isOwn(textIn(objectIn(call.function).name)));
    const texts = messages.map(({ content }) => textOf(content)).filter(Boolean);
    const content = texts.length > 0 ? texts.join('\n\n') : message.content;
    const merged = { ...message, content, ...(shown.length > 0 && { tool_calls: shown }) };
    return { ...last, choices: [{ ...firstChoice(last), message: merged }] };
  },
  relay: (isOwn) => new ChatRelay(isOwn),
  say(content, model, created) {
    const head = { id: `chatcmpl-${randomName()}`, created, model };
    const chunk = (delta: Json, finish_reason: string | null) =>
      dataFrame({ ...head, object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] });
    const message = { role: 'assistant', content };
    return {
      answer: {
        ...head,
        object: 'chat.completion',
        choices: [{ index: 0, message, logprobs: null, finish_reason: 'stop' }],
        usage: { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 },
      },
      frames: [chunk(message, null), chunk({}, 'stop'), DONE],
    };
  },
  error: openAiError,
  errorFrame: (message) => dataFrame(openAiError(502, message)),
};
