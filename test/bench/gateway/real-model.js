// A chat through a real model server that speaks all three protocols, such as llama.cpp's.
// Usage: npm run check:gateway -- http://127.0.0.1:8080/v1 MODEL
import assert from 'node:assert/strict';
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { withGateway } from './served.js';

const [upstream, model] = process.argv.slice(2);
if (!model) throw new Error('Usage: npm run check:gateway -- URL MODEL');
const FACT = 'My cat is called Biscotti.';
const QUESTION = 'What is my cat called?';
const sampling = { model, temperature: 0, max_tokens: 40 };
const user = (content) => ({ role: 'user', content });

async function chat(openai, messages, more) {
  const stream = openai.chat.completions.stream({
    ...sampling,
    messages,
    stream_options: { include_usage: true },
    ...more,
  });
  const { choices, usage } = await stream.finalChatCompletion();
  return { text: choices[0].message.content, usage };
}

const shown = (label, text) => console.log(`${label}: ${JSON.stringify(text)}`);
shown(
  'Without Keepsake',
  (await chat(new OpenAI({ baseURL: upstream, apiKey: 'none' }), [user(QUESTION)])).text,
);

await withGateway(upstream, {}, async ({ url, apiKey, keepsake }) => {
  const openai = new OpenAI({ baseURL: `${url}/v1`, apiKey });
  const anthropic = new Anthropic({ baseURL: url, apiKey, authToken: null });
  keepsake('config', 'upstreams.messages', JSON.stringify({ url: upstream, protocol: 'anthropic' }));
  const said = (await chat(openai, [user(FACT)])).text;
  shown('First window', said);

  const second = (await chat(openai, [user(QUESTION)])).text;
  const { usage } = await chat(openai, [
    user(QUESTION),
    { role: 'assistant', content: second },
    user('Thanks!'),
  ]);
  const inWindow = (name) => ({ headers: { 'x-keepsake-window-id': name } });
  const request = { ...sampling, messages: [user(QUESTION)] };
  const answers = {
    'Chat Completions': second,
    Messages: await anthropic.messages.stream(request, inWindow('messages')).finalText(),
    Translated: await openai.chat.completions
      .stream({ ...request, model: `messages/${model}` }, inWindow('translated'))
      .finalContent(),
    Responses: (
      await openai.responses.create(
        { model, temperature: 0, max_output_tokens: 40, input: QUESTION },
        inWindow('responses'),
      )
    ).output_text,
  };
  for (const [protocol, text] of Object.entries(answers)) shown(`New window, ${protocol}`, text);
  console.log(
    `Second turn: ${usage.prompt_tokens_details?.cached_tokens} of ${usage.prompt_tokens} prompt tokens cached`,
  );

  const { hits } = JSON.parse(keepsake('call', 'source_message_search', '{"limit":100}'));
  console.log(
    `Archived: ${hits.length} messages in ${new Set(hits.map(({ conversation }) => conversation)).size} conversations`,
  );
  assert.equal(hits.length, 12);
  for (const text of [FACT, said, ...Object.values(answers)])
    assert(
      hits.some((hit) => hit.text === text),
      text,
    );
  for (const text of Object.values(answers)) assert.match(text, /Biscotti/);
});
