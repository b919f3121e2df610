import type { ServerResponse } from 'node:http';
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { startKeepsake } from './keepsake.js';
import { type Received, scriptedServer } from './scripted-server.js';
import { type Answer, startStream, wireFormOf } from './upstream.js';

type Step = string | Answer | ((request: Received, response: ServerResponse) => unknown);

export const user = (content) => ({ role: 'user', content });
export const assistant = (content) => ({ role: 'assistant', content });
export const system = (content) => ({ role: 'system', content });

/** An upstream of all three protocols. It answers from its script, and then with "Reply N". */
export async function scriptedUpstream() {
  const script: Step[] = [];
  const server = await scriptedServer((request, response) => {
    if (!request.body) return { data: [{ id: 'm' }] };
    const step = script.shift() ?? `Reply ${server.requests.length}`;
    if (typeof step === 'function') return step(request, response);
    const { whole, frames } = wireFormOf(request.url, typeof step === 'string' ? { text: step } : step);
    return request.body.stream ? startStream(response, frames).end() : whole;
  });
  return { ...server, script, last: () => server.requests.at(-1)! };
}

/** An owner whose gateway leads to a scripted upstream. Models named `claude/…` go to it as to Anthropic. */
export async function startGateway({ upstream = undefined, settings = {}, ...options } = {}) {
  const service: Awaited<ReturnType<typeof scriptedUpstream>> = upstream ?? (await scriptedUpstream());
  const env = { KEEPSAKE_UPSTREAM_URL: `${service.url}/v1`, KEEPSAKE_UPSTREAM_KEY: 'upstream-key' };
  const keepsake = await startKeepsake({ ...options, env: { ...env, ...options.env } });
  await keepsake.set('upstreams.claude', { url: service.url, protocol: 'anthropic', key: 'claude-key' });
  for (const [key, value] of Object.entries(settings)) await keepsake.set(key, value);
  const { token: apiKey } = await keepsake.agent();
  const openai = new OpenAI({ baseURL: `${keepsake.url}/v1`, apiKey, maxRetries: 0 });
  const conversations = () => [...keepsake.services.vault.archive.conversations()];

  async function send(messages, headers = {}) {
    const answer = await openai.chat.completions.create({ model: 'm', messages }, { headers });
    return answer.choices[0]!.message.content!;
  }

  return {
    ...keepsake,
    upstream: service,
    apiKey,
    openai,
    anthropic: new Anthropic({ baseURL: keepsake.url, apiKey, authToken: null, maxRetries: 0 }),
    send,
    conversations,
    /** The texts of each conversation. */
    archived: () => conversations().map(({ messages }) => messages.map(({ text }) => text)),
    /** The last message that the upstream was sent. */
    asked: () => JSON.stringify(service.last().body.messages.at(-1).content),
    post: (route: string, body: unknown, init: RequestInit = {}) =>
      fetch(keepsake.url + route, {
        method: 'POST',
        body: typeof body === 'string' ? body : JSON.stringify(body),
        ...init,
        headers: { authorization: `Bearer ${apiKey}`, ...init.headers },
      }),
    /** A chat as an app holds it, which sends its last `keep` messages. */
    window({ history = [], keep = Number.POSITIVE_INFINITY, headers = {} } = {}) {
      return {
        history,
        async say(content) {
          history.push(user(content));
          const reply = await send(history.slice(-keep), headers);
          history.push(assistant(reply));
          return reply;
        },
      };
    },
  };
}
