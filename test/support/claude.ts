import type { ServerResponse } from 'node:http';
import { digest } from '../../src/base/hash.js';
import { scriptedServer } from './scripted-server.js';
import { type Answer, startStream, wireFormOf } from './upstream.js';

export const refuse = (response: ServerResponse, message: string, status = 400) =>
  response
    .writeHead(status, { 'content-type': 'application/json' })
    .end(JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message } }));

const KNOWN =
  /^(model|messages|system|max_tokens|stream|temperature|top_p|top_k|thinking|output_config|tools|tool_choice|stop_sequences|metadata)$/;

const signatureAfter = ({ system, tools, messages }, count: number) =>
  digest(JSON.stringify([system, tools, messages.slice(0, count)]));

function complaintAbout(body) {
  const extra = Object.keys(body).find((key) => !KNOWN.test(key));
  if (extra) return `${extra}: Extra inputs are not permitted`;
  if (body.temperature < 0) return 'temperature: range: 0..1';
  if ('temperature' in body && 'top_p' in body)
    return '`temperature` and `top_p` cannot both be specified for this model. Please use only one.';
  if (body.thinking?.type === 'enabled')
    return '"thinking.type.enabled" is not supported for this model. Use "thinking.type.adaptive" and "output_config.effort" to control thinking behavior.';
  if (body.thinking && (body.temperature ?? 1) !== 1)
    return '`temperature` may only be set to 1 when thinking is enabled or in adaptive mode.';
  for (const [at, { content }] of body.messages.entries())
    for (const [part, { type, signature }] of (Array.isArray(content) ? content : []).entries())
      if (type === 'thinking' && signature !== signatureAfter(body, at))
        return `messages.${at}.content.${part}: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation.`;
}

/** An upstream with the rules of Claude's current models. It always thinks, and signs that with all that came before. */
export async function strictClaude() {
  const [script, refusals]: [Answer[], string[]] = [[], []];
  const server = await scriptedServer(({ url, body }, response) => {
    const complaint = complaintAbout(body);
    if (complaint) return refusals.push(complaint) && refuse(response, complaint);
    const { whole, frames } = wireFormOf(url, {
      thinking: 'Hmm',
      ...(script.shift() ?? { text: `Reply ${server.requests.length}` }),
    });
    const signed = (text: string) => text.replace('"sig"', `"${signatureAfter(body, body.messages.length)}"`);
    return body.stream
      ? startStream(response, frames.map(signed)).end()
      : JSON.parse(signed(JSON.stringify(whole)));
  });
  return { ...server, script, refusals, last: () => server.requests.at(-1)! };
}
