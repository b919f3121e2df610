import { describe, expect, it } from 'vitest';
import { startGateway, user } from '../support/gateway.js';

const schema = { type: 'object', properties: { city: { type: 'string' } } };
const weather = (id: string, city: string) => ({ id, name: 'weather', input: { city } });

/** Each official client, as an app with one tool: it returns what it saw, having answered every call. */
function chatApp(model: string) {
  return ({ openai }, stream: boolean) => {
    const messages = [];
    return async function say(text?: string) {
      if (text) messages.push(user(text));
      const request = {
        model,
        messages,
        tools: [{ type: 'function', function: { name: 'weather', parameters: schema } }],
      };
      const { choices } = await (stream
        ? openai.chat.completions.stream(request).finalChatCompletion()
        : openai.chat.completions.create(request));
      const { content, tool_calls = [] } = choices[0].message;
      expect(choices[0].finish_reason).toBe(tool_calls.length ? 'tool_calls' : 'stop');
      messages.push({ role: 'assistant', content, ...(tool_calls.length && { tool_calls }) });
      messages.push(
        ...tool_calls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content: 'TOOL RESULT' })),
      );
      return {
        text: content ?? '',
        calls: tool_calls.map(({ id, function: f }) => ({
          id,
          name: f.name,
          input: JSON.parse(f.arguments),
        })),
      };
    };
  };
}

function messagesApp({ anthropic }, stream: boolean) {
  const messages = [];
  return async function say(text?: string) {
    if (text) messages.push(user(text));
    const request = {
      model: 'claude/m',
      max_tokens: 99,
      messages,
      tools: [{ name: 'weather', input_schema: schema }],
    };
    const { content } = await (stream
      ? anthropic.messages.stream(request).finalMessage()
      : anthropic.messages.create(request));
    const calls = content
      .filter(({ type }) => type === 'tool_use')
      .map(({ id, name, input }) => ({ id, name, input }));
    messages.push({ role: 'assistant', content });
    if (calls.length)
      messages.push(
        user(calls.map(({ id }) => ({ type: 'tool_result', tool_use_id: id, content: 'TOOL RESULT' }))),
      );
    return { text: content.map((block) => block.text ?? '').join(''), calls };
  };
}

function responsesApp(stored: boolean) {
  return ({ openai }, stream: boolean) => {
    let [input, previous_response_id] = [[], undefined];
    return async function say(text?: string) {
      if (text) input.push(user(text));
      const request = {
        model: 'm',
        input,
        previous_response_id,
        tools: [{ type: 'function', name: 'weather', parameters: schema }],
      };
      const { id, output } = await (stream
        ? openai.responses.stream(request).finalResponse()
        : openai.responses.create(request));
      const calls = output
        .filter(({ type }) => type === 'function_call')
        .map((call) => ({ id: call.call_id, name: call.name, input: JSON.parse(call.arguments) }));
      if (stored) previous_response_id = id;
      input = [
        ...(stored ? [] : [...input, ...output]),
        ...calls.map(({ id }) => ({ type: 'function_call_output', call_id: id, output: 'TOOL RESULT' })),
      ];
      return { text: output.flatMap(({ content = [] }) => content.map((part) => part.text)).join(''), calls };
    };
  };
}

const apps = {
  'Chat Completions': chatApp('m'),
  'Chat Completions to Anthropic': chatApp('claude/m'),
  Messages: messagesApp,
  Responses: responsesApp(false),
  'stored Responses': responsesApp(true),
};

describe.each(Object.keys(apps).flatMap((name) => [true, false].map((stream) => ({ name, stream }))))(
  '$name, stream $stream',
  ({ name, stream }) => {
    it('holds a chat with parallel tool calls, and archives only what was said', async () => {
      const gateway = await startGateway();
      await gateway.call('write_scene', { content: 'The spare key is with the baker.', cues: ['spare key'] });
      const say = apps[name](gateway, stream);
      const calls = [weather('c1', '杭州'), weather('c2', 'Porto')];
      gateway.upstream.script.push({ thinking: 'Hmm', calls }, 'Both are sunny.', 'You are welcome.');
      expect(await say('Who has my spare key?')).toEqual({ text: '', calls });
      expect(gateway.archived()).toEqual([]);
      expect(await say()).toEqual({ text: 'Both are sunny.', calls: [] });
      expect((await say('Thank you')).text).toBe('You are welcome.');
      expect(gateway.archived()).toEqual([
        ['Who has my spare key?', 'Both are sunny.', 'Thank you', 'You are welcome.'],
      ]);
      const { requests } = gateway.upstream;
      expect(requests.map(({ raw }) => raw.split('[scene').length - 1)).toEqual(
        name.startsWith('stored') ? [1, 0, 0] : [1, 1, 1],
      );
      expect(JSON.stringify(requests)).not.toContain(gateway.apiKey);
      expect((await gateway.call('delivery_list', {})).items).toHaveLength(2);
    });

    it('runs its own tools unseen, beside those of the app, and binds the Scene to the exchange', async () => {
      const gateway = await startGateway({ settings: { 'gateway.tools': true } });
      const say = apps[name](gateway, stream);
      gateway.upstream.script.push(
        {
          text: 'One moment.',
          calls: [{ id: 'k1', name: 'write_scene', input: { content: 'She moved to Porto.' } }],
        },
        { calls: [{ id: 'k2', name: 'memory_search', input: { query: 'Porto' } }, weather('c1', 'Porto')] },
        'It is sunny there.',
      );
      expect(await say('I moved to Porto')).toEqual({ text: 'One moment.', calls: [weather('c1', 'Porto')] });
      expect((await say()).text).toBe('It is sunny there.');
      expect(gateway.upstream.last().raw).toMatch(/k2.*She moved to Porto.*TOOL RESULT/);
      const [id] = await gateway.searchIds('Porto');
      const { evidence } = await gateway.call('read_memory', { identifier: id!, with_evidence: true });
      expect(evidence.map(({ text }) => text)).toEqual([
        'I moved to Porto',
        'One moment.\n\nIt is sunny there.',
      ]);
    });

    it('answers /remember itself, and the chat goes on', async () => {
      const gateway = await startGateway();
      const say = apps[name](gateway, stream);
      expect((await say('/remember I am allergic to peanuts')).text).toContain('remembered as');
      expect(gateway.upstream.requests).toEqual([]);
      await say('Good night');
      expect(gateway.upstream.last().body.previous_response_id).toBeUndefined();
      expect((await gateway.searchIds('peanuts')).map((id) => id.split('_')[0]).sort()).toEqual([
        'fact',
        'scene',
      ]);
      expect(gateway.archived()).toEqual([['/remember I am allergic to peanuts', 'Good night', 'Reply 1']]);
    });
  },
);
